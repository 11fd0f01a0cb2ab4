import { NodeRoleRecord } from "../cluster-base/inventory";
import { expr, isKnown } from "../core/text";
import { AwsAuthMapping, AwsAuthOptions } from "./options";

const NODE_RBAC_GROUPS = ["system:bootstrappers", "system:nodes"];
const EC2_USERNAME = "system:node:{{EC2PrivateDNSName}}";

const NODE_MAPPINGS: Record<NodeRoleRecord["type"], Omit<AwsAuthMapping, "arn">> = {
  EC2_LINUX: { username: EC2_USERNAME, groups: NODE_RBAC_GROUPS },
  EC2_WINDOWS: { username: EC2_USERNAME, groups: [...NODE_RBAC_GROUPS, "eks:kube-proxy-windows"] },
  FARGATE_LINUX: { username: "system:node:{{SessionName}}", groups: [...NODE_RBAC_GROUPS, "system:node-proxier"] },
};

/** Removes the IAM path from a role ARN, because the AWS IAM Authenticator compares role ARNs without it. */
export function withoutPath(roleArn: string): string {
  return isKnown(roleArn)
    ? roleArn.replace(/:role\/.*\//, ":role/")
    : expr`replace(${roleArn}, "/:role/.*//", ":role/")`;
}

export function nodeMappings(nodeRoles: NodeRoleRecord[]): AwsAuthMapping[] {
  // A role that both Linux and Windows nodes use gets the Windows mapping, which includes the Linux groups.
  const windowsArns = new Set(nodeRoles.filter(({ type }) => type === "EC2_WINDOWS").map(({ arn }) => arn));
  return [...nodeRoles]
    .sort((a, b) => (a.owner.node.path < b.owner.node.path ? -1 : 1))
    .map(({ arn, type }) => ({ arn, ...NODE_MAPPINGS[windowsArns.has(arn) ? "EC2_WINDOWS" : type] }));
}

/**
 * The data of the aws-auth ConfigMap. Terraform's yamlencode writes the YAML, so no value can change its structure.
 * @param admins the ARNs of IAM roles and users. They may be tokens, so Terraform sorts them into roles and users.
 */
export function awsAuthData(
  options: AwsAuthOptions,
  nodeRoles: NodeRoleRecord[],
  admins: string[],
): Record<string, string> {
  const roles = [...nodeMappings(nodeRoles), ...(options.roles ?? [])].map(({ arn, ...mapping }) => ({
    rolearn: withoutPath(arn),
    ...mapping,
  }));
  const users = (options.users ?? []).map(({ arn, ...mapping }) => ({ userarn: arn, ...mapping }));
  const adminRoles = expr`[for arn in ${admins} : {rolearn = replace(arn, "/:role/.*//", ":role/"), username = "admin:{{SessionName}}", groups = ["system:masters"]} if strcontains(arn, ":role/")]`;
  const adminUsers = expr`[for arn in ${admins} : {userarn = arn, username = arn, groups = ["system:masters"]} if !strcontains(arn, ":role/")]`;
  const encode = (mappings: object[], adminMappings: string): string =>
    admins.length > 0
      ? expr`yamlencode(distinct(concat(${mappings}, ${adminMappings})))`
      : expr`yamlencode(distinct(${mappings}))`;
  return {
    mapRoles: encode(roles, adminRoles),
    mapUsers: encode(users, adminUsers),
    mapAccounts: expr`yamlencode(${options.accounts ?? []})`,
  };
}
