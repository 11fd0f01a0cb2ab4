import { DataAwsIamRoles } from "@cdktf/provider-aws/lib/data-aws-iam-roles";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { childOf, idFor } from "../core/names";
import { expr, text } from "../core/text";

export const CLUSTER_ADMIN_POLICY = "AmazonEKSClusterAdminPolicy";
export const SSO_PREFIX = "sso:";

/** The name of an access policy that is given by name or by ARN. */
export function accessPolicyName(nameOrArn: string): string {
  return nameOrArn.replace(/^arn:[\w-]+:eks::aws:cluster-access-policy\//, "");
}

export function accessPolicyArn(env: Environment, nameOrArn: string): string {
  return env.accessPolicy(text(accessPolicyName(nameOrArn)));
}

/** The ARN, with its path, of the role that Identity Center made for a permission set. */
export function lookUpSsoRole(scope: Construct, env: Environment, permissionSet: string): string {
  const roles = childOf(scope, idFor(scope, `sso-${permissionSet}`), (id) => {
    const found = {
      condition: "${length(self.arns) == 1}",
      errorMessage: text(
        `The permission set "${permissionSet}" has no role in this account. Check its name, and that it is assigned to the account.`,
      ),
    };
    return new DataAwsIamRoles(scope, id, {
      provider: env.provider,
      pathPrefix: "/aws-reserved/sso.amazonaws.com/",
      nameRegex: text(`^AWSReservedSSO_${permissionSet.replace(/[+.]/g, "[$&]")}_[0-9a-f]+$`),
      lifecycle: { postcondition: [found] },
    });
  });
  return expr`one(${roles.arns})`;
}
