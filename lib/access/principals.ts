import { Environment } from "../aws/environment";
import { expr, isKnown, text } from "../core/text";

export const CLUSTER_ADMIN_POLICY = "AmazonEKSClusterAdminPolicy";
export const SSO_PREFIX = "sso:";

/** The name of an access policy that is given by name or by ARN. */
export function accessPolicyName(nameOrArn: string): string {
  return nameOrArn.replace(/^arn:[\w-]+:eks::aws:cluster-access-policy\//, "");
}

export function accessPolicyArn(env: Environment, nameOrArn: string): string {
  return env.accessPolicy(text(accessPolicyName(nameOrArn)));
}

const ROLE_ARN = "^(arn:[^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$";
const SESSION_ARN = "$1:sts::$2:assumed-role/$3/{{SessionName}}";

/** The Kubernetes username that EKS generates: a user's ARN, or the ARN of a role's session. */
export function defaultUsername(arn: string): string {
  return isKnown(arn)
    ? text(arn.replace(new RegExp(ROLE_ARN), SESSION_ARN))
    : expr`replace(${arn}, ${`/${ROLE_ARN}/`}, ${SESSION_ARN})`;
}
