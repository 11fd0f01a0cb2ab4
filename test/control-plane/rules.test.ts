import { TerraformVariable } from "cdktf";
import { EksStack } from "cdktf-eks";
import { testRules } from "../support/rules";
import { BASE, findings, group, roleArn, synth } from "../support/synth";

const cluster = (cluster, more = {}) => ({ cluster, ...more });
const version = (version) => cluster({ version });
const services = (serviceCidr, more = {}) => cluster({ serviceCidr }, more);
const endpoint = (endpoint, more = {}) => cluster({ endpoint }, more);
const allow = (...publicCidrs) => endpoint({ publicCidrs });
const ingress = (rule) => cluster({ ingress: [{ cidrs: ["10.8.0.0/16"], ...rule }] });
const existing = (more = {}) => ({
  existingNetwork: { vpcId: "vpc-0a", nodeSubnetIds: ["subnet-0a", "subnet-0b"], ...more },
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const offices = (count) => allow(...times(count, (index) => `52.95.${index}.0/24`));
const groups = (count, more = {}) => cluster({ securityGroupIds: times(count, (index) => `sg-0${index}`), ...more });
const OFFICE = "52.95.110.0/24";
const GATED = { privateAccess: false, publicCidrs: [OFFICE] };
const ipv6 = { ipFamily: "ipv6" };
const china = { region: "cn-north-1" };
const admins = ["deployer"];
const noNat = { network: { nat: "none", endpoints: true } };
const kmsKeyArn = "arn:aws:kms:eu-west-1:111122223333:key/1234abcd";
const kmsKeyAdminArns = [roleArn("keys")];
const assumeRoleArn = roleArn("deploy");

// prettier-ignore
testRules([
  ["version-retired", "1.29", version("1.29"), version("1.30"), /"1.29"/],
  ["version-ended", "1.31", version("1.31"), version("1.32"), /has ended/],
  ["extended-support", "1.34", version("1.34"), version("1.35"), /six times/],
  ["version-unknown", "1.38", version("1.38"), version("1.37"), /describe-cluster-versions/],
  ["unknown-region", "misspelt", { region: "eu-centrl-1" }, { region: "eu-central-1" }, /Did you mean "eu-central-1"/],
  ["control-plane-one-subnet", "one", existing({ nodeSubnetIds: ["subnet-0a"] }), existing({ nodeSubnetIds: ["subnet-0a"], controlPlaneSubnetIds: ["subnet-0a", "subnet-0b"] }), /nodeSubnetIds/],
  ["service-cidr-range", "a /25", services("172.20.0.0/25"), services("172.20.0.0/24"), /\/25/],
  ["service-cidr-range", "not private", services("100.64.0.0/16"), services("172.16.0.0/12"), /100.64/],
  ["service-cidr-overlaps-vpc", "the default CIDR block", services("10.0.128.0/20"), services("10.1.128.0/20"), /10.0.0.0\/16/],
  ["ipv6-service-cidr", "both", cluster({ ...ipv6, serviceCidr: "172.20.0.0/16" }), cluster(ipv6), /Remove serviceCidr/],
  ["ipv6-needs-dual-stack", "off", cluster(ipv6, { network: { ipv6: false } }), cluster(ipv6), /dual-stack/],
  ["ipv6-in-china", "Beijing", cluster({ ...ipv6, admins }, china), cluster({ admins }, china), /China/],
  ["control-plane-security-groups", "five", groups(5), groups(4), /at most 4/],
  ["control-plane-security-groups", "four and the library's", groups(4, { endpoint: { privateCidrs: ["10.8.0.0/16"] } }), groups(3, { endpoint: { privateCidrs: ["10.8.0.0/16"] } }), /at most 3/],
  ["endpoint-both-off", "both", endpoint({ publicAccess: false, privateAccess: false }), endpoint({ privateAccess: false }), /both false/],
  ["allow-list-reserved", "private", allow("10.0.0.0/16"), allow("0.0.0.0/0"), /privateCidrs/],
  ["allow-list-reserved", "documentation", allow("203.0.113.7/32"), allow("203.0.114.7/32"), /203.0.113.0\/24/],
  ["allow-list-too-long", "41", offices(41), offices(40), /41 CIDR blocks/],
  ["allow-list-empty", "empty", allow(), allow(OFFICE), /0.0.0.0\/0/],
  ["allow-list-repeats", "twice", allow(OFFICE, OFFICE), offices(2), /"52.95.110.0\/24" more than once/],
  ["allow-list-ipv6", "on IPv4", allow("2600:1f00::/32"), cluster({ ...ipv6, endpoint: { publicCidrs: ["2600:1f00::/32"] } }), /IPv6/],
  ["allow-list-shuts-out-nodes", "behind NAT", endpoint(GATED), endpoint({ ...GATED, publicCidrs: [OFFICE, "0.0.0.0/0"] }), /could not join/],
  ["allow-list-may-shut-out-nodes", "an existing network", endpoint(GATED, existing()), endpoint({ publicCidrs: [OFFICE] }, existing()), /can join the cluster only if/],
  ["allow-list-unused", "public off", endpoint({ publicAccess: false, publicCidrs: [OFFICE] }), endpoint({ publicAccess: false }), /no effect because endpoint.publicAccess is false/],
  ["private-sources-unused", "private off", endpoint({ privateAccess: false, privateCidrs: ["10.8.0.0/16"] }), endpoint({ privateCidrs: ["10.8.0.0/16"] }), /10.8.0.0/],
  ["nodes-need-private-endpoint", "no NAT", endpoint({ privateAccess: false }, noNat), group({ subnets: "public" }, endpoint({ privateAccess: false }, noNat)), /nat is "none"/],
  ["log-retention", "ten years", cluster({ logRetentionDays: 3650 }), cluster({ logRetentionDays: 3653 }), /Use 3653/],
  ["two-secrets-keys", "both", cluster({ kmsKeyArn, createKmsKey: true }), cluster({ kmsKeyArn, createKmsKey: false }), /no KMS key would be created/],
  ["key-admins-unused", "own key", cluster({ kmsKeyArn, kmsKeyAdminArns }), cluster({ kmsKeyAdminArns }), /no effect because the library creates no KMS key/],
  ["thumbprint-unused", "no provider", cluster({ oidcProvider: false, oidcThumbprint: true }), cluster({ oidcProvider: false, oidcThumbprint: false }), /no effect because oidcProvider is false/],
  ["ingress-no-source", "none", cluster({ ingress: [{ port: 443 }] }), ingress({ port: 443 }), /no source/],
  ["ingress-ports", "reversed", ingress({ port: 443, toPort: 80 }), ingress({ port: 80, toPort: 443 }), /lower port first/],
  ["ingress-ports", "a port with all", ingress({ port: 443, protocol: "all" }), ingress({ port: 0, protocol: "all" }), /every port/],
  ["ingress-ports", "-1 on tcp", ingress({ port: -1 }), ingress({ port: -1, protocol: "icmp" }), /toPort 65535/],
  ["ingress-ports", "a port on ICMP", ingress({ port: 443, protocol: "icmp" }), ingress({ port: 8, toPort: 0, protocol: "icmp" }), /type and code/],
  ["ingress-open-login", "in a range", ingress({ port: 1025, toPort: 4000, cidrs: ["::/0"] }), ingress({ port: 1025, toPort: 3388, cidrs: ["::/0"] }), /RDP/],
  ["assumed-role-account", "another", { assumeRoleArn, accountId: "444455556666" }, { assumeRoleArn, accountId: "111122223333" }, /444455556666/],
  ["assumed-role-partition", "another", { assumeRoleArn, ...china }, { assumeRoleArn }, /arn:aws-cn:/],
  ["provider-version-constraint", "npm's syntax", { awsProviderVersion: "^6.25" }, { awsProviderVersion: ">= 6.25, < 7" }, /terraform init would fail/],
  ["provider-version-constraint", "too old", { awsProviderVersion: "~> 5.0" }, { awsProviderVersion: "~> 6.25" }, /before 6.15/],
  ["provider-version-constraint", "an early 6.x", { awsProviderVersion: "~> 6.14.0" }, { awsProviderVersion: "~> 6.0" }, /before 6.15/],
]);

test.each(["1.35", "1.36"])("a default stack on %s has no findings", (minor) => {
  expect(findings(version(minor))).toEqual([]);
});

test("tokens are skipped", () => {
  const build = (app) => {
    const { stringValue, listValue, numberValue } = new TerraformVariable(new EksStack(app, "other", BASE), "any", {});
    new EksStack(app, "demo", {
      ...BASE,
      existingNetwork: { vpcId: stringValue, nodeSubnetIds: listValue },
      cluster: {
        ...BASE.cluster,
        serviceCidr: stringValue,
        securityGroupIds: listValue,
        logRetentionDays: numberValue,
        endpoint: { privateAccess: false, publicCidrs: [stringValue] },
      },
    });
  };
  expect(findings(build)).toEqual([]);
});

test("an acknowledged plan check is left out, and the others stay", () => {
  const messages = (patch) => JSON.stringify(synth({ ...existing(), ...patch }).one("aws_eks_cluster").lifecycle);
  expect(messages({})).toContain("[control-plane-one-zone]");
  const rest = messages({ acknowledge: ["control-plane-one-zone"] });
  expect(rest).not.toContain("[control-plane-one-zone]");
  expect(rest).toContain("[subnet-in-other-vpc]");
});

const secretsKey = (id) => ({ cluster: { kmsKeyArn: `arn:aws:kms:eu-west-1:111122223333:${id}` } });

const sources = (count) => ingress({ port: 443, cidrs: times(count, (index) => `10.8.${index}.0/24`) });
const autoRole = (more) => ({ cluster: { autoMode: { nodeRoleArn: roleArn("auto") } }, ...more });
const entryFor = (name) => autoRole({ accessEntries: { a: { principalArn: roleArn(name), groups: ["a"] } } });
const nodesWith = (name) => autoRole(group({ roleArn: roleArn(name) }));

// prettier-ignore
testRules([
  ["secrets-key-alias", "an alias", secretsKey("alias/eks"), secretsKey("key/1234abcd"), /describe-key/],
  ["aws-managed-secrets-key", "EKS's", secretsKey("alias/aws/eks"), secretsKey("alias/aws-eks"), /an AWS managed key/],
  ["ingress-rule-quota", "61", sources(61), sources(60), /61 rules/],
  ["duplicate-principal", "an entry for Auto Mode's role", entryFor("auto"), entryFor("other"), /Remove the principal from principalArn/],
  ["duplicate-principal", "Auto Mode's role on a group", nodesWith("auto"), nodesWith("other"), /another type/],
]);
