// Checks of a role that the user brings.
import type { DataAwsIamRoleConfig } from "@cdktf/provider-aws/lib/data-aws-iam-role";
import { Lazy, Token } from "cdktf";
import { Construct } from "constructs";
import { Environment } from "../../aws/environment";
import { roleNameOf } from "../../aws/role";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { inspect } from "../../cluster-base/inspection";
import { declaredRole } from "../../core/declared";
import { childOf } from "../../core/names";
import { addPreconditions, Condition, TerraformData } from "../../core/terraform-data";
import { expr, isKnown } from "../../core/text";
import { planCheck } from "../../preflight/plan-check";
import { addRules } from "../../preflight/registry";
import { errorRule } from "../../preflight/rule";
import { OTHER_ACCOUNT } from "../rules/arns";
import { IRSA_RULES, predatingConditions } from "../rules/irsa";
import { NeededRight, RIGHTS_RULES, rightsConditions, RightsSubject } from "./permissions";

const UNUSABLE = errorRule(
  "role-unusable",
  "A role of your own that does not exist, or does not trust the service that must assume it.",
  "were not found in the trust relationships",
);

export const ROLE_PLAN_CHECKS = [UNUSABLE];

/** Who must be able to assume a role. The service is a principal without its domain, which differs by partition. */
export interface Trustee {
  readonly service: "eks" | "ec2" | "eks-fargate-pods" | "pods.eks";
  readonly tagsSession?: boolean;
}

export const POD_IDENTITY: Trustee = { service: "pods.eks", tagsSession: true };

/** What a role is given for. */
export interface RoleUse {
  readonly option: string;
  readonly arn: string | undefined;
  readonly trustee?: Trustee;
  readonly rights?: NeededRight[];
  /** The service account that assumes it by IRSA. */
  readonly irsa?: { readonly namespace: string; readonly serviceAccount: string; readonly blocksApply?: boolean };
}

/** The resource whose preconditions judge the scope's roles. */
export function roleCheckOf(scope: Construct): TerraformData {
  return childOf(scope, "role-check", (id) => new TerraformData(scope, id, {}));
}

/** Checks that the role is of this account, trusts whoever must assume it, and has the rights for its job. */
export function checkOwnRole(scope: Construct, cluster: ClusterBase, use: RoleUse): void {
  const { option, arn, trustee, rights = [], irsa } = use;
  if (arn === undefined) return;
  const { accountId } = Environment.of(scope, cluster._settings.env.provider);
  const isOurs = expr`try(split(":", ${arn})[4], "") == ${accountId}`;
  const subject = { scope, cluster, option, arn, rights };
  addRules(scope, RIGHTS_RULES, () => subject);
  if (irsa) addRules(scope, IRSA_RULES, () => ({ ...subject, ...irsa }));
  addPreconditions(
    roleCheckOf(scope),
    ...planCheck(scope, OTHER_ACCOUNT, () => ({
      condition: isOurs,
      errorMessage: `${option} is ${arn}, but this deploy is to the account ${accountId}. Use a role of that account.`,
    })),
    ...(trustee ? trustConditions(subject, trustee, isOurs) : []),
    ...(irsa?.blocksApply ? predatingConditions({ ...subject, ...irsa }) : []),
    ...rightsConditions(subject, isOurs),
  );
}

function trustConditions(
  { scope, cluster, option, arn }: RightsSubject,
  trustee: Trustee,
  isOurs: string,
): Condition[] {
  return inspect<DataAwsIamRoleConfig>(scope, cluster, {
    rule: UNUSABLE,
    subject: option,
    type: "aws_iam_role",
    config: { name: roleNameOf(arn) },
    madeBy: /^aws_iam_role$/,
    onlyIf: isKnown(arn) ? isOurs : undefined,
    judge: (roles) => {
      const policies = expr`${roles}[*].assume_role_policy`;
      if (isKnown(arn)) return trusts(policies, trustee, `${option} is ${arn}`);
      // A declared role fails the plan before its ARN or its look-up is known: `alltrue` goes from the left.
      const declared = declaredTrust(scope, arn);
      const role = expr`length(${declared}) > 0 ? "a role of this stack" : ${arn}`;
      return trusts(expr`concat(${declared}, ${policies})`, trustee, `${option} is ${role}`);
    },
  });
}

/** A token for a list with the role's trust policy, or an empty one unless the ARN is that of a role in the same stack. */
function declaredTrust(scope: Construct, arn: string): string {
  const produce = (): string[] => {
    const role = declaredRole(scope, arn);
    return role ? [role.getStringAttribute("assume_role_policy")] : [];
  };
  return Token.asString(Lazy.anyValue({ produce }));
}

// A search of the text passes whatever might work. Only IAM can judge the policy's conditions.
function trusts(policies: string, { service, tagsSession }: Trustee, given: string): Condition {
  const namesService = expr`strcontains(policy, ${`"${service}.`})`;
  const allowsTags = expr`can(regex(${'(?i)"sts:tagsession"|[*]"'}, policy))`;
  return {
    condition: expr`alltrue([for policy in ${policies} : ${tagsSession ? expr`${namesService} && ${allowsTags}` : namesService}])`,
    errorMessage: `${given}, which AWS could not assume for this. In its trust policy, allow ${service}.amazonaws.com to call sts:AssumeRole${tagsSession ? " and sts:TagSession" : ""}.`,
  };
}
