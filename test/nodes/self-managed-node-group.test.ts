import { LINUX, roleArn, synth } from "../support/synth";

const own = (options = {}, more = {}) => synth({ selfManagedNodeGroups: { own: { ...LINUX, ...options } }, ...more });
const nodeEntries = (template) =>
  template.all("aws_eks_access_entry", "node-access").map(({ type, count }) => [type, count]);

test("spot mixes its instance types, and an update refreshes the instances", () => {
  const group = own({ instanceTypes: ["m6i.large", "m5.large"], capacity: "spot", onDemandBase: 1 }).one(
    "aws_autoscaling_group",
  );
  expect(group.mixed_instances_policy).toMatchObject({
    launch_template: { override: [{ instance_type: "m6i.large" }, { instance_type: "m5.large" }] },
    instances_distribution: { on_demand_base_capacity: 1, on_demand_percentage_above_base_capacity: 0 },
  });
  expect(group.instance_refresh).toEqual({ strategy: "Rolling", preferences: { min_healthy_percentage: 67 } });
});

test("its tags let the autoscaler scale it from zero", () => {
  const { tag } = own({ labels: { a: "b" }, taints: [{ key: "c", value: "d", effect: "NoExecute" }] }).one(
    "aws_autoscaling_group",
  );
  expect(Object.fromEntries(tag.map(({ key, value }) => [key, value]))).toEqual({
    "kubernetes.io/cluster/demo": "owned",
    "k8s.io/cluster-autoscaler/enabled": "true",
    "k8s.io/cluster-autoscaler/demo": "owned",
    "k8s.io/cluster-autoscaler/node-template/label/nodegroup": "own",
    "k8s.io/cluster-autoscaler/node-template/label/a": "b",
    "k8s.io/cluster-autoscaler/node-template/taint/c": "d:NoExecute",
  });
});

test("only a stated desiredSize is enforced", () => {
  expect(own().one("aws_autoscaling_group").lifecycle.ignore_changes).toEqual(["desired_capacity"]);
  expect(own({ desiredSize: 2 }).one("aws_autoscaling_group").lifecycle.ignore_changes).toBeUndefined();
});

test("the AMI is kept until its SSM parameter changes", () => {
  const template = own({ releaseVersion: "1.35.0-20260301" });
  const { name } = template.one("data.aws_ssm_parameter");
  expect(name).toContain("/amazon-eks-node-al2023-x86_64-standard-1.35-v20260301/");
  expect(template.one("terraform_data", "own_image")).toMatchObject({
    triggers_replace: ["eu-west-1", name],
    lifecycle: { ignore_changes: ["input"] },
  });
});

test("a role has one access entry, and none if EKS creates it for a managed node group", () => {
  const shared = { ...LINUX, roleArn: roleArn("nodes") };
  expect(nodeEntries(synth({ selfManagedNodeGroups: { a: shared, b: shared } }))).toEqual([["EC2_LINUX", 1]]);
  expect(nodeEntries(own(shared, { nodeGroups: { main: shared } }))).toEqual([["EC2_LINUX", 0]]);
});

test("under CONFIG_MAP the nodes get an aws-auth mapping", () => {
  const template = own({}, { cluster: { authenticationMode: "CONFIG_MAP" } });
  expect(nodeEntries(template)).toEqual([]);
  expect(template.waitsFor(template.one("kubernetes_config_map_v1"), template.one("aws_iam_role", "own"))).toBe(true);
});

test("Windows nodes wait for the CNI's setting and the cluster role's policy", () => {
  const template = own({ os: "windows" });
  expect(JSON.parse(template.addon("vpc-cni").configuration_values)).toEqual({ enableWindowsIpam: "true" });
  expect(
    template.waitsFor(
      template.one("aws_autoscaling_group"),
      template.one("aws_iam_role_policy_attachment", "VPCResourceController"),
    ),
  ).toBe(true);
  expect(nodeEntries(template)).toEqual([["EC2_WINDOWS", undefined]]);
  expect(template.one("aws_launch_template", "own").block_device_mappings[0].device_name).toBe("/dev/sda1");
});
