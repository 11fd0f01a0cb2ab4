// IAM's policy simulator says whether an existing role has the permissions for its job.
import { IAM_POLICY_SIMULATION } from "../../aws/data-sources";
import { Environment } from "../../aws/environment";
import { roleNameOf } from "../../aws/role";
import { ANY_NAME, stackMayChangeNamed } from "../../aws/stack-contents";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { Permission } from "../../facts/permissions";
import { DataSources } from "../../preflight/data-sources";
import { definePlanChecks, failIf, Failure, unlessKnownAtPlan } from "../../preflight/plan-check";
import { isInThisAccount, NeededPermission, RoleSubject, stackMayChangeRole } from "../existing-role";
import { attachedPoliciesOf, LACKS_PERMISSIONS } from "../rules/attached-policies";

interface PermissionSubject extends RoleSubject {
  readonly permission: NeededPermission;
}

const ALLOW_ALL = JSON.stringify({
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Action: "*", Resource: "*" }],
});

/** Condition keys that cannot bear on the actions of `PERMISSIONS`. Tags cannot where an action has no resource. */
const OTHER_SERVICES_KEYS = "^(iam|kms|elasticloadbalancing|elasticfilesystem):";
const TAG_KEYS = "^(ec2:CreateAction|(ec2|aws):(ResourceTag/|RequestTag/|TagKeys))";

export const PERMISSION_CHECKS = definePlanChecks<PermissionSubject>([
  {
    ...LACKS_PERMISSIONS,
    when: "on-create",
    applies: (role) => role.permission.applies?.() !== false && !attachedPoliciesOf(role),
    skip: (role) =>
      unlessKnownAtPlan(role.scope, `the ARN in ${role.option}`, role.arn) ??
      stackMayChangeRole(role) ??
      stackMayChangeNamed(role.scope, /^aws_iam_role_polic/, "role", roleNameOf(role.arn)) ??
      stackMayChangeNamed(role.scope, /^aws_iam_role_polic/, "role_name", roleNameOf(role.arn)) ??
      stackMayChangeNamed(role.scope, /^aws_iam_policy(_attachment)?$/, "name", ANY_NAME),
    check: simulate,
  },
]);

/**
 * The simulator denies whatever it cannot evaluate, so a denial counts only with these precautions. The role's
 * permissions boundary is set aside. A second run adds a policy that allows everything, and must pass: a service control
 * policy with a condition fails it. Where there is a resource, a third run leaves it out, because only then does IAM
 * name the missing condition keys.
 */
function simulate(role: PermissionSubject, aws: DataSources): Failure {
  const { action, on, policy, harm } = role.permission;
  const denial = on ? ["denied", "allowed", "denied"] : ["denied", "allowed"];
  const arns = Expr.of(denial.map(() => role.arn));
  const runs = aws.onlyIf(isInThisAccount(role)).readEach(IAM_POLICY_SIMULATION, arns, (policySourceArn, run) => ({
    policySourceArn,
    actionNames: [action],
    resourceArns: on && run.isLessThan(2).choose([resourceArn(role, on)], []),
    additionalPoliciesJson: run.is(1).choose([ALLOW_ALL], []),
    permissionsBoundaryPoliciesJson: [ALLOW_ALL],
  }));
  const harmless = `(?i)${OTHER_SERVICES_KEYS}${on ? "" : `|${TAG_KEYS}`}`;
  const verdicts = runs.map((run) => {
    const missingKeys = tf.flatten(run.get("results").pluck("missing_context_keys"));
    const isUnsure = missingKeys.some((key) => tf.matches(harmless, key).not());
    return run.get("all_allowed").choose<string>("allowed", isUnsure.choose<string>("unsure", "denied"));
  });
  return failIf(aws.local("simulation", tf.join(" ", verdicts)).is(denial.join(" ")), {
    message: `${role.option} is ${role.arn}, which has no IAM permission for ${action}, so ${harm}.`,
    fix: `Attach ${policy} to the role.`,
  });
}

function resourceArn({ scope, cluster }: RoleSubject, on: NonNullable<Permission["on"]>): string {
  const env = Environment.of(scope, cluster._settings.env.provider);
  return {
    cluster: env.arn("eks", `cluster/${cluster._settings.name}`),
    image: `arn:${env.partition}:ec2:${env.region}::image/ami-0`,
    "network-interface": env.arn("ec2", "network-interface/eni-0"),
  }[on];
}
