import { EksNodeGroup } from "@cdktf/provider-aws/lib/eks-node-group";
import { findings, roleArn, rulesOf, stackOf, synth } from "../support/synth";

const withOwnGroup =
  (options = {}, patch = {}) =>
  (app) => {
    const stack = stackOf({ nodeGroups: undefined, ...patch })(app);
    const group = new EksNodeGroup(stack, "own", {
      clusterName: stack.cluster.clusterName,
      nodeRoleArn: roleArn("own"),
      subnetIds: stack.network.privateSubnetIds,
      scalingConfig: { minSize: 1, maxSize: 1, desiredSize: 1 },
    });
    stack.cluster.registerCompute(group, { name: "own", nodeRoleArn: roleArn("own"), resources: [group], ...options });
  };

test("registered nodes start after the network, the CNI and its Pod Identity agent, and before CoreDNS", () => {
  const template = synth(withOwnGroup());
  const group = template.one("aws_eks_node_group");
  expect(template.warnings).toEqual([]);
  for (const name of ["vpc-cni", "eks-pod-identity-agent"])
    expect(template.waitsFor(group, template.addon(name))).toBe(true);
  expect(template.waitsFor(group, template.all("aws_nat_gateway")[0])).toBe(true);
  expect(template.waitsFor(template.addon("coredns"), group)).toBe(true);
  expect(group.depends_on).toEqual([
    expect.stringMatching(/^terraform_data\./),
    expect.stringMatching(/^terraform_data\./),
  ]);
});

test("aws-auth maps their role", () => {
  const { data } = synth(withOwnGroup({}, { awsAuth: {} })).one("kubernetes_config_map_v1");
  expect(data.mapRoles).toMatch(/role\/own".*system:nodes/);
});

test("Windows nodes get IP addresses for their pods", () => {
  const template = synth(withOwnGroup({ platform: "windows" }, { addons: { coredns: { enabled: false } } }));
  expect(JSON.parse(template.addon("vpc-cni").configuration_values)).toEqual({ enableWindowsIpam: "true" });
  expect(template.policiesOf("cluster_role")).toContainEqual(expect.stringContaining("VPCResourceController"));
});

test("rules see their taints", () => {
  expect(rulesOf(withOwnGroup({ taints: [{ key: "gpu", effect: "NoSchedule" }] }))).toContain("addon-nowhere-to-run");
});

test.each([
  [{ label: {} }, "unknown-option label"],
  [{ platform: "mac" }, "wrong-type platform"],
  [{ nodeRoleArn: "nodes" }, "malformed-value nodeRoleArn"],
  [{ resources: ["aws_eks_node_group.own"] }, "wrong-type resources[0]"],
])("bad options get a finding: %j", (options, expected) => {
  expect(findings(withOwnGroup(options)).map(({ rule, option }) => `${rule} ${option}`)).toEqual([expected]);
});

test("an add-on may select them by the name that the user gave the node group", () => {
  const coredns = { configuration: { nodeSelector: { "eks.amazonaws.com/nodegroup": "own" } } };
  expect(rulesOf(withOwnGroup({}, { addons: { coredns } }))).toEqual([]);
});
