import { Construct } from "constructs";
import { IAM_POLICY } from "../../aws/data-sources";
import { stackMayChangeNamed } from "../../aws/stack-contents";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { knownItems } from "../../core/text";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";

export const POLICY_CHECKS = definePlanChecks<{ readonly scope: Construct; readonly policyArns?: string[] }>([
  {
    id: "policy-unusable",
    summary: "An IAM policy to attach that does not exist, or that AWS reserves for a service-linked role.",
    awsError: "does not exist or is not attachable",
    when: "on-create",
    skip: ({ scope, policyArns }) =>
      knownItems(policyArns)
        .map((arn) => stackMayChangeNamed(scope, /^aws_iam_policy$/, "name", arn.slice(arn.lastIndexOf("/") + 1)))
        .find(Boolean),
    check({ policyArns }, aws) {
      const arns = knownItems(policyArns);
      if (arns.length === 0) return undefined;
      const found = aws.readEach(IAM_POLICY, Expr.of(arns), (arn) => ({ arn })).pluck("arn");
      return failIfAny(
        found.where((arn) => tf.strcontains(arn, ":aws:policy/aws-service-role/")),
        (reserved) => ({
          message: `IAM attaches the policy ${reserved} only to a service-linked role.`,
          fix: "Remove it from the role's policies.",
        }),
      );
    },
  },
]);
