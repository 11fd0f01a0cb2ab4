import { DataAwsIamRoles } from "@cdktf/provider-aws/lib/data-aws-iam-roles";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { childOf, idFor } from "../core/names";
import { expr, text } from "../core/text";
import { attachPermissionSetChecks } from "./checks";

/** The ARN, with its path, of the IAM role that IAM Identity Center created for a permission set. */
export function ssoRoleArn(scope: Construct, env: Environment, permissionSet: string): string {
  const roles = childOf(scope, idFor(scope, `sso-${permissionSet}`), (id) => {
    const found = new DataAwsIamRoles(scope, id, {
      provider: env.provider,
      pathPrefix: "/aws-reserved/sso.amazonaws.com/",
      nameRegex: text(`^AWSReservedSSO_${permissionSet.replace(/[+.]/g, "[$&]")}_[0-9a-f]+$`),
    });
    attachPermissionSetChecks(scope, found, permissionSet);
    return found;
  });
  return expr`one(${roles.arns})`;
}
