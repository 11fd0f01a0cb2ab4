import { IAM_ROLE } from "../../aws/data-sources";
import { roleNameOf } from "../../aws/role";
import { accountIdOf } from "../../cluster-base/checks";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { isKnown } from "../../core/text";
import { definePlanChecks, failIf, Failure } from "../../preflight/plan-check";
import { declaredRole, isInThisAccount, RoleSubject, ServicePrincipal, stackMayChangeRole } from "../existing-role";
import { OTHER_ACCOUNT } from "../rules/arns";

const UNUSABLE = {
  id: "role-unusable",
  summary:
    "An existing IAM role that cannot be found, or whose trust policy does not allow the service that must assume it.",
  awsError: "were not found in the trust relationships",
};

export const ROLE_CHECKS = definePlanChecks<RoleSubject>([
  {
    ...OTHER_ACCOUNT,
    when: "always",
    check: (role) =>
      failIf(isInThisAccount(role).not(), {
        message: `${role.option} is ${role.arn}, but the stack is being deployed to the account ${accountIdOf(role)}. AWS cannot pass a role across accounts.`,
        fix: "Use an IAM role of that account.",
      }),
  },
  {
    ...UNUSABLE,
    when: "on-create",
    applies: (role) => !declaredRole(role),
    skip: stackMayChangeRole,
    check(role, aws) {
      const { arn, principal } = role;
      if (!principal) return undefined;
      const found = (isKnown(arn) ? aws.onlyIf(isInThisAccount(role)) : aws).read(IAM_ROLE, { name: roleNameOf(arn) });
      return unlessTrusted(found.pluck("assume_role_policy"), principal, `${role.option} is ${arn}`);
    },
  },
  {
    // The trust policy of a role in the same stack is known at plan, though its ARN is not.
    ...UNUSABLE,
    when: "always",
    applies: (role) => declaredRole(role) !== undefined,
    check(role) {
      if (!role.principal || isKnown(role.arn)) return undefined;
      const policy = Expr.atSynth(() => declaredRole(role)?.getStringAttribute("assume_role_policy") ?? "");
      return unlessTrusted(Expr.of([policy]), role.principal, `${role.option} is a role of this stack`);
    },
  },
]);

// A search of the text passes whatever might work. Only IAM can evaluate the policy's conditions.
function unlessTrusted(policies: Expr<string[]>, { service, tagsSession }: ServicePrincipal, given: string): Failure {
  const trusts = (policy: Expr<string>): Expr<boolean> => {
    const namesService = tf.strcontains(policy, `"${service}.`);
    return tagsSession ? namesService.and(tf.matches('(?i)"sts:tagsession"|[*]"', policy)) : namesService;
  };
  return failIf(
    policies.some((policy) => trusts(policy).not()),
    {
      message: `${given}, whose trust policy does not let ${service}.amazonaws.com assume it.`,
      fix: `In the trust policy, allow that service principal to call sts:AssumeRole${tagsSession ? " and sts:TagSession" : ""}.`,
    },
  );
}
