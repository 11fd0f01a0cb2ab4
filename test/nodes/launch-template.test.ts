import { group, synth } from "../support/synth";
import { parsePolicy } from "../support/template";

const ONE_ZONE = { zones: ["eu-west-1a"] };

test("remote access opens no port until a source is named, and then the one for the OS", () => {
  expect(synth(group({ remoteAccess: {} })).all("aws_vpc_security_group_ingress_rule")).toEqual([]);
  const remoteAccess = { keyName: "ops", sourceCidrs: ["10.9.0.0/16"] };
  const template = synth({
    nodeGroups: { main: { remoteAccess }, win: { os: "windows", instanceTypes: ["m6i.large"], remoteAccess } },
  });
  expect(template.all("aws_vpc_security_group_ingress_rule").map(({ from_port }) => from_port)).toEqual([22, 3389]);
  expect(template.all("tls_private_key")).toEqual([]);
});

test("a generated key is a sensitive output", () => {
  const template = synth(group({ remoteAccess: {} }));
  expect(template.json.output.ssh_private_key_main.sensitive).toBe(true);
  expect(template.waitsFor(template.one("aws_launch_template"), template.one("tls_private_key"))).toBe(true);
});

test("a node group's own security group never gets the cluster's tag", () => {
  const tags = { "kubernetes.io/cluster/demo": "owned", team: "a" };
  expect(synth(group({ tags, ingress: [{ port: 80, cidrs: ["10.0.0.0/8"] }] })).one("aws_security_group").tags).toEqual(
    { team: "a" },
  );
});

test("EFA has an interface on each card, open to its own security group, in a placement group", () => {
  const template = synth(group({ instanceTypes: ["p4d.24xlarge"], efa: {}, ...ONE_ZONE }));
  const { network_interfaces, vpc_security_group_ids } = template.one("aws_launch_template");
  expect(
    network_interfaces.map((one) => [
      one.network_card_index,
      one.device_index,
      one.interface_type,
      one.security_groups.length,
    ]),
  ).toEqual([
    [0, 0, "efa", 2],
    [1, 1, "efa-only", 2],
    [2, 1, "efa-only", 2],
    [3, 1, "efa-only", 2],
  ]);
  expect(vpc_security_group_ids).toBeUndefined();
  expect(template.all("aws_vpc_security_group_(in|e)gress_rule").map(({ ip_protocol }) => ip_protocol)).toEqual([
    "-1",
    "-1",
  ]);
  expect(template.one("aws_placement_group").strategy).toBe("cluster");
});

test("the KMS key for EBS volumes is for the account and Auto Scaling alone", () => {
  const [, ...others] = parsePolicy(synth(group({ disk: { createKmsKey: true } })).one("aws_kms_key", "disk").policy);
  expect(others.flatMap(({ Action }) => Action)).toEqual(
    expect.arrayContaining(["kms:GenerateDataKey*", "kms:CreateGrant"]),
  );
  for (const { Condition } of others)
    expect(Condition.ArnEquals["aws:PrincipalArn"]).toEqual([expect.stringMatching(/AWSServiceRoleForAutoScaling$/)]);
});

test("with imageId a managed node group sets no version or AMI type, and gets a new name", () => {
  const custom = synth(group({ imageId: "ami-0123456789abcdef0" })).one("aws_eks_node_group");
  expect([custom.ami_type, custom.version, custom.release_version]).toEqual([undefined, undefined, undefined]);
  expect(custom.node_group_name_prefix).not.toBe(synth().one("aws_eks_node_group").node_group_name_prefix);
});

test("0 IOPS or throughput leaves them to the volume's type", () => {
  const template = synth(group({ disk: { iops: 0, throughput: 0 } })).one("aws_launch_template");
  expect(template.block_device_mappings[0].ebs).toMatchObject({
    iops: 0,
    throughput: expect.stringMatching(/: null\}$/),
  });
});
