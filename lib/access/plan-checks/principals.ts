import type { DataAwsIamRolesConfig } from "@cdktf/provider-aws/lib/data-aws-iam-roles";
import { Construct } from "constructs";
import { Environment } from "../../aws/environment";
import { roleNameOf } from "../../aws/role";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { inspect } from "../../cluster-base/inspection";
import { idFor } from "../../core/names";
import { Condition } from "../../core/terraform-data";
import { expr, isKnown, text } from "../../core/text";
import { errorRule } from "../../preflight/rule";

const MISSING = errorRule(
  "principal-missing",
  "An admin or an access entry for a role or user that the account does not have, or has under another path.",
  "The specified principalArn is invalid: invalid principal",
);

export const PRINCIPAL_PLAN_CHECKS = [MISSING];

/** Only this account's principals can be listed, so another account's are left to EKS. */
export function principalConditions(scope: Construct, cluster: ClusterBase, option: string, arn: string): Condition[] {
  const [, account, kind] = (isKnown(arn) && /^arn:[\w-]+:iam::(\d+):(role|user)\//.exec(arn)) || [];
  if (!kind) return [];
  const name = roleNameOf(arn);
  return inspect<DataAwsIamRolesConfig>(scope, cluster, {
    rule: MISSING,
    subject: idFor(scope, arn),
    type: `aws_iam_${kind}s`,
    config: { nameRegex: text(`(?i)^${name.replace(/[+.]/g, "[$&]")}$`) },
    madeBy: /^aws_iam_(role|user)$/,
    onlyIf: expr`${Environment.of(scope, cluster._settings.env.provider).accountId} == ${account}`,
    judge: (lists) => ({
      condition: expr`alltrue([for list in ${lists} : contains([for arn in list.arns : lower(arn)], ${arn.toLowerCase()})])`,
      errorMessage: `${option} has ${arn}, which does not exist; EKS would refuse it once the cluster is made. Use ${expr`try(one(${lists}[0].arns[*]), null) == null ? "the ARN of one that does" : one(${lists}[0].arns[*])`}.`,
    }),
  });
}
