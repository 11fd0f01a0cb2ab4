import { group, stackOf, synth } from "../support/synth";

const nodeGroup = (options, more?) => synth(group(options, more)).one("aws_eks_node_group");

test.each([
  ["al2023", ["m6i.large"], "AL2023_x86_64_STANDARD"],
  ["al2023", ["im4gn.large"], "AL2023_ARM_64_STANDARD"],
  ["al2023", ["z99g.large"], "AL2023_ARM_64_STANDARD"],
  ["al2023", ["m6i.large", "g6e.xlarge"], "AL2023_x86_64_NVIDIA"],
  ["al2023", ["g5g.xlarge"], "AL2023_ARM_64_NVIDIA"],
  ["al2023", ["trn1.2xlarge"], "AL2023_x86_64_NEURON"],
  ["al2023", ["g4ad.xlarge"], "AL2023_x86_64_STANDARD"],
  ["bottlerocket", ["inf2.xlarge"], "BOTTLEROCKET_x86_64"],
  ["bottlerocket", ["p5.48xlarge"], "BOTTLEROCKET_x86_64_NVIDIA"],
  ["al2", ["a1.large"], "AL2_ARM_64"],
  ["al2", ["inf1.xlarge"], "AL2_x86_64_GPU"],
])("%s on %s is %s", (os, instanceTypes, amiType) => {
  expect(nodeGroup({ os, instanceTypes, version: "1.32" }).ami_type).toBe(amiType);
});

test("nodes wait for routes, their policies, the CNI with its IAM permissions and agent, and aws-auth", () => {
  const template = synth({ awsAuth: {} });
  const awaited = [
    ...template.all("aws_route|aws_route_table_association|aws_iam_role_policy_attachment|kubernetes_config_map_v1"),
    ...["vpc-cni", "kube-proxy", "eks-pod-identity-agent"].map((name) => template.addon(name)),
  ];
  expect([...template.upstream(template.one("aws_eks_node_group"))]).toEqual(
    expect.arrayContaining(awaited.map(({ address }) => address)),
  );
});

test("a replacement can exist alongside the node group that it replaces", () => {
  expect(nodeGroup({})).toMatchObject({ node_group_name_prefix: "main-", lifecycle: { create_before_destroy: true } });
});

test("spot, labels and taints are in EKS's spelling", () => {
  const taints = [{ key: "a", value: "b", effect: "PreferNoSchedule" }];
  expect(nodeGroup({ capacity: "spot", labels: { team: "x" }, taints })).toMatchObject({
    capacity_type: "SPOT",
    labels: { nodegroup: "main", team: "x" },
    taint: [{ key: "a", value: "b", effect: "PREFER_NO_SCHEDULE" }],
  });
});

test("a pod can select the node group and tolerate its taints", () => {
  synth((app) => {
    const { main } = stackOf(group({ taints: [{ key: "a", effect: "PreferNoSchedule" }] }))(app).nodeGroups;
    expect(main.nodeSelector).toEqual({ nodegroup: "main" });
    expect(main.tolerations).toEqual([{ key: "a", operator: "Equal", value: "", effect: "PreferNoSchedule" }]);
  });
});

test("an unset maxSize grows to fit, and only an unset desiredSize follows the running node group", () => {
  expect(nodeGroup({ desiredSize: 7 }).scaling_config).toEqual({ min_size: 1, desired_size: 7, max_size: 7 });
  expect(nodeGroup({ minSize: 5 }).scaling_config).toEqual({
    min_size: 5,
    max_size: 5,
    desired_size: expect.stringContaining("data.aws_eks_node_group."),
  });
});

test("on Bottlerocket the disk option configures the data volume, and both volumes are encrypted", () => {
  const mappings = synth(group({ os: "bottlerocket", disk: { sizeGib: 200 } })).one(
    "aws_launch_template",
  ).block_device_mappings;
  expect(mappings.map(({ device_name, ebs }) => [device_name, ebs.volume_size, ebs.encrypted])).toEqual([
    ["/dev/xvda", undefined, "true"],
    ["/dev/xvdb", 200, "true"],
  ]);
});

test("pods cannot reach instance metadata, and the user's security groups are added to the cluster security group", () => {
  const template = synth(group({ securityGroupIds: ["sg-0123456789abcdef0"] })).one("aws_launch_template");
  expect(template.metadata_options).toMatchObject({
    http_tokens: "required",
    http_put_response_hop_limit: 1,
    instance_metadata_tags: "disabled",
  });
  expect(template.vpc_security_group_ids).toEqual([
    expect.stringContaining("cluster_security_group_id"),
    "sg-0123456789abcdef0",
  ]);
});

test("node repair is turned off explicitly, except where the setting may not exist", () => {
  const repair = (region, nodeRepair?) =>
    nodeGroup({ nodeRepair }, { region, cluster: { admins: ["deployer"] } }).node_repair_config;
  expect([repair("eu-west-1"), repair("cn-north-1"), repair("us-gov-west-1"), repair("cn-north-1", false)]).toEqual([
    { enabled: false },
    undefined,
    undefined,
    { enabled: false },
  ]);
});
