import { NodeRoleRecord } from "../cluster-base/inventory";
import { expr, isKnown } from "../core/text";
import { AwsAuthMapping, AwsAuthOptions } from "./options";

const NODE_GROUPS = ["system:bootstrappers", "system:nodes"];
const EC2_USERNAME = "system:node:{{EC2PrivateDNSName}}";

const NODE_ROWS: Record<NodeRoleRecord["type"], Omit<AwsAuthMapping, "arn">> = {
  EC2_LINUX: { username: EC2_USERNAME, groups: NODE_GROUPS },
  EC2_WINDOWS: { username: EC2_USERNAME, groups: [...NODE_GROUPS, "eks:kube-proxy-windows"] },
  FARGATE_LINUX: { username: "system:node:{{SessionName}}", groups: [...NODE_GROUPS, "system:node-proxier"] },
};

/** The authenticator compares roles without their paths. */
export function withoutPath(roleArn: string): string {
  return isKnown(roleArn)
    ? roleArn.replace(/:role\/.*\//, ":role/")
    : expr`replace(${roleArn}, "/:role/.*//", ":role/")`;
}

export function nodeRows(nodeRoles: NodeRoleRecord[]): AwsAuthMapping[] {
  // A role that serves both systems takes the Windows row, which holds the other.
  const windowsArns = new Set(nodeRoles.filter(({ type }) => type === "EC2_WINDOWS").map(({ arn }) => arn));
  return [...nodeRoles]
    .sort((a, b) => (a.owner.node.path < b.owner.node.path ? -1 : 1))
    .map(({ arn, type }) => ({ arn, ...NODE_ROWS[windowsArns.has(arn) ? "EC2_WINDOWS" : type] }));
}

/**
 * The ConfigMap's data. Terraform writes the YAML, so that no value can change its structure.
 * @param admins ARNs of roles and users, which only Terraform may be able to tell apart
 */
export function awsAuthData(
  options: AwsAuthOptions,
  nodeRoles: NodeRoleRecord[],
  admins: string[],
): Record<string, string> {
  const roles = [...nodeRows(nodeRoles), ...(options.roles ?? [])].map(({ arn, ...row }) => ({
    rolearn: withoutPath(arn),
    ...row,
  }));
  const users = (options.users ?? []).map(({ arn, ...row }) => ({ userarn: arn, ...row }));
  const adminRoles = expr`[for arn in ${admins} : {rolearn = replace(arn, "/:role/.*//", ":role/"), username = "admin:{{SessionName}}", groups = ["system:masters"]} if strcontains(arn, ":role/")]`;
  const adminUsers = expr`[for arn in ${admins} : {userarn = arn, username = arn, groups = ["system:masters"]} if !strcontains(arn, ":role/")]`;
  const encode = (rows: object[], adminRows: string): string =>
    admins.length > 0 ? expr`yamlencode(distinct(concat(${rows}, ${adminRows})))` : expr`yamlencode(distinct(${rows}))`;
  return {
    mapRoles: encode(roles, adminRoles),
    mapUsers: encode(users, adminUsers),
    mapAccounts: expr`yamlencode(${options.accounts ?? []})`,
  };
}
