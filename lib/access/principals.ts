import { Environment } from "../aws/environment";
import { text } from "../core/text";

export const CLUSTER_ADMIN_POLICY = "AmazonEKSClusterAdminPolicy";
export const SSO_PREFIX = "sso:";

/** The name of an access policy that is given by name or by ARN. */
export function accessPolicyName(nameOrArn: string): string {
  return nameOrArn.replace(/^arn:[\w-]+:eks::aws:cluster-access-policy\//, "");
}

export function accessPolicyArn(env: Environment, nameOrArn: string): string {
  return env.accessPolicy(text(accessPolicyName(nameOrArn)));
}
