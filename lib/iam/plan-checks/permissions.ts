// Whether a role that the user brings has the rights for its job. IAM's simulator judges one that exists, at plan.
import type { DataAwsIamPrincipalPolicySimulationConfig } from "@cdktf/provider-aws/lib/data-aws-iam-principal-policy-simulation";
import { Lazy, Token } from "cdktf";
import { Construct } from "constructs";
import { Environment } from "../../aws/environment";
import { stackMayMake } from "../../aws/stack-contents";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { inspect, refuseWhileNew } from "../../cluster-base/inspection";
import { declaredRole, managedPoliciesOf } from "../../core/declared";
import { isKnownAtPlan } from "../../core/known-at-plan";
import { Condition } from "../../core/terraform-data";
import { expr, isKnown, text } from "../../core/text";
import { KNOWN_POLICIES, Permission } from "../../facts/permissions";
import { defineRules } from "../../preflight/catalog";
import { errorRule, Problem, show } from "../../preflight/rule";

/** A right, and whether the role turns out to need it. That is asked at synth. */
export interface NeededRight extends Permission {
  readonly applies?: () => boolean;
}

export interface RightsSubject {
  readonly scope: Construct;
  readonly cluster: ClusterBase;
  readonly option: string;
  readonly arn: string;
  readonly rights: NeededRight[];
}

const LACKS_RIGHTS = errorRule(
  "role-lacks-rights",
  "A role of your own whose policies do not allow a call that its job needs.",
  "Instances failed to join the kubernetes cluster",
);

export const RIGHTS_PLAN_CHECKS = [LACKS_RIGHTS];

/** The resource types by which a stack may make a role, or change what it can do. */
const ROLE_MAKERS = /^aws_iam_(role|policy|role_polic.*|policy_attachment)$/;

const ALLOW_ALL = JSON.stringify({
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Action: "*", Resource: "*" }],
});

/** Condition keys that cannot bear on the actions of `RIGHTS`. Tags cannot where an action has no resource. */
const OTHER_SERVICES_KEYS = "^(iam|kms|elasticloadbalancing|elasticfilesystem):";
const TAG_KEYS = "^(ec2:CreateAction|(ec2|aws):(ResourceTag/|RequestTag/|TagKeys))";

function resourceArn({ scope, cluster }: RightsSubject, on: NonNullable<Permission["on"]>): string {
  const env = Environment.of(scope, cluster._settings.env.provider);
  return {
    cluster: env.arn("eks", `cluster/${cluster._settings.name}`),
    image: `arn:${env.partition}:ec2:${env.region}::image/ami-0`,
    "network-interface": env.arn("ec2", "network-interface/eni-0"),
  }[on];
}

export function rightsConditions(subject: RightsSubject, isOurs: string): Condition[] {
  const { scope, cluster, arn, rights } = subject;
  const simulated = rights.flatMap((right) => simulate(subject, right, isOurs));
  if (isKnown(arn) || rights.length === 0) return simulated;
  const says = (): string =>
    text(
      lackedPolicies(subject)
        .map(({ message, fix }) => `${message} ${fix}`)
        .join(" "),
    );
  const occasion = { rule: LACKS_RIGHTS, applies: () => lackedPolicies(subject).length > 0 };
  return [...simulated, ...refuseWhileNew(scope, cluster, occasion, Lazy.stringValue({ produce: says }))];
}

/**
 * The simulator denies whatever it cannot judge, so a denial counts only with these precautions. The role's boundary is
 * set aside. A second run adds a policy that allows everything, and must pass: an organisation's policy with a
 * condition fails it. Where there is a resource, a third leaves it out, since only then are the missing keys told.
 */
function simulate(
  subject: RightsSubject,
  { action, on, policy, harm, applies }: NeededRight,
  isOurs: string,
): Condition[] {
  const { scope, cluster, option, arn } = subject;
  const verdicts = on ? ["denied", "allowed", "denied"] : ["denied", "allowed"];
  return inspect<DataAwsIamPrincipalPolicySimulationConfig>(scope, cluster, {
    rule: LACKS_RIGHTS,
    subject: `${option}-${action.split(":")[1]}`,
    type: "aws_iam_principal_policy_simulation",
    times: verdicts.length,
    config: {
      // The provider validates a literal even where the count is 0.
      policySourceArn: expr`element([${arn}], count.index)`,
      actionNames: [action],
      resourceArns: on && Token.asList(expr`count.index < 2 ? [${resourceArn(subject, on)}] : []`),
      additionalPoliciesJson: Token.asList(expr`count.index == 1 ? [${ALLOW_ALL}] : []`),
      permissionsBoundaryPoliciesJson: [ALLOW_ALL],
    },
    madeBy: ROLE_MAKERS,
    applies: () => isKnownAtPlan(scope, arn) && applies?.() !== false,
    onlyIf: isOurs,
    judge: (runs) => {
      const harmless = `(?i)${OTHER_SERVICES_KEYS}${on ? "" : `|${TAG_KEYS}`}`;
      const isSure = expr`alltrue([for key in flatten(run.results[*].missing_context_keys) : can(regex(${harmless}, key))])`;
      return {
        condition: expr`join(" ", [for run in ${runs} : run.all_allowed ? "allowed" : ${isSure} ? "denied" : "unsure"]) != ${verdicts.join(" ")}`,
        errorMessage: `${option} is ${arn}, which may not call ${action}; ${harm}. Attach ${policy} to it.`,
      };
    },
  });
}

function lackedPolicies({ scope, option, arn, rights }: RightsSubject): Problem[] {
  const role = declaredRole(scope, arn);
  // A module may attach a policy.
  const attached = role && !stackMayMake(scope) ? managedPoliciesOf(role) : undefined;
  if (!role || !attached?.every((name) => KNOWN_POLICIES.has(name))) return [];
  return rights
    .filter(
      ({ policy, alsoIn, applies }) =>
        applies?.() !== false && ![policy, ...alsoIn].some((name) => attached.includes(name)),
    )
    .map(({ action, policy, harm }) => ({
      option,
      message: `${option} is the role ${role.node.path}, whose policies ${show(attached)} do not allow ${action}; unless it has others, ${harm}.`,
      fix: `Attach ${policy} to it.`,
    }));
}

export const RIGHTS_RULES = defineRules<RightsSubject>([
  {
    id: "role-lacks-policy",
    severity: "warning",
    summary:
      "A role that the stack declares without a policy that its job needs. For a new cluster or group, the plan stops.",
    awsError: "Instances failed to join the kubernetes cluster",
    check: lackedPolicies,
  },
]);
