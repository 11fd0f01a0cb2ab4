import { TerraformOutput } from "cdktf";
import { testRules } from "../support/rules";
import { stackOf, synth } from "../support/synth";
import { parsePolicy } from "../support/template";

test("the controller launches and ends only what bears this cluster's tag, and passes only the node role", () => {
  const statements = synth({ karpenter: {} }).statementsOf("karpenter_role");
  const granting = (action) => statements.filter(({ Action }) => Action.includes(action));
  expect(granting("ec2:TerminateInstances")).toEqual([
    expect.objectContaining({
      Condition: expect.objectContaining({ StringEquals: { "aws:ResourceTag/kubernetes.io/cluster/demo": ["owned"] } }),
    }),
  ]);
  expect(granting("ec2:CreateLaunchTemplate")[0].Condition.StringEquals).toHaveProperty(
    ["aws:RequestTag/eks:eks-cluster-name"],
    ["demo"],
  );
  expect(granting("iam:PassRole")[0].Resource).toEqual([expect.stringContaining("node-role")]);
});

test("with the longest name, its policies fit IAM's limit for one role", () => {
  const template = synth({ region: "ap-southeast-1", cluster: { name: "n".repeat(100) }, karpenter: {} });
  const longest = (reference) => "x".repeat(reference.includes("account_id") ? 12 : 130);
  const sizes = template
    .all("aws_iam_role_policy", "karpenter_role")
    .map(({ policy }) => policy.replace(/\$\{.*?\}/g, longest).length);
  expect(sizes).toHaveLength(2);
  expect(sizes[0] + sizes[1]).toBeLessThanOrEqual(10_240);
  expect(template.one("aws_sqs_queue").name.length).toBeLessThanOrEqual(80);
});

test("its nodes have access, and its subnets and security group the discovery tag", () => {
  const template = synth({ karpenter: {} });
  expect(template.one("aws_eks_access_entry", "node-access").type).toBe("EC2_LINUX");
  const tagged = template.all("aws_subnet").filter(({ tags }) => tags["karpenter.sh/discovery"] === "demo");
  expect(tagged).toEqual(template.all("aws_subnet", "private"));
  expect(template.one("aws_ec2_tag")).toMatchObject({ key: "karpenter.sh/discovery", value: "demo" });
});

test("five kinds of event reach a queue that refuses plain HTTP", () => {
  const template = synth({ karpenter: {} });
  expect(new Set(template.all("aws_cloudwatch_event_rule").map(({ event_pattern }) => event_pattern)).size).toBe(5);
  expect(parsePolicy(template.one("aws_sqs_queue_policy").policy)[1]).toMatchObject({
    Effect: "Deny",
    Condition: { Bool: { "aws:SecureTransport": ["false"] } },
  });
});

test("with pod subnets, its chart leaves a node's first interface out of the pod limit", () => {
  const values = (network) =>
    synth((app) => {
      const stack = stackOf({ karpenter: {}, network })(app);
      new TerraformOutput(stack, "values", { value: stack.karpenter!.helmValues });
    }).json.output.values.value;
  expect(values({ podCidr: "100.64.0.0/16" })).toContain('"reservedENIs" = "1"');
  expect(values({})).not.toContain("reservedENIs");
});

const onFargate = (namespace) => ({
  nodeGroups: undefined,
  fargateProfiles: { a: { selectors: [{ namespace: "kube-system" }] } },
  karpenter: { namespace },
});

const tagged = (tier) => ({
  karpenter: {},
  network: { subnetTags: { [`${tier}Tags`]: { "karpenter.sh/discovery": "demo" } } },
});

testRules([
  ["karpenter-subnets-cut-off", "public subnets", tagged("public"), tagged("private"), /publicTags/],
  [
    "karpenter-nowhere-to-run",
    "but not under Auto Mode",
    onFargate("karpenter"),
    { ...onFargate("karpenter"), cluster: { autoMode: { nodePools: [] } } },
    /No node group or Fargate profile can run the Karpenter controller/,
  ],
  ["karpenter-nowhere-to-run", "another namespace", onFargate("karpenter"), onFargate("kube-system"), /"karpenter"/],
]);
