import { testRules } from "../support/rules";
import { group, LINUX, synth } from "../support/synth";

const own = (options, more = {}) => ({ selfManagedNodeGroups: { own: { ...LINUX, ...options } }, ...more });
const extra = (options, more = {}) => ({ nodeGroups: { extra: { ...LINUX, ...options } }, ...more });
const types = (...instanceTypes) => group({ instanceTypes });
const disk = (options) => group({ disk: options });
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const labelled = (count) => Object.fromEntries(numbered(count, (index) => [`l${index}`, "x"]));
const taint = (key, effect = "PreferNoSchedule") => ({ key, effect });
const manyTypes = ["m5", "m6i", "c6i", "r6i", "m7i", "c7i", "r7i"].flatMap((family) =>
  ["large", "xlarge", "2xlarge"].map((size) => `${family}.${size}`),
);
const imageId = "ami-0123456789abcdef0";
const key = (region) => `arn:aws:kms:${region}:111122223333:key/1234abcd`;
const windows2025 = { os: "windows", amiType: "WINDOWS_CORE_2025_x86_64" };
const newer = { awsProviderVersion: "~> 6.30" };
const zones = ["eu-west-1a"];
const twoZones = { network: { zones: ["eu-west-1a", "eu-west-1b"] } };
const efa = { efa: {}, instanceTypes: ["c5n.18xlarge"] };
const cni = (env) => ({ addons: { "vpc-cni": { configuration: { env } } } });
const profile = (options, name = "jobs") => ({
  fargateProfiles: { [name]: { selectors: [{ namespace: "jobs" }], ...options } },
});
const selecting = (...selectors) => profile({ selectors });

// prettier-ignore
testRules([
  ["invalid-compute-name", "a dot", { nodeGroups: { "a.b": LINUX } }, { selfManagedNodeGroups: { "a.b": LINUX } }, /"a.b"/],
  ["invalid-compute-name", "a profile", profile({}, "a.b"), profile({}, "a_b"), /"a.b"/],
  ["instance-type-list", "none", types(), types("m6i.large"), /empty/],
  ["instance-type-list", "a repeat", types("m5.large", "m5.large"), types("m5.large", "m5a.large"), /repeats/],
  ["instance-type-list", "21", types(...manyTypes), types(...manyTypes.slice(1)), /at most 20/],
  ["unknown-instance-type", "a size", types("m6i.lrage"), types("m6i.large"), /Did you mean "m6i.large"/],
  ["unknown-instance-type", "a family", types("m66i.large"), types("p3.2xlarge"), /family/],
  ["no-such-image", "Arm Windows", extra({ os: "windows", instanceTypes: ["m6g.large"] }), extra({ os: "windows" }), /no Arm AMI/],
  ["no-such-image", "a1", types("a1.large"), group({ os: "bottlerocket", instanceTypes: ["a1.large"] }), /a1/],
  ["no-such-image", "Arm NVIDIA on AL2", group({ os: "al2", version: "1.32", instanceTypes: ["g5g.xlarge"] }), types("g5g.xlarge"), /NVIDIA/],
  ["mixed-accelerators", "NVIDIA and Neuron", types("g5.xlarge", "inf2.xlarge"), types("g5.xlarge", "g6.xlarge"), /inf2/],
  ["ami-type-mismatch", "the os", group({ amiType: "BOTTLEROCKET_x86_64" }), group({ os: "bottlerocket", amiType: "BOTTLEROCKET_x86_64" }), /os "bottlerocket"/],
  ["ami-type-mismatch", "the architecture", group({ amiType: "AL2023_ARM_64_STANDARD" }), group({ amiType: "AL2023_x86_64_STANDARD" }), /m6i.large/],
  ["ami-type-mismatch", "the version", own({ ...windows2025, version: "1.34" }), own(windows2025), /1.34/],
  ["custom-without-image", "no imageId", group({ amiType: "CUSTOM" }), group({ amiType: "CUSTOM", imageId }), /imageId/],
  ["ami-type-beside-image", "both", group({ amiType: "AL2023_x86_64_STANDARD", imageId }), group({ amiType: "CUSTOM", imageId }), /no effect/],
  ["ami-type-drivers", "no drivers", group({ amiType: "AL2023_x86_64_STANDARD", instanceTypes: ["g5.xlarge"] }), types("g5.xlarge"), /g5/],
  ["unusable-ami-type", "self-managed", own({ amiType: "AL2023_x86_64_AMD" }), group({ amiType: "AL2023_x86_64_AMD" }), /cannot find the AMI ID/],
  ["unusable-ami-type", "the case", group({ amiType: "AL2023_X86_64_STANDARD" }), group({ amiType: "AL2023_x86_64_STANDARD" }), /mean "AL2023_x86_64_STANDARD"/],
  ["unknown-ami-type", "a new one", group({ amiType: "AL2023_x86_64_AMD" }), group({ amiType: "AL2023_x86_64_STANDARD" }), /not a known Amazon Linux 2023 AMI type/],
  ["provider-refuses-ami-type", "the pinned provider", extra(windows2025), extra(windows2025, newer), /6.25/],
  ["ami-type-needs-provider", "another provider", extra(windows2025, newer), own(windows2025, newer), /6.25/],
  ["node-version-skew", "behind", group({ version: "1.31" }), group({ version: "1.32" }), /4 minor versions behind/],
  ["node-version-skew", "ahead", group({ version: "1.36" }), group({ version: "1.35" }), /ahead/],
  ["release-version-mismatch", "the form", group({ os: "bottlerocket", releaseVersion: "1.52.0" }), own({ os: "bottlerocket", releaseVersion: "1.52.0" }), /not in the format of Bottlerocket.*such as "1.52.0-b0a1c2d3"/],
  ["release-version-mismatch", "the version", group({ releaseVersion: "1.34.1-20261201" }), group({ releaseVersion: "1.34.1-20261201", version: "1.34" }), /for Kubernetes 1.34/],
  ["node-option-ignored", "a release with imageId", group({ releaseVersion: "1.35.1-20261201", imageId }), group({ version: "1.35", imageId }), /releaseVersion/],
  ["node-option-ignored", "repair when self-managed", own({ nodeRepair: true }), own({ nodeRepair: false }), /nodeRepair/],
  ["node-option-ignored", "a base without spot", own({ onDemandBase: 1 }), own({ onDemandBase: 1, capacity: "spot" }), /onDemandBase/],
  ["node-option-ignored", "two limits", group({ maxUnavailable: 1, maxUnavailablePercent: 5 }), group({ maxUnavailable: 1 }), /maxUnavailablePercent/],
  ["node-option-ignored", "two sizes", group({ initialSize: 1, desiredSize: 2 }), group({ desiredSize: 2 }), /initialSize/],
  ["node-option-ignored", "a tier and ids", group({ subnets: "public", subnetIds: ["subnet-01"] }), group({ subnets: "public" }), /subnetIds/],
  ["node-count-quota", "451", group({ maxSize: 451 }), group({ maxSize: 450 }), /450/],
  ["label-syntax", "a space", own({ labels: { "cost center": "a" } }), own({ labels: { "example.com/cost-center": "a" } }), /cost center/],
  ["label-syntax", "a value", group({ labels: { a: "b/c" } }), group({ labels: { a: "b.c" } }), /b\/c/],
  ["label-syntax", "no value", group({ labels: { a: "" } }), own({ labels: { a: "" } }), /empty/],
  ["reserved-label", "the kubelet's", own({ labels: { "node-role.kubernetes.io/a": "b" } }), group({ labels: { "node.kubernetes.io/a": "b" } }), /kubelet/],
  ["reserved-label", "EKS's", group({ labels: { "eks.amazonaws.com/a": "b" } }), own({ labels: { "eks.amazonaws.com/a": "b" } }), /EKS/],
  ["taint-syntax", "a whole taint as key", group({ taints: [taint("a=b")] }), group({ taints: [taint("node-role.kubernetes.io/a")] }), /a=b/],
  ["taint-list", "a repeat", extra({ taints: [taint("a"), taint("a")] }), extra({ taints: [taint("a"), taint("a", "NoExecute")] }), /twice/],
  ["taint-list", "51", group({ taints: numbered(51, (index) => taint(`t${index}`)) }), group({ taints: numbered(50, (index) => taint(`t${index}`)) }), /at most 50/],
  ["node-template-tags", "too many", own({ labels: labelled(47) }), own({ labels: labelled(40) }), /at most 50/],
  ["node-template-tags", "a long key", own({ labels: { [`${"a".repeat(41)}/${"b".repeat(41)}`]: "c" } }), own({ labels: { [`${"a".repeat(41)}/${"b".repeat(40)}`]: "c" } }), /by 1\./],
  ["disk-smaller-than-image", "19 GiB", disk({ sizeGib: 19 }), group({ disk: { sizeGib: 19 }, imageId }), /20/],
  ["small-data-volume", "19 GiB", group({ os: "bottlerocket", disk: { sizeGib: 19 } }), group({ os: "bottlerocket", disk: { sizeGib: 20 } }), /20/],
  ["impossible-disk", "throughput on gp2", disk({ type: "gp2", throughput: 250 }), disk({ throughput: 250 }), /cannot be configured for gp2/],
  ["impossible-disk", "throughput beyond IOPS", disk({ throughput: 751 }), disk({ throughput: 750 }), /3004/],
  ["impossible-disk", "io1 without IOPS", disk({ type: "io1" }), disk({ type: "io1", iops: 100 }), /missing/],
  ["impossible-disk", "IOPS beyond the size", disk({ type: "io1", iops: 2501 }), disk({ type: "io1", iops: 2500 }), /100 to 2500/],
  ["impossible-disk", "a large gp2", disk({ type: "gp2", sizeGib: 16385 }), disk({ sizeGib: 16385 }), /16384/],
  ["disk-key-mismatch", "two keys", disk({ kmsKeyArn: key("eu-west-1"), createKmsKey: true }), disk({ createKmsKey: true }), /createKmsKey/],
  ["disk-key-mismatch", "another region", disk({ kmsKeyArn: key("us-east-1") }), disk({ kmsKeyArn: key("eu-west-1") }), /us-east-1/],
  ["disk-key-policy", "an existing key", disk({ kmsKeyArn: key("eu-west-1") }), disk({ createKmsKey: true }), /AWSServiceRoleForAutoScaling/],
  ["no-subnets", "no ids", group({ subnetIds: [] }), group({ subnetIds: ["subnet-01"] }), /empty/],
  ["no-subnets", "a missing tier", group({ subnets: "intra" }, { network: { controlPlaneSubnets: "private", endpoints: true } }), group({ subnets: "intra" }, { network: { endpoints: true } }), /no intra subnets/],
  ["zone-outside-network", "another region", group({ zones: ["us-east-1a"] }), group({ zones }), /region/],
  ["zone-outside-network", "another zone", group({ zones: ["eu-west-1a", "eu-west-1c"] }, twoZones), group({ zones }, twoZones), /eu-west-1c/],
  ["no-way-out", "no NAT", { network: { nat: "none" } }, { network: { nat: "none", endpoints: true } }, /endpoints/],
  ["no-way-out", "intra", group({ subnets: "intra" }), group({ subnets: "public" }, { network: { nat: "none" } }), /intra/],
  ["no-way-out", "Fargate", { ...profile({}), ...group({ subnets: "public" }), network: { nat: "none" } }, profile({}), /nat/],
  ["impossible-disk", "too few IOPS, where 0 is the default", disk({ iops: 1 }), disk({ iops: 0, throughput: 150 }), /3000 to/],
  ["impossible-disk", "too little throughput", disk({ throughput: 124 }), disk({ type: "gp2", iops: 0, throughput: 0 }), /125/],
  ["update-limit-above-size", "4 of 3", group({ maxUnavailable: 4 }), group({ maxUnavailable: 3 }), /maxSize 3/],
  ["efa-across-zones", "a placement group", group(efa), group({ ...efa, efa: { createPlacementGroup: false } }), /createPlacementGroup/],
  ["efa-across-zones", "three Availability Zones", group(efa), group({ ...efa, zones }), /zones/],
  ["efa-cannot-work", "a small size", group({ ...efa, zones, instanceTypes: ["c5n.4xlarge"] }), group({ ...efa, zones, instanceTypes: ["c5n.9xlarge", "c9n.large"] }), /c5n.4xlarge/],
  ["efa-cannot-work", "public subnets", group({ ...efa, zones, subnets: "public", instanceTypes: ["p5.48xlarge"] }), group({ ...efa, zones, subnets: "public" }), /no public IP address/],
  ["efa-may-not-work", "Windows", extra({ ...efa, zones, os: "windows" }), extra({ ...efa, zones }), /windows/],
  ["efa-may-not-work", "two subnets", group({ ...efa, subnetIds: ["subnet-01", "subnet-02"] }), group({ ...efa, subnetIds: ["subnet-01"] }), /2 subnets/],
  ["windows-needs-ipv4", "IPv6", extra({ os: "windows" }, { cluster: { ipFamily: "ipv6" } }), extra({ os: "windows" }), /ipv6/],
  ["remote-access-open", "any address", group({ remoteAccess: { sourceCidrs: ["0.0.0.0/0"] } }), group({ remoteAccess: { sourceCidrs: ["10.0.0.0/8"] } }), /SSH/],
  ["max-pods-beyond-addresses", "no prefixes", group({ maxPods: 30 }), group({ maxPods: 110 }, cni({ ENABLE_PREFIX_DELEGATION: "true" })), /29 pods/],
  ["max-pods-beyond-addresses", "custom networking", group({ maxPods: 29 }, cni({ AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: "true" })), group({ maxPods: 29 }), /20 pods/],
  ["fargate-reserved-name", "eks-", profile({}, "eks-jobs"), profile({}, "eksjobs"), /eks-/],
  ["fargate-selector-syntax", "a namespace", selecting({ namespace: "a,b" }), selecting({ namespace: "team-*" }), /a,b/],
  ["fargate-selector-syntax", "a label", selecting({ namespace: "a", labels: { "b c": "d" } }), selecting({ namespace: "a", labels: { "b?": "*" } }), /b c/],
  ["fargate-in-govcloud", "GovCloud", { ...profile({}), region: "us-gov-west-1", cluster: { admins: ["deployer"] } }, profile({}), /GovCloud/],
]);

describe("instance type offerings", () => {
  const lookUps = (json) => Object.values<any>(json.data.aws_ec2_instance_type_offerings ?? {});
  const checks = (json) =>
    Object.values<any>({ ...json.resource.aws_eks_node_group, ...json.resource.aws_autoscaling_group }).map(
      ({ lifecycle }) =>
        (lifecycle.precondition ?? []).filter((one) => one.error_message.includes("not-offered")).length,
    );

  test("groups with the same types, in any order, share one look-up", () => {
    const { json } = synth({ ...types("m5.large", "m6i.large"), ...own({ instanceTypes: ["m6i.large", "m5.large"] }) });
    expect(lookUps(json).map(({ filter }) => filter[0].values)).toEqual([["m5.large", "m6i.large"]]);
    expect(checks(json)).toEqual([2, 2]);
  });

  test("the zones of subnets that are given by id are checked too", () => {
    expect(checks(synth(group({ subnetIds: ["subnet-01"] })).json)).toEqual([2]);
  });

  test.each([(patch) => patch, group])("an acknowledgement drops the look-up and the checks (%#)", (place) => {
    const { json } = synth(place({ acknowledge: ["instance-type-not-offered"] }));
    expect([lookUps(json), checks(json)]).toEqual([[], [0]]);
  });
});
