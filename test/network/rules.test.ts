import { testRules } from "../support/rules";
import { group, rulesOf } from "../support/synth";

const net = (network) => ({ network });
const subnets = (subnetCidrs, more = {}) => net({ zoneCount: 2, subnetCidrs, ...more });
const privately = (...privateCidrs) => subnets({ privateCidrs });
const zones = (...zones) => net({ zones });
const added = (cidr, ...secondaryCidrs) => net({ cidr, secondaryCidrs });
const endpoints = (...extraEndpoints) => net({ extraEndpoints });
const existing = (more = {}) => ({
  existingNetwork: { vpcId: "vpc-0a", nodeSubnetIds: ["subnet-0a", "subnet-0b"], ...more },
});
const shared = (count) => added("10.0.0.0/16", ...Array.from({ length: count }, (_, i) => `100.${64 + i}.0.0/16`));
const [A, B] = ["10.0.0.0/20", "10.0.16.0/20"];
const publicOnly = (more = {}) => group({ subnets: "public" }, subnets({ privateCidrs: [] }, more));
const listed = (service) => net({ nat: "none", extraEndpoints: ["ec2", "ecr.api", "ecr.dkr", "s3", service] });
const autoMode = (network) => ({ network, cluster: { autoMode: {} }, nodeGroups: undefined });
const threeZones = ["a", "b", "c"].map((letter) => `eu-west-1${letter}`);
const intraIn = (zone) =>
  group(
    { subnets: "intra", zones: [zone] },
    net({ zones: threeZones, endpoints: true, subnetCidrs: { intraCidrs: [A, B] } }),
  );
const sized = (bits, minSize, prefixDelegation = false) =>
  group(
    { minSize, maxSize: 20 },
    { ...privately(`10.0.0.0/${bits}`, `10.0.1.0/${bits}`), cluster: { podNetworking: { prefixDelegation } } },
  );
const inZones = (zones) => group({ zones, maxSize: 5 }, net({ cidr: "10.0.0.0/22", zones: threeZones }));
const irsa = { addons: { "vpc-cni": { via: "irsa" } } };
const bucketArn = "arn:aws:s3:::logs";

// prettier-ignore
testRules([
  ["private-subnets-needed", "the control plane", publicOnly({ controlPlaneSubnets: "private" }), publicOnly(), /controlPlaneSubnets/],
  ["private-subnets-needed", "pods", publicOnly({ podCidr: "100.64.0.0/16" }), publicOnly({ extraEndpoints: ["s3"] }), /podCidr/],
  ["private-subnets-needed", "no tier", publicOnly({ subnetCidrs: { privateCidrs: [], publicCidrs: [] } }), publicOnly(), /empty too/],
  ["auto-mode-no-way-out", "no NAT", autoMode({ nat: "none" }), autoMode({ nat: "none", endpoints: true }), /nat is "none"/],
  ["auto-mode-no-way-out", "no private subnets", { ...publicOnly(), cluster: { autoMode: {} } }, { ...publicOnly(), cluster: { autoMode: { nodePools: [] } } }, /privateCidrs/],
  ["no-credentials-endpoint", "Pod Identity", listed("sts"), listed("eks-auth"), /no VPC endpoint for "eks-auth".*service account aws-node/],
  ["no-credentials-endpoint", "IRSA", { ...listed("eks-auth"), ...irsa }, { ...listed("sts"), ...irsa }, /no VPC endpoint for "sts"/],
  ["vpc-range-size", "a /15", net({ cidr: "10.0.0.0/15" }), net({ cidr: "10.0.0.0/16" }), /cidr has the CIDR block "10.0.0.0\/15"/],
  ["vpc-range-size", "all of 100.64/10 for pods", net({ podCidr: "100.64.0.0/10" }), net({ podCidr: "100.64.0.0/16" }), /podCidr/],
  ["vpc-range-reserved", "link-local", net({ cidr: "169.254.0.0/16" }), net({ cidr: "169.253.0.0/16" }), /169.254/],
  ["vpc-ranges-overlap", "pods inside the VPC", net({ podCidr: "10.0.128.0/17" }), net({ podCidr: "10.1.128.0/17" }), /overlaps/],
  ["vpc-range-restricted", "two private blocks", added("10.0.0.0/16", "172.16.0.0/16"), added("10.0.0.0/16", "10.1.0.0/16"), /172.16.0.0\/12/],
  ["vpc-range-restricted", "the default VPC's CIDR block", added("172.16.0.0/16", "172.31.0.0/16"), added("172.16.0.0/16", "172.30.0.0/16"), /172.31/],
  ["vpc-range-quota", "six CIDR blocks", shared(5), shared(4), /6 CIDR blocks.*"IPv4 CIDR blocks per VPC" is 5/],
  ["zones-and-count", "they differ", net({ zones: ["eu-west-1a", "eu-west-1b"], zoneCount: 3 }), net({ zones: ["eu-west-1a", "eu-west-1b"], zoneCount: 2 }), /zoneCount is 3/],
  ["zone-repeated", "twice", zones("eu-west-1a", "eu-west-1a"), zones("eu-west-1a", "eu-west-1b"), /zones lists "eu-west-1a" more than once/],
  ["zone-outside-region", "another region", zones("eu-west-1a", "eu-west-2b"), zones("eu-west-1a", "eu-west-1b"), /eu-west-2b/],
  ["zone-outside-region", "an id", zones("eu-west-1a", "euw1-az2"), zones("eu-west-1a", "eu-west-1b"), /is an AZ ID/],
  ["control-plane-local-zone", "second", zones("eu-west-1a", "eu-west-1-xyz-1a"), zones("eu-west-1a", "eu-west-1b", "eu-west-1-xyz-1a"), /Local Zone/],
  ["subnet-range-missing", "one for two zones", privately(A), privately(A, B), /VPC uses 2 Availability Zones/],
  ["subnet-option-unused", "three for two zones", privately(A, B, "10.0.32.0/20"), privately(A, B), /privateCidrs\[2\] is "10.0.32.0\/20", but it has no effect/],
  ["subnet-option-unused", "intra CIDR blocks", subnets({ intraCidrs: [A, B] }, { controlPlaneSubnets: "private" }), subnets({ intraCidrs: [A, B] }), /no intra/],
  ["subnet-option-unused", "intra tags", net({ subnetTags: { intraTags: { a: "b" } }, controlPlaneSubnets: "private" }), net({ subnetTags: { intraTags: { a: "b" } } }), /intraTags is set, but/],
  ["subnet-outside-vpc", "no such CIDR block", privately(A, "10.1.0.0/20"), subnets({ privateCidrs: [A, "10.1.0.0/20"] }, { secondaryCidrs: ["10.1.0.0/16"] }), /not within/],
  ["subnets-overlap", "across tiers", subnets({ privateCidrs: [A, B], publicCidrs: ["10.0.31.0/24", "10.0.33.0/24"] }), subnets({ privateCidrs: [A, B], publicCidrs: ["10.0.32.0/24", "10.0.33.0/24"] }), /10.0.16.0\/20/],
  ["subnet-size", "a /29", subnets({ intraCidrs: ["10.0.0.0/29", B] }), subnets({ intraCidrs: ["10.0.0.0/28", B] }), /\/29/],
  ["subnet-size", "a tiny podCidr", net({ podCidr: "100.64.0.0/32" }), net({ podCidr: "100.64.0.0/25" }), /an eighth/],
  ["vpc-out-of-room", "all taken", privately("10.0.0.0/17", "10.0.128.0/17"), privately("10.0.0.0/17", "10.0.128.0/18"), /public and intra/],
  ["nat-without-public-subnets", "single", subnets({ publicCidrs: [] }, { nat: "single" }), subnets({ publicCidrs: [] }, { endpoints: true }), /no NAT gateway/],
  ["nat-address-quota", "six zones", net({ zoneCount: 6 }), net({ zoneCount: 5 }), /6 Elastic IP addresses/],
  ["endpoint-service-name", "Terraform's spelling", endpoints("ecr_api"), endpoints("ecr.api"), /Use "ecr.api"/],
  ["endpoint-service-name", "a host name", endpoints("logs.eu-west-1.amazonaws.com"), endpoints("com.amazonaws.vpce.eu-west-1.vpce-svc-0a"), /not a VPC endpoint service/],
  ["endpoint-service-name", "another region", endpoints("com.amazonaws.us-east-1.logs"), endpoints("com.amazonaws.eu-west-1.logs"), /Use "logs"/],
  ["flow-log-retention", "ten days", net({ flowLogs: { retentionDays: 10 } }), net({ flowLogs: { retentionDays: 14 } }), /Use 14/],
  ["flow-log-retention-unused", "in S3", net({ flowLogs: { bucketArn, retentionDays: 7 } }), net({ flowLogs: { bucketArn } }), /lifecycle/],
  ["existing-subnets-empty", "for nodes", existing({ nodeSubnetIds: [] }), existing(), /nodeSubnetIds/],
  ["existing-subnet-repeated", "twice", existing({ publicSubnetIds: ["subnet-0c", "subnet-0c"] }), existing({ publicSubnetIds: ["subnet-0c", "subnet-0d"] }), /publicSubnetIds lists "subnet-0c" more than once/],
  ["subnet-range-missing", "intra, by the control plane's zones", net({ subnetCidrs: { intraCidrs: [A] } }), net({ subnetCidrs: { intraCidrs: [A, B] } }), /control plane uses 2 Availability Zones/],
  ["zone-outside-network", "a zone with no intra subnet", intraIn("eu-west-1c"), intraIn("eu-west-1b"), /intra subnets are in/],
  ["subnets-too-small", "for the first nodes", sized(28, 11), sized(28, 10), /addresses for 10 nodes/],
  ["subnets-too-small", "for any prefix", sized(27, 1, true), sized(26, 4, true), /addresses for 0 nodes with a \/28/],
  ["no-way-out", "no endpoint for EC2", net({ nat: "none", extraEndpoints: ["ecr.api", "ecr.dkr", "s3", "eks-auth"] }), listed("eks-auth"), /no VPC endpoint for "ec2", so nodes cannot reach the EC2 API/],
  ["too-few-addresses", "in a group's own zones", inZones(["eu-west-1a"]), inZones(undefined), /need up to 145 IP addresses.*Availability Zones of main have only 123/],
]);

test.each(["0.0.0.0/0", "255.255.255.255/32"])("the extreme CIDR block %s is a finding, not an exception", (range) => {
  expect(rulesOf(net({ cidr: range, podCidr: range }))).toContain("vpc-range-size");
});
