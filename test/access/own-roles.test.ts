import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamRolePolicy } from "@cdktf/provider-aws/lib/iam-role-policy";
import { IamRolePolicyAttachment } from "@cdktf/provider-aws/lib/iam-role-policy-attachment";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { Fn, TerraformHclModule, TerraformStack } from "cdktf";
import { Addon, ExistingCluster, FargateProfile, ManagedNodeGroup } from "cdktf-eks";
import { testRules } from "../support/rules";
import { group, LINUX, roleArn, stackOf } from "../support/synth";

const managed = (name) => `arn:aws:iam::aws:policy/${name}`;
const [WORKER, PULL, CNI] = ["AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryReadOnly", "AmazonEKS_CNI_Policy"];

const nodesWith =
  (policies, { patch = {}, more = (_stack, _role) => _role } = {}) =>
  (app) => {
    const stack = stackOf(patch)(app);
    const role = new IamRole(stack, "own", { assumeRolePolicy: "{}" });
    for (const name of policies)
      new IamRolePolicyAttachment(stack, name, { role: role.name, policyArn: managed(name) });
    more(stack, role);
    new ManagedNodeGroup(stack, "more", { ...LINUX, cluster: stack.cluster, roleArn: role.arn });
  };
const onExisting = (policies) => (app) => {
  const stack = new TerraformStack(app, "demo");
  new AwsProvider(stack, "aws", { region: "eu-west-1" });
  const { arn } = new IamRole(stack, "own", { assumeRolePolicy: "{}", managedPolicyArns: policies.map(managed) });
  const cluster = new ExistingCluster(stack, "cluster", { name: "demo", version: "1.35" });
  new ManagedNodeGroup(stack, "more", { ...LINUX, cluster, subnetIds: ["subnet-0a"], roleArn: arn });
};
const imported = { more: (_stack, role) => role.importFrom("nodes") };
const moved = {
  more: (stack, { name }) =>
    new IamRolePolicyAttachment(stack, "old", { role: name, policyArn: managed(PULL) }).moveToId(
      "aws_iam_role_policy_attachment.new",
    ),
};
const cniOnNodes = { patch: { addons: { "vpc-cni": { createRole: false } } } };
const inline = { more: (stack, { id }) => new IamRolePolicy(stack, "inline", { role: id, policy: "{}" }) };
const byName = {
  more: (stack) => new IamRolePolicyAttachment(stack, "named", { role: "own", policyArn: managed(PULL) }),
};
const byModule = { more: (stack) => new TerraformHclModule(stack, "module", { source: "acme/policies/aws" }) };
const fargateWith = (policy) => (app) => {
  const stack = stackOf()(app);
  const { arn } = new IamRole(stack, "own", { assumeRolePolicy: "{}", managedPolicyArns: [managed(policy)] });
  new FargateProfile(stack, "jobs", { cluster: stack.cluster, selectors: [{ namespace: "jobs" }], roleArn: arn });
};

const ACCOUNT = "system:serviceaccount:kube-system:ebs-csi-controller-sa";
const trusting = (statement) => (app) => {
  const stack = stackOf()(app);
  const { cluster } = stack;
  const role = new IamRole(stack, "own", {
    assumeRolePolicy: JSON.stringify({ Statement: [statement(cluster)] }),
    managedPolicyArns: [managed("service-role/AmazonEBSCSIDriverPolicy")],
  });
  new Addon(stack, "aws-ebs-csi-driver", { cluster, via: "irsa", roleArn: role.arn });
};
const admitting =
  (subject, issuer = (url) => Fn.trimprefix(url, "https://")) =>
  (cluster) => ({
    Action: "sts:AssumeRoleWithWebIdentity",
    Principal: { Federated: cluster.oidcProviderArn },
    Condition: { StringLike: { [`${issuer(cluster.oidcIssuerUrl)}:sub`]: subject } },
  });
const inRegion = (region) => () => ({
  Action: "sts:AssumeRoleWithWebIdentity",
  Principal: { Federated: `arn:aws:iam::111122223333:oidc-provider/oidc.eks.${region}.amazonaws.com/id/A` },
});
const byArn = (cluster) => admitting(ACCOUNT, () => cluster.oidcProviderArn)(cluster);
const good = trusting(admitting(ACCOUNT));
const mapping = (username, authenticationMode = "CONFIG_MAP") =>
  group(
    { roleArn: roleArn("nodes") },
    {
      cluster: { authenticationMode },
      awsAuth: { roles: [{ arn: roleArn("nodes"), username, groups: ["system:nodes"] }] },
    },
  );

// prettier-ignore
testRules([
  ["role-lacks-policy", "the registry", nodesWith([WORKER]), nodesWith([WORKER, PULL]), /ecr:GetAuthorizationToken.*PullOnly/],
  ["role-lacks-policy", "the node's", nodesWith([PULL, CNI]), nodesWith([PULL, "PowerUserAccess"]), /AssumeRoleForPodIdentity/],
  ["role-lacks-policy", "the CNI's", nodesWith([WORKER, PULL], cniOnNodes), nodesWith([WORKER, PULL, CNI], cniOnNodes), /AmazonEKS_CNI_Policy/],
  ["role-lacks-policy", "unless a policy is inline", nodesWith([]), nodesWith([], inline), /never join/],
  ["role-lacks-policy", "or attached by a name", nodesWith([WORKER]), nodesWith([WORKER], byName), /demo\/own/],
  ["role-lacks-policy", "or by a module", nodesWith([WORKER]), nodesWith([WORKER], byModule), /demo\/own/],
  ["role-lacks-policy", "Fargate's", fargateWith(WORKER), fargateWith("AmazonEKSFargatePodExecutionRolePolicy"), /FargatePod/],
  ["irsa-trust", "a service's trust", trusting(() => ({ Action: "sts:AssumeRole", Principal: { Service: "ec2.amazonaws.com" } })), good, /WebIdentity/],
  ["irsa-trust", "the issuer's URL", trusting(admitting(ACCOUNT, (url) => url)), good, /trimprefix/],
  ["irsa-trust", "another account", trusting(admitting("system:serviceaccount:default:ebs")), trusting(admitting("system:serviceaccount:kube-system:ebs-*")), /Allow "system:serviceaccount:kube-system:ebs-csi-controller-sa"/],
  ["aws-auth-hides-node-row", "a user name", mapping("test"), mapping("system:node:{{SessionName}}"), /nodes would lose access/],
  ["aws-auth-hides-node-row", "unless an entry wins", mapping("test"), mapping("test", "API_AND_CONFIG_MAP"), /"test"/],
  ["role-lacks-policy", "not the CNI's, on an existing cluster", onExisting([WORKER]), onExisting([WORKER, PULL]), /PullOnly/],
  ["role-lacks-policy", "unless it is imported", nodesWith([]), nodesWith([], imported), /never join/],
  ["role-lacks-policy", "or an attachment has moved", nodesWith([WORKER]), nodesWith([WORKER], moved), /PullOnly/],
  ["irsa-trust", "the provider's ARN", trusting(byArn), good, /trimprefix/],
  ["irsa-trust", "another region", trusting(inRegion("us-east-1")), trusting(inRegion("eu-west-1")), /us-east-1/],
]);
