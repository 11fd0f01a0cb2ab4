import type { DataAwsIamPolicyConfig } from "@cdktf/provider-aws/lib/data-aws-iam-policy";
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { inspect } from "../../cluster-base/inspection";
import { addPreconditions } from "../../core/terraform-data";
import { expr, knownItems } from "../../core/text";
import { none } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";
import { roleCheckOf } from "./roles";

const UNUSABLE = errorRule(
  "policy-unusable",
  "A policy to attach that does not exist, or that AWS keeps for a service-linked role.",
  "does not exist or is not attachable",
);

export const POLICY_PLAN_CHECKS = [UNUSABLE];

/** Looks up the policies that the user names for a role of a new cluster. */
export function checkPolicies(scope: Construct, cluster: ClusterBase, policyArns: string[] | undefined): void {
  const arns = knownItems(policyArns);
  if (arns.length === 0) return;
  const conditions = inspect<DataAwsIamPolicyConfig>(scope, cluster, {
    rule: UNUSABLE,
    subject: "policyArns",
    type: "aws_iam_policy",
    times: arns.length,
    config: { arn: expr`${arns}[count.index]` },
    madeBy: /^aws_iam_policy$/,
    judge: (policies) =>
      none(
        expr`[for policy in ${policies} : policy.arn if strcontains(policy.arn, ":aws:policy/aws-service-role/")]`,
        (reserved) => `IAM attaches ${reserved} only to a service-linked role. Remove it from the role's policies.`,
      ),
  });
  if (conditions.length > 0) addPreconditions(roleCheckOf(scope), ...conditions);
}
