import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack } from "cdktf";
import { AwsAuth, ManagedNodeGroup } from "cdktf-eks";
import { testRules } from "../support/rules";
import { group, LINUX, patched, roleArn, stackOf } from "../support/synth";

const addon = (name, options = {}, more = {}) => ({ addons: { [name]: options, ...more } });
const cni = (configuration) => addon("vpc-cni", { configuration });
const EBS = "aws-ebs-csi-driver";
const PERMISSIONS = { policyArns: ["arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"] };
const tainted = (key, more?) => group({ taints: [{ key, value: "a", effect: "NoSchedule" }] }, more);
const tolerating = (toleration) =>
  tainted("dedicated", addon("coredns", { configuration: { tolerations: [toleration] } }));
const onFargate = (namespace) => ({ nodeGroups: undefined, fargateProfiles: { a: { selectors: [{ namespace }] } } });
const groups = (count) => ({
  nodeGroups: Object.fromEntries(Array.from({ length: count - 1 }, (_, index) => [`g${index}`, LINUX])),
});
const isolated = (clusterAutoscaler) => ({ network: { nat: "none", endpoints: true }, clusterAutoscaler });
const nodesLater = (patch) => (app) => {
  const { cluster } = stackOf(patch)(app);
  const stack = new TerraformStack(app, "nodes");
  new AwsProvider(stack, "aws", { region: "eu-west-1" });
  new ManagedNodeGroup(stack, "more", { cluster, ...LINUX });
};
const adding =
  (add, patch = {}) =>
  (app) => {
    const stack = stackOf(patch)(app);
    add(stack, stack.cluster);
  };
const groupNamed = (name) =>
  adding((stack, cluster) => new ManagedNodeGroup(stack, "more", { cluster, ...LINUX, name }));
const withAwsAuth = (patch) => adding((stack, cluster) => new AwsAuth(stack, "more", { cluster }), patch);

testRules([
  ["unknown-addon", "a chart", addon("aws-load-balancer-controller"), addon(EBS), /Helm chart/],
  [
    "cni-value-not-string",
    "a number",
    cni({ env: { WARM_IP_TARGET: 5 } }),
    cni({ env: { WARM_IP_TARGET: "5" } }),
    /WARM_IP_TARGET is 5.*"5"/,
  ],
  [
    "cni-value-not-string",
    "a switch",
    cni({ enableNetworkPolicy: true }),
    cni({ enableNetworkPolicy: "true" }),
    /"true"/,
  ],
  [
    "addon-setting-misplaced",
    "at the top",
    cni({ WARM_IP_TARGET: "5" }),
    cni({ env: { WARM_IP_TARGET: "5" } }),
    /configuration\.env/,
  ],
  [
    "kube-proxy-skew",
    "behind",
    addon("kube-proxy", { version: "v1.32.0-eksbuild.1" }),
    addon("kube-proxy", { version: "v1.33.0-eksbuild.1" }),
    /v1\.32\.0/,
  ],
  [
    "addon-role-options",
    "no via",
    addon(EBS, { roleArn: roleArn("a") }),
    addon(EBS, { roleArn: roleArn("a"), via: "irsa" }),
    /via/,
  ],
  [
    "addon-role-options",
    "IAM permissions with no role",
    addon(EBS, { ...PERMISSIONS, createRole: false }),
    addon(EBS, PERMISSIONS),
    /no IAM role to which policyArns/,
  ],
  [
    "addon-role-options",
    "no service account",
    addon("fluent-bit", PERMISSIONS),
    addon("fluent-bit", { ...PERMISSIONS, serviceAccount: "fluent-bit" }),
    /serviceAccount/,
  ],
  [
    "addon-without-rights",
    "Mountpoint",
    addon("aws-mountpoint-s3-csi-driver"),
    addon("aws-mountpoint-s3-csi-driver", PERMISSIONS),
    /statements/,
  ],
  [
    "addon-order",
    "CoreDNS first",
    addon("coredns", { beforeNodes: true }),
    addon("fluent-bit", { beforeNodes: true }),
    /beforeNodes/,
  ],
  ["addon-prerequisite", "adot", addon("adot"), addon("adot", {}, { "cert-manager": {} }), /cert-manager/],
  [
    "addon-nowhere-to-run",
    "a taint",
    tainted("dedicated"),
    tainted("CriticalAddonsOnly"),
    /main has the taint "dedicated"/,
  ],
  [
    "addon-nowhere-to-run",
    "a toleration of another value",
    tolerating({ key: "dedicated", value: "b" }),
    tolerating({ key: "dedicated", value: "a" }),
    /taint/,
  ],
  [
    "addon-nowhere-to-run",
    "Windows alone",
    group({ os: "windows" }),
    { nodeGroups: { b: { ...LINUX, os: "windows" } } },
    /runs Windows.*Linux/,
  ],
  [
    "addon-nowhere-to-run",
    "no nodes yet",
    group({ minSize: 0 }),
    group({ minSize: 0, initialSize: 1 }),
    /starts with no nodes/,
  ],
  [
    "addon-nowhere-to-run",
    "no compute",
    { nodeGroups: undefined },
    { nodeGroups: undefined, ...addon("coredns", { enabled: false }) },
    /no node group or Fargate profile/,
  ],
  ["addon-nowhere-to-run", "Fargate for other pods", onFargate("apps"), onFargate("*"), /does not select/],
  [
    "addon-nowhere-to-run",
    "nodes in a later stack",
    nodesLater({ nodeGroups: undefined }),
    nodesLater({}),
    /stack that is applied later/,
  ],
  [
    "too-few-pod-slots",
    "one t3.micro",
    group({ instanceTypes: ["t3.micro"] }),
    group({ instanceTypes: ["t3.micro"], minSize: 2 }),
    /can run 1 pod in addition to the DaemonSets/,
  ],
  [
    "no-network-plugin",
    "disabled",
    addon("vpc-cni", { enabled: false }),
    addon("kube-proxy", { enabled: false }),
    /readyForNodes/,
  ],
  ["duplicate-name", "two groups", groupNamed("main"), groupNamed("other"), /group "main"/],
  ["duplicate-name", "two ConfigMaps", withAwsAuth({ awsAuth: {} }), withAwsAuth({}), /AwsAuth/],
  ["compute-quota", "31 groups", groups(31), groups(30), /31 managed node groups.*per cluster" is 30/],
  [
    "too-few-addresses",
    "a /22",
    group({ maxSize: 13 }, { network: { cidr: "10.0.0.0/22" } }),
    group({ maxSize: 12 }, { network: { cidr: "10.0.0.0/22" } }),
    /377 IP addresses.*have only 369/,
  ],
  [
    "desired-size-fights-autoscaler",
    "both",
    group({ desiredSize: 2 }, { clusterAutoscaler: {} }),
    group({ initialSize: 2 }, { clusterAutoscaler: {} }),
    /initialSize/,
  ],
  ["autoscaler-image-unreachable", "no NAT", isolated({}), isolated({ image: "example.com/autoscaler:v1" }), /ECR/],
]);

const prefixes = (env) => cni({ env: { ENABLE_PREFIX_DELEGATION: "true", WARM_PREFIX_TARGET: "0", ...env } });
const customNetworking = cni({ env: { AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: "true" } });
const corefile = (line) => addon("coredns", { configuration: { corefile: `.:53 {\n  health\n  ${line}\n}` } });
const pinned = (version) => addon("kube-proxy", { version });
const toleration = (more) => addon("coredns", { configuration: { tolerations: [{ key: "a", ...more }] } });
const besideCoreDns = (name, configuration?) =>
  tainted("dedicated", addon(name, { configuration }, { coredns: { configuration: TOLERANT } }));
const TOLERANT = { tolerations: [{ operator: "Exists" }] };
const certManager = (via) => addon("cert-manager", { ...PERMISSIONS, serviceAccount: "cert-manager", via });
const agent = (serviceAccount) => addon("amazon-cloudwatch-observability", { serviceAccount });

// prettier-ignore
testRules([
  ["cni-no-warm-target", "all at zero", prefixes({}), prefixes({ WARM_IP_TARGET: "5" }), /WARM_PREFIX_TARGET/],
  ["cni-without-eni-config", "no pod subnets", customNetworking, { ...customNetworking, network: { podCidr: "100.64.0.0/16" } }, /podCidr/],
  ["corefile-never-ready", "in a comment only", corefile("# ready"), corefile("ready"), /ready plugin/],
  ["addon-version-form", "no build", pinned("v1.35.0"), pinned("v1.35.0-eksbuild.2"), /v1.35.0-eksbuild/],
  ["addon-version-form", "an image's tag", pinned("v1.35.0-minimal-eksbuild.2"), pinned("latest"), /v1.35.0-eksbuild/],
  ["addon-refuses-pod-identity", "cert-manager", certManager(undefined), certManager("irsa"), /workloadRoles/],
  ["addon-service-account", "by Pod Identity", agent("amazon-cloudwatch"), agent("cloudwatch-agent"), /cloudwatch-agent/],
  ["addon-service-account", "by IRSA", addon(EBS, { via: "irsa", serviceAccount: "ebs" }), addon(EBS, { via: "irsa", serviceAccount: "ebs-csi-*" }), /ebs-csi-controller-sa/],
  ["addon-service-account", "a namespace", addon(EBS, { namespace: "storage" }), addon("aws-efs-csi-driver", { serviceAccount: "efs-csi-node-sa" }), /kube-system/],
  ["toleration-syntax", "an effect as operator", toleration({ operator: "NoSchedule" }), toleration({ operator: "Exists" }), /Exists/],
  ["toleration-syntax", "EKS's spelling", toleration({ effect: "NO_SCHEDULE" }), toleration({ effect: "NoSchedule" }), /NoSchedule/],
  ["addon-nowhere-to-run", "only where the tolerations are known", besideCoreDns(EBS), besideCoreDns("aws-mountpoint-s3-csi-driver"), /taint/],
  ["addon-may-not-tolerate", "metrics-server", besideCoreDns("metrics-server"), besideCoreDns("metrics-server", TOLERANT), /dedicated/],
]);

const lendingBeside = (namespace) =>
  group({ imdsHopLimit: 2 }, { ...roleless, fargateProfiles: { pods: { selectors: [{ namespace }] } } });
const roleless = addon(EBS, { createRole: false });
const byIrsa = { workloadRoles: { ebs: { via: "irsa" } } };
const ownRole = {
  workloadRoles: { ebs: { namespace: "kube-system", serviceAccount: "ebs-csi-controller-sa", ...PERMISSIONS } },
};
const pools = (minSize) => ({
  nodeGroups: Object.fromEntries(["a", "b", "c"].map((name) => [name, { ...LINUX, minSize, maxSize: 400 }])),
});

// prettier-ignore
testRules([
  ["addon-order", "vpc-cni after the nodes", addon("vpc-cni", { beforeNodes: false }), addon("vpc-cni", { beforeNodes: true }), /CREATE_FAILED/],
  ["addon-without-rights", "unless a workload role has its account", roleless, { ...roleless, ...ownRole }, /has no IAM role/],
  ["addon-without-rights", "unless pods reach the node's role", roleless, group({ imdsHopLimit: 2 }, roleless), /node IAM role of demo\/nodeGroups\/main, because the IMDS hop limit is 1/],
  ["addon-without-rights", "on Fargate", lendingBeside("kube-system"), lendingBeside("jobs"), /pods may run on demo\/fargateProfiles/],
  ["too-few-addresses", "of groups that scale from zero, only the largest counts", pools(1), pools(0), /need up to/],
  ["addon-without-rights", "but IRSA needs an annotation", patched({ ...roleless, ...ownRole }, byIrsa), { ...roleless, ...ownRole }, /has no IAM role/],
]);
