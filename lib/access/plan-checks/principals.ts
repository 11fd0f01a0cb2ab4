import { IAM_ROLES, IAM_USERS } from "../../aws/data-sources";
import { stackMayChangeNamed } from "../../aws/stack-contents";
import { accountIdOf, ClusterPart } from "../../cluster-base/checks";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { isKnown } from "../../core/text";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

interface PrincipalSubject extends ClusterPart {
  readonly option: string;
  /** An ARN, a token or `"sso:<permission set>"`. Only a literal ARN is checked. */
  readonly principal: string;
}

function parse(principal: string): { account: string; kind: string; name: string } | undefined {
  const [, account, kind, name] = /^arn:[\w-]+:iam::(\d+):(role|user)\/(?:.*\/)?(.*)$/.exec(principal) ?? [];
  return isKnown(principal) && account && kind && name ? { account, kind, name } : undefined;
}

export const PRINCIPAL_CHECKS = definePlanChecks<PrincipalSubject>([
  {
    id: "principal-missing",
    summary:
      "An admin or an access entry for an IAM role or user that the account does not have, or has under another path.",
    awsError: "The specified principalArn is invalid: invalid principal",
    when: "on-create",
    skip({ scope, principal }) {
      const { kind, name = "" } = parse(principal) ?? {};
      return stackMayChangeNamed(scope, kind === "role" ? /^aws_iam_role$/ : /^aws_iam_user$/, "name", name);
    },
    check(subject, aws) {
      const { option, principal } = subject;
      const parts = parse(principal);
      if (!parts) return undefined;
      // Only this account's principals can be listed, so another account's are left to EKS.
      const isInThisAccount = Expr.of(accountIdOf(subject)).is(parts.account);
      // IAM cannot filter by name, so one list serves every principal of the stack.
      const arns = tf.flatten(
        aws
          .onlyIf(isInThisAccount)
          .read(parts.kind === "role" ? IAM_ROLES : IAM_USERS, {})
          .pluck("arns"),
      );
      const exists = aws.local("principals", arns.map(tf.lower)).contains(principal.toLowerCase());
      const namesakes = arns.where((arn) => tf.endswith(tf.lower(arn), `/${parts.name.toLowerCase()}`));
      return failIf(isInThisAccount.and(exists.not()), {
        message: `${option} has ${principal}, which does not exist, so EKS would refuse it after the cluster is created.`,
        fix: `Use ${tf.try(namesakes.at(0), `the ARN of an IAM ${parts.kind} that exists`)}.`,
      });
    },
  },
]);

export const PERMISSION_SET_CHECKS = definePlanChecks<string>([
  {
    id: "permission-set-missing",
    summary: "An IAM Identity Center permission set that has no IAM role in the account.",
    when: "always",
    check: (permissionSet) =>
      failIf(Expr.reference<{ arns: string[] }>("self").get("arns").length().isNot(1), {
        message: `The permission set "${permissionSet}" has no IAM role in this account.`,
        fix: "Check its name, and that IAM Identity Center assigns it to the account.",
      }),
  },
]);
