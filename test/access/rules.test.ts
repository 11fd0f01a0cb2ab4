import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack } from "cdktf";
import { Addon, AwsAuth, Cluster, ExistingCluster, ManagedNodeGroup } from "cdktf-eks";
import { testRules } from "../support/rules";
import { ADMIN, BASE, group, LINUX, roleArn, stackOf } from "../support/synth";

const VIEW = { name: "AmazonEKSViewPolicy" };
const DEV = { principalArn: roleArn("dev"), policies: [VIEW] };
const entry = (options, more = {}) => ({ accessEntries: { dev: { ...DEV, ...options } }, ...more });
const mapping = (arn, username = "a") => ({ arn, username, groups: ["a"] });
const mappings = (...roles) => ({ awsAuth: { roles } });
const pod = (options, more = {}) => ({
  workloadRoles: { app: { namespace: "default", serviceAccount: "app", ...options } },
  ...more,
});
const irsa = (options, more?) => pod({ via: "irsa", ...options }, more);
const mode = (authenticationMode) => ({ cluster: { authenticationMode } });
const admin = (arn) => ({ cluster: { admins: [arn] } });
const key = (region) => ({ cluster: { kmsKeyArn: `arn:aws:kms:${region}:111122223333:key/1234abcd` } });
const policies = (...names) => group({ policyArns: names.map((name) => `arn:aws:iam::aws:policy/${name}`) });
const numbered = (count) => Array.from({ length: count }, (_, index) => `Policy${index}`);
const statement = (resources) => group({ statements: [{ actions: ["s3:GetObject"], resources }] });
const sharing = (options, kind = "nodeGroups") => ({
  nodeGroups: { main: { roleArn: roleArn("a") } },
  ...(kind === "nodeGroups"
    ? { nodeGroups: { main: { roleArn: roleArn("a") }, b: { ...LINUX, ...options } } }
    : { [kind]: { b: { ...LINUX, ...options } } }),
});
const FARGATE = { fargateProfiles: { a: { selectors: [{ namespace: "default" }] } } };
const NO_AGENT = { "eks-pod-identity-agent": { enabled: false } };
const privateApi = (endpoint) => ({ cluster: { endpoint: { publicAccess: false, ...endpoint } }, awsAuth: {} });

function stackIn(app, region) {
  const stack = new TerraformStack(app, "other");
  new AwsProvider(stack, "aws", { region });
  return stack;
}
const groupIn = (region) => (app) =>
  new ManagedNodeGroup(stackIn(app, region), "more", { cluster: stackOf()(app).cluster, ...LINUX });
const existingAuth = (acknowledge) => (app) => {
  const stack = stackIn(app, "eu-west-1");
  new AwsAuth(stack, "auth", {
    cluster: new ExistingCluster(stack, "cluster", { name: "a" }),
    adopt: true,
    acknowledge,
  });
};
const existingAddons = (addons) => (app) => {
  const stack = stackIn(app, "eu-west-1");
  const cluster = new ExistingCluster(stack, "cluster", { name: "a" });
  for (const [name, options] of Object.entries<any>(addons)) new Addon(stack, name, { cluster, ...options });
};
const secondCluster = (name) => (app) => {
  const stack = stackOf()(app);
  new Cluster(stack, "second", { ...BASE.cluster, name, network: stack.network, autoMode: {} });
};

testRules([
  ["entry-under-config-map", "an entry", entry({}, mode("CONFIG_MAP")), entry({}, mode("API")), /CONFIG_MAP/],
  [
    "entry-reserved-name",
    "system:masters",
    entry({ groups: ["system:masters"] }),
    entry({ groups: ["system-admins"] }),
    /system:masters.*AmazonEKSClusterAdminPolicy/,
  ],
  [
    "entry-reserved-name",
    "a bare session name",
    entry({ username: "{{SessionName}}" }),
    entry({ username: "dev:{{SessionName}}" }),
    /colon/,
  ],
  [
    "not-an-access-policy",
    "an IAM policy",
    entry({ policies: [{ name: "arn:aws:iam::aws:policy/AmazonEKSClusterPolicy" }] }),
    entry({ policies: [{ name: "arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy" }] }),
    /AmazonEKSClusterPolicy/,
  ],
  [
    "unknown-access-policy",
    "a misspelling",
    entry({ policies: [{ name: "AmazonEKSViewerPolicy" }] }),
    entry({ policies: [{ name: "AmazonEKSArgoCDClusterPolicy" }] }),
    /Did you mean AmazonEKSViewPolicy/,
  ],
  ["access-policy-scope", "twice", entry({ policies: [VIEW, { ...VIEW, namespaces: ["a"] }] }), entry({}), /twice/],
  [
    "access-policy-scope",
    "no namespace",
    entry({ policies: [{ ...VIEW, namespaces: [] }] }),
    entry({ policies: [{ ...VIEW, namespaces: ["dev-*"] }] }),
    /matches no namespace/,
  ],
  [
    "entry-grants-nothing",
    "bare",
    entry({ policies: [] }),
    entry({ policies: [], groups: ["a"] }),
    /no Kubernetes permissions/,
  ],
  [
    "duplicate-principal",
    "two entries",
    { accessEntries: { a: DEV, b: DEV } },
    entry({}),
    /role\/dev.*accessEntries\/a/,
  ],
  [
    "duplicate-principal",
    "an admin",
    entry({ principalArn: ADMIN }),
    { cluster: { admins: [ADMIN, ADMIN] } },
    /admins of demo\/cluster/,
  ],
  [
    "duplicate-principal",
    "a node role",
    entry({}, group({ roleArn: DEV.principalArn })),
    entry({}, group({ roleArn: roleArn("nodes") })),
    /node IAM role/,
  ],
  [
    "unusable-principal",
    "Identity Center's, with no path",
    admin(roleArn("AWSReservedSSO_Admin_01ab")),
    admin(roleArn("aws-reserved/sso.amazonaws.com/AWSReservedSSO_Admin_01ab")),
    /"sso:Admin"/,
  ],
  [
    "unusable-principal",
    "service-linked",
    entry({ principalArn: roleArn("aws-service-role/a/b") }),
    entry({ principalArn: roleArn("service-role/b") }),
    /service-linked/,
  ],
  [
    "unusable-principal",
    "service-linked, with no path",
    entry({ principalArn: roleArn("AWSServiceRoleForAmazonEMRContainers") }),
    mappings(mapping(roleArn("AWSServiceRoleForAmazonEMRContainers"))),
    /service-linked/,
  ],
  [
    "entry-overrides-row",
    "both",
    entry({}, mappings(mapping(DEV.principalArn))),
    entry({}, mappings(mapping(roleArn("other")))),
    /ignores its aws-auth mapping/,
  ],
  [
    "cluster-role-on-nodes",
    "the same",
    group({ roleArn: roleArn("a") }, { cluster: { roleArn: roleArn("a") } }),
    group({ roleArn: roleArn("a") }, { cluster: { roleArn: roleArn("b") } }),
    /also the cluster IAM role/,
  ],
  [
    "shared-node-role",
    "with Windows",
    sharing({ os: "windows", roleArn: roleArn("a") }),
    sharing({ roleArn: roleArn("a") }),
    /Windows/,
  ],
  [
    "shared-node-role",
    "with a self-managed group",
    sharing({ roleArn: roleArn("a") }, "selfManagedNodeGroups"),
    sharing({}, "selfManagedNodeGroups"),
    /last managed node group/,
  ],
  ["aws-auth-under-api", "API", { ...mode("API"), awsAuth: {} }, { awsAuth: {} }, /authenticationMode is "API"/],
  [
    "aws-auth-on-existing",
    "until acknowledged",
    existingAuth([]),
    existingAuth(["aws-auth-on-existing"]),
    /lose their access/,
  ],
  [
    "aws-auth-row",
    "a user among the roles",
    mappings(mapping("arn:aws:iam::111122223333:user/a")),
    mappings(mapping(roleArn("a"))),
    /never match an IAM principal/,
  ],
  [
    "aws-auth-node-row",
    "a node role of the user's, with no groups",
    mappings({ ...mapping(roleArn("a"), "system:node:{{EC2PrivateDNSName}}"), groups: [] }),
    mappings({ ...mapping(roleArn("a"), "system:node:{{EC2PrivateDNSName}}"), groups: ["system:nodes"] }),
    /could not join/,
  ],
  [
    "aws-auth-duplicate",
    "with and without its path",
    mappings(mapping(roleArn("a")), mapping(roleArn("path/a"), "b")),
    mappings(mapping(roleArn("a")), mapping(roleArn("b"))),
    /two different aws-auth mappings/,
  ],
  [
    "no-kubernetes-provider",
    "aws-auth",
    { cluster: { kubernetesAuth: "none" }, awsAuth: {} },
    { cluster: { kubernetesAuth: "none" } },
    /kubernetesAuth/,
  ],
  [
    "private-api-unreachable",
    "no source",
    privateApi({}),
    privateApi({ privateCidrs: ["10.8.0.0/16"] }),
    /privateCidrs/,
  ],
  ["duplicate-cluster", "one name", secondCluster("demo"), secondCluster("other"), /"demo"/],
  [
    "service-account-name",
    "an underscore",
    pod({ serviceAccount: "my_api" }),
    pod({ serviceAccount: "my.api" }),
    /my_api/,
  ],
  ["service-account-name", "a wildcard", pod({ serviceAccount: "*" }), irsa({ serviceAccount: "*" }), /irsa/],
  [
    "duplicate-service-account",
    "the CNI's",
    pod({ namespace: "kube-system", serviceAccount: "aws-node" }),
    pod({}),
    /vpc-cni/,
  ],
  ["pod-identity-on-fargate", "selected", pod({}, FARGATE), irsa({}, FARGATE), /irsa/],
  [
    "no-pod-identity-agent",
    "the CNI",
    { addons: NO_AGENT },
    { addons: { ...NO_AGENT, "vpc-cni": { via: "irsa" } } },
    /disabled/,
  ],
  [
    "pod-identity-agent-unseen",
    "unless declared",
    existingAddons({ "vpc-cni": {} }),
    existingAddons({ "vpc-cni": {}, "eks-pod-identity-agent": {} }),
    /vpc-cni gets its IAM role through EKS Pod Identity/,
  ],
  [
    "pod-identity-agent-unseen",
    "unless by IRSA",
    existingAddons({ "vpc-cni": {} }),
    existingAddons({ "vpc-cni": { via: "irsa" } }),
    /acknowledge/,
  ],
  ["irsa-without-provider", "none", irsa({}, { cluster: { oidcProvider: false } }), irsa({}), /oidcProvider/],
  [
    "wildcard-service-account",
    "created",
    irsa({ serviceAccount: "a-*", createServiceAccount: true }),
    irsa({ createServiceAccount: true }),
    /pattern/,
  ],
  [
    "namespace-may-not-exist",
    "the user's own",
    pod({ namespace: "shop", createServiceAccount: true }),
    pod({ namespace: "shop" }),
    /"shop"/,
  ],
  [
    "other-partition",
    "in China",
    { region: "cn-north-1" },
    { region: "cn-north-1", ...admin(ADMIN.replace("aws", "aws-cn")) },
    /arn:aws-cn:/,
  ],
  [
    "other-account",
    "a node role",
    group({ roleArn: roleArn("a") }, { accountId: "444455556666" }),
    group({ roleArn: roleArn("a") }, { accountId: "111122223333" }),
    /444455556666/,
  ],
  ["key-in-other-region", "secrets", key("us-east-1"), key("eu-west-1"), /us-east-1/],
  [
    "rights-on-own-role",
    "policies",
    group({ roleArn: roleArn("a"), policyArns: ["arn:aws:iam::aws:policy/A"] }),
    policies("A"),
    /policyArns cannot be used with roleArn/,
  ],
  [
    "service-linked-role",
    "EKS's own as the cluster's",
    { cluster: { roleArn: roleArn("aws-service-role/eks.amazonaws.com/AWSServiceRoleForAmazonEKS") } },
    { cluster: { roleArn: roleArn("service-role/eks") } },
    /its own use/,
  ],
  [
    "policy-path",
    "the EBS driver's",
    policies("AmazonEBSCSIDriverPolicy"),
    policies("service-role/AmazonEBSCSIDriverPolicy"),
    /service-role\//,
  ],
  ["invalid-statement", "no resource", statement([]), statement(["*"]), /resources is empty/],
  [
    "invalid-statement",
    "too long",
    statement(numbered(600).map((name) => `arn:aws:s3:::${name}`)),
    statement(numbered(300).map((name) => `arn:aws:s3:::${name}`)),
    /10240/,
  ],
  ["policy-quota", "nine more", policies(...numbered(9)), policies(...numbered(8)), /9 policies/],
  ["provider-mismatch", "another region", groupIn("us-east-1"), groupIn("eu-west-1"), /default AwsProvider/],
]);

const nodeMapping = (...groups) =>
  group(
    { roleArn: roleArn("a") },
    mappings({ arn: roleArn("a"), username: "system:node:{{EC2PrivateDNSName}}", groups }),
  );

// prettier-ignore
testRules([
  ["aws-auth-duplicate", "a node role's mapping, unless it is the library's", nodeMapping("system:nodes"), nodeMapping("system:bootstrappers", "system:nodes"), /two different aws-auth mappings/],
]);
