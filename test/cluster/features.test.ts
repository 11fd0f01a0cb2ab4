import { testRules } from "../support/rules";
import { group, LINUX, stackOf, synth } from "../support/synth";

const auto = (autoMode = {}, more = {}) => ({ cluster: { autoMode }, nodeGroups: undefined, ...more });
const switches = ({ compute_config, storage_config, kubernetes_network_config }) => [
  compute_config.enabled,
  storage_config.block_storage.enabled,
  kubernetes_network_config.elastic_load_balancing.enabled,
];
const addonNames = (template) =>
  template
    .all("aws_eks_addon")
    .map(({ addon_name }) => addon_name)
    .sort();
const cni = (patch) => JSON.parse(synth(patch).addon("vpc-cni").configuration_values);

describe("Auto Mode", () => {
  test("one option sets all three switches, and without it they are false", () => {
    expect(switches(synth(auto()).one("aws_eks_cluster"))).toEqual([true, true, true]);
    expect(switches(synth().one("aws_eks_cluster"))).toEqual([false, false, false]);
  });

  test("its nodes get subnets with outbound internet access, and both roles their policies, before the cluster exists", () => {
    const template = synth(auto());
    const cluster = template.one("aws_eks_cluster");
    expect(cluster.vpc_config.subnet_ids).toEqual([
      expect.stringContaining("private-0"),
      expect.stringContaining("private-1"),
    ]);
    expect(template.policiesOf("cluster_role")).toHaveLength(5);
    for (const block of template.all("aws_iam_role_policy_attachment|aws_route"))
      expect(template.waitsFor(cluster, block)).toBe(true);
  });

  test("its role may create what carries tags of the user's own, for this cluster alone", () => {
    const { Statement } = JSON.parse(synth(auto()).one("aws_iam_role_policy", "own-tags").policy);
    expect(Statement.flatMap(({ Action }) => Action)).toContain("ec2:RunInstances");
    for (const { Condition } of Statement)
      expect(Condition.StringEquals).toEqual({ "aws:RequestTag/eks:eks-cluster-name": ["demo"] });
  });

  test("the core add-ons come with the first other compute", () => {
    expect(addonNames(synth(auto()))).toEqual([]);
    expect(addonNames(synth({ cluster: { autoMode: {} } }))).toEqual([
      "coredns",
      "eks-pod-identity-agent",
      "kube-proxy",
      "vpc-cni",
    ]);
  });

  test("with no built-in pool, the library gives the node role its access", () => {
    const template = synth(auto({ nodePools: [] }));
    expect(template.one("aws_eks_cluster").compute_config).toEqual({ enabled: true });
    expect(template.one("aws_eks_access_entry", "auto-node").type).toBe("EC2");
  });
});

describe("pod networking", () => {
  test("each feature is a setting of vpc-cni, under the user's own", () => {
    const cluster = { podNetworking: { prefixDelegation: true, networkPolicy: true } };
    expect(cni({ cluster, addons: { "vpc-cni": { configuration: { env: { WARM_PREFIX_TARGET: "2" } } } } })).toEqual({
      enableNetworkPolicy: "true",
      env: { ENABLE_PREFIX_DELEGATION: "true", WARM_PREFIX_TARGET: "2" },
    });
  });

  test("security groups for pods give the cluster's role its policy", () => {
    expect(
      synth({ cluster: { podNetworking: { securityGroupsForPods: true } } }).policiesOf("cluster_role"),
    ).toContainEqual(expect.stringContaining("VPCResourceController"));
  });

  test.each([
    ["prefixes", { cluster: { podNetworking: { prefixDelegation: true } } }, ["m6i.large"], 110],
    ["prefixes on a large type", { cluster: { podNetworking: { prefixDelegation: true } } }, ["m6i.8xlarge"], 250],
    ["prefixes on a tiny type", { cluster: { podNetworking: { prefixDelegation: true } } }, ["t3.micro"], 34],
    ["pod subnets", { network: { podCidr: "100.64.0.0/16" } }, ["m6i.xlarge", "m6i.large"], 20],
  ])("maxPods matches %s", (_what, patch, instanceTypes, maxPods) => {
    expect(synth(group({ instanceTypes }, patch)).userData("main")).toContain(`maxPods: ${maxPods}\n`);
  });
});

describe("Fargate", () => {
  const profile = (...selectors) => ({ fargateProfiles: { main: { selectors } } });

  test("alone, it runs CoreDNS, which waits for it", () => {
    const template = synth({ ...profile({ namespace: "kube-*" }), nodeGroups: undefined });
    expect(JSON.parse(template.addon("coredns").configuration_values)).toEqual({ computeType: "fargate" });
    expect(template.waitsFor(template.addon("coredns"), template.one("aws_eks_fargate_profile"))).toBe(true);
    expect(addonNames(template)).not.toContain("eks-pod-identity-agent");
  });

  test("CoreDNS stays on the nodes if no selector matches its labels", () => {
    expect(
      synth(profile({ namespace: "kube-system", labels: { app: "other" } })).addon("coredns").configuration_values,
    ).not.toContain("fargate");
  });

  test("an add-on that it may run gets its role by IRSA", () => {
    const addon = synth({ ...profile({ namespace: "kube-system" }), addons: { "aws-ebs-csi-driver": {} } }).addon(
      "aws-ebs-csi-driver",
    );
    expect([Boolean(addon.service_account_role_arn), addon.pod_identity_association]).toEqual([true, undefined]);
  });

  test("each profile that is created gets a new name, so that it can exist beside the one that it replaces", () => {
    const { fargate_profile_name, lifecycle } = synth(profile({ namespace: "a" })).one("aws_eks_fargate_profile");
    expect(fargate_profile_name).toContain("uuid()");
    expect(lifecycle).toMatchObject({ create_before_destroy: true, ignore_changes: ["fargate_profile_name"] });
  });
});

describe("nodes", () => {
  test("a capacity block has its type, market and reservation in the template", () => {
    const template = synth(
      group({
        instanceTypes: ["p5.48xlarge"],
        capacity: "capacity-block",
        capacityReservationId: "cr-0a",
        zones: ["eu-west-1a"],
      }),
    );
    expect(template.one("aws_launch_template")).toMatchObject({
      instance_type: "p5.48xlarge",
      instance_market_options: { market_type: "capacity-block" },
    });
    expect(template.one("aws_eks_node_group").instance_types).toBeUndefined();
  });

  test("fips picks Bottlerocket's FIPS image", () => {
    expect(synth(group({ os: "bottlerocket", fips: true })).one("aws_eks_node_group").ami_type).toBe(
      "BOTTLEROCKET_x86_64_FIPS",
    );
  });

  test.each([
    ["al2023", 'strategy: "RAID0"'],
    ["bottlerocket", "ephemeral-storage"],
    ["al2", "setup-local-disks raid0"],
  ])("%s sets up local disks", (os, said) => {
    expect(
      synth(group({ os, version: "1.32", instanceTypes: ["m6id.large"], localDisks: true })).userData("main"),
    ).toContain(said);
  });
});

const fargate = (count) => ({
  fargateProfiles: { a: { selectors: Array.from({ length: count }, (_, index) => ({ namespace: `n${index}` })) } },
});
const reserved = (options) => group({ capacityReservationId: "cr-0a", zones: ["eu-west-1a"], ...options });
const withPodGroups = (type) =>
  group({ instanceTypes: [type] }, { cluster: { podNetworking: { securityGroupsForPods: true } } });
const onIpv6 = (type) => group({ instanceTypes: [type] }, { cluster: { ipFamily: "ipv6" } });
const provider = (groupsPrefix) => ({
  cluster: { identityProvider: { issuerUrl: "https://example.com", clientId: "a", groupsPrefix } },
});
const windows = { nodeGroups: { win: { ...LINUX, os: "windows" } } };
const fargateIn = (tier) => (app) => {
  const stack = stackOf()(app);
  stack.addFargateProfile("a", { selectors: [{ namespace: "a" }], subnetIds: stack.network[`${tier}SubnetIds`] });
};

testRules([
  [
    "auto-mode-needs-entries",
    "CONFIG_MAP",
    { cluster: { autoMode: {}, authenticationMode: "CONFIG_MAP" } },
    { cluster: { autoMode: {}, authenticationMode: "API" } },
    /CONFIG_MAP/,
  ],
  [
    "auto-mode-has-addon",
    "the EBS driver",
    auto({}, { addons: { "aws-ebs-csi-driver": {} } }),
    auto({}, { addons: { "aws-efs-csi-driver": {} } }),
    /aws-ebs-csi-driver/,
  ],
  ["auto-mode-replaces", "pod subnets", auto({}, { network: { podCidr: "100.64.0.0/16" } }), auto(), /pod subnets/],
  [
    "addon-setting-unapplied",
    "Windows without vpc-cni",
    { ...windows, addons: { "vpc-cni": { enabled: false } } },
    windows,
    /enableWindowsIpam/,
  ],
  [
    "ipv6-pod-networking",
    "podCidr",
    { cluster: { ipFamily: "ipv6" }, network: { podCidr: "100.64.0.0/16" } },
    { network: { podCidr: "100.64.0.0/16" } },
    /podCidr/,
  ],
  [
    "standard-support-ended",
    "1.34",
    { cluster: { supportType: "standard", version: "1.34" } },
    { cluster: { supportType: "standard" } },
    /1\.34/,
  ],
  [
    "security-group-elsewhere",
    "a new VPC",
    { cluster: { securityGroupIds: ["sg-0a"] } },
    {
      cluster: { securityGroupIds: ["sg-0a"] },
      existingNetwork: { vpcId: "vpc-0a", nodeSubnetIds: ["subnet-0a", "subnet-0b"] },
    },
    /sg-0a/,
  ],
  ["identity-provider-prefix", "system:", provider("system:"), provider("oidc:"), /groupsPrefix/],
  ["fargate-no-selector", "none", fargate(0), fargate(1), /empty/],
  ["fargate-selector-quota", "six", fargate(6), fargate(5), /6 selectors/],
  ["fargate-public-subnet", "public", fargateIn("public"), fargateIn("private"), /only private subnets/],
  [
    "reservation-mismatch",
    "a block without one",
    group({ capacity: "capacity-block" }),
    reserved({ capacity: "capacity-block" }),
    /missing/,
  ],
  ["reservation-mismatch", "spot", reserved({ capacity: "spot" }), reserved({}), /spot/],
  [
    "reservation-mismatch",
    "two types",
    reserved({ instanceTypes: ["m6i.large", "m5.large"] }),
    reserved({}),
    /one instance type/,
  ],
  ["reservation-across-zones", "three", group({ capacityReservationId: "cr-0a" }), reserved({}), /3 subnets/],
  [
    "no-local-disks",
    "m6i",
    group({ localDisks: true }),
    group({ localDisks: true, instanceTypes: ["i4i.large"] }),
    /m6i\.large/,
  ],
  [
    "no-fips-image",
    "AL2023",
    group({ fips: true }),
    group({ fips: true, os: "bottlerocket" }),
    /AL2023_x86_64_STANDARD/,
  ],
  ["ipv6-needs-nitro", "t2", onIpv6("t2.large"), onIpv6("t3.large"), /t2\.large/],
  ["no-pod-security-groups", "t3", withPodGroups("t3.large"), withPodGroups("m5.large"), /t3\.large/],
]);
