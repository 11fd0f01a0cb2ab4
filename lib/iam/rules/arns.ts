import { RoleRightsOptions } from "../../aws/options";
import { policyObject } from "../../aws/policy";
import { ClusterSettings } from "../../cluster-base/settings";
import { isKnown, knownItems, withoutTokens } from "../../core/text";
import { isServiceLinkedRole } from "../../facts/access";
import { POLICIES_UNDER_SERVICE_ROLE } from "../../facts/addons";
import { defineRules } from "../../preflight/catalog";
import { errorRule, show } from "../../preflight/rule";

/** The options about IAM and KMS that a cluster, or any of its children, may have. */
export interface IamSubject extends RoleRightsOptions {
  readonly settings: ClusterSettings;
  /** Options that name a role which AWS is to assume, with their values. */
  readonly roles: Record<string, string | undefined>;
  readonly keys: Record<string, string | undefined>;
  /** Any other ARNs. */
  readonly others: Record<string, (string | undefined)[] | undefined>;
}

const INLINE_LIMIT = 10_240;
const ATTACHMENT_QUOTA = 10;

function arnsOf(
  options: Record<string, string | undefined | (string | undefined)[]>,
): { option: string; arn: string; parts: string[] }[] {
  return Object.entries(options).flatMap(([option, value]) =>
    [value]
      .flat()
      .flatMap((arn) => (isKnown(arn) && arn.startsWith("arn:") ? { option, arn, parts: arn.split(":") } : [])),
  );
}

export const OTHER_ACCOUNT = errorRule(
  "other-account",
  "A role or policy of another account than the deploy's. Where synth cannot tell the account, the plan checks the role.",
  "Cross-account pass role is not allowed",
);

export const ARN_RULES = defineRules<IamSubject>([
  {
    id: "other-partition",
    severity: "error",
    summary: "An ARN of another partition than the region's, such as `arn:aws:` in China or GovCloud.",
    awsError: 'Partition "aws" is not valid for resource',
    *check({ settings: { env }, roles, keys, others, policyArns, statements = [] }) {
      if (!isKnown(env.partition)) return;
      const resources = statements.flatMap((statement) => knownItems(statement.resources));
      for (const { option, arn, parts } of arnsOf({
        ...roles,
        ...keys,
        ...others,
        policyArns,
        statements: resources,
      })) {
        if (parts[1] === env.partition || parts[1]?.includes("*") || parts[1]?.startsWith("$")) continue;
        yield {
          option,
          message: `${option} has ${show(arn)}, but ${env.region} is in the partition ${show(env.partition)}; AWS would refuse it.`,
          fix: `Start it with "arn:${env.partition}:".`,
        };
      }
    },
  },
  {
    ...OTHER_ACCOUNT,
    *check({ settings: { env }, roles, policyArns, others: { "iam.permissionsBoundaryArn": boundary } }) {
      const account = env.statedAccountId;
      for (const { option, arn, parts } of account
        ? arnsOf({ ...roles, policyArns, "iam.permissionsBoundaryArn": boundary })
        : []) {
        if (parts[4] === account || !/^\d+$/.test(parts[4] ?? "")) continue;
        yield {
          option,
          message: `${option} has ${show(arn)}, but the stack deploys to the account ${account}; AWS would refuse it.`,
          fix: "Use one of that account.",
        };
      }
    },
  },
  {
    id: "service-linked-role",
    severity: "error",
    summary: "A service-linked role, such as AWSServiceRoleForAmazonEKS, as the role of a cluster, nodes or pods.",
    awsError: "could not be assumed because it does not exist or the trusted entity is not correct",
    *check({ roles }) {
      for (const { option, arn } of arnsOf(roles).filter(({ arn }) => isServiceLinkedRole(arn)))
        yield {
          option,
          message: `${option} is ${show(arn)}, a service-linked role, which AWS keeps for its own use.`,
          fix: `Remove ${option} to have a role made, or give an ordinary one.`,
        };
    },
  },
  {
    id: "key-in-other-region",
    severity: "error",
    summary: "A KMS key of another region.",
    *check({ settings: { env }, keys }) {
      for (const { option, arn, parts } of isKnown(env.region) ? arnsOf(keys) : []) {
        if (parts[3] !== env.region)
          yield {
            option,
            message: `${option} is ${show(arn)}, which cannot be used in ${env.region}.`,
            fix: `Use a key, or a replica of this one, in ${env.region}.`,
          };
      }
    },
  },
  {
    id: "rights-on-own-role",
    severity: "error",
    summary: "Policies or statements beside a role of the user's own, which the library never changes.",
    *check({ roles, policyArns = [], statements = [] }) {
      const [own] = Object.entries(roles).find(([option, arn]) => arn !== undefined && !option.includes(".")) ?? [];
      for (const [option, given] of Object.entries({ policyArns, statements })) {
        if (!own || given.length === 0) continue;
        yield {
          option,
          message: `More rights are given beside ${own}, but the library never changes a role of yours; ${option} would be dropped.`,
          fix: `Grant them to that role yourself, or remove ${own}.`,
        };
      }
    },
  },
  {
    id: "policy-path",
    severity: "error",
    summary: "An AWS managed policy without the path that its ARN has.",
    awsError: "does not exist or is not attachable",
    *check({ policyArns }) {
      for (const { option, arn } of arnsOf({ policyArns })) {
        const name = /::aws:policy\/([^/]+)$/.exec(arn)?.[1] ?? "";
        if (!POLICIES_UNDER_SERVICE_ROLE.includes(name)) continue;
        yield {
          option,
          message: `${option} has ${show(arn)}, which does not exist.`,
          fix: `Use ${show(arn.replace(name, `service-role/${name}`))}.`,
        };
      }
    },
  },
  {
    id: "invalid-statement",
    severity: "error",
    summary: `A statement with no action or resource, or statements over IAM's ${INLINE_LIMIT} characters for one role.`,
    awsError: "MalformedPolicyDocument",
    *check({ statements = [] }) {
      for (const [index, statement] of statements.entries()) {
        for (const part of (["actions", "resources"] as const).filter((name) => statement[name].length === 0)) {
          const option = `statements[${index}].${part}`;
          yield {
            option,
            message: `${option} is empty; IAM would refuse the policy.`,
            fix: "Name at least one, or remove the statement.",
          };
        }
      }
      const size = withoutTokens(JSON.stringify(policyObject(statements))).replace(/\s/g, "").length;
      if (size <= INLINE_LIMIT) return;
      yield {
        option: "statements",
        message: `statements make a policy of ${size} characters, and IAM allows a role ${INLINE_LIMIT}.`,
        fix: "Move some to managed policies, in policyArns.",
      };
    },
  },
  {
    id: "policy-quota",
    severity: "warning",
    summary: `More managed policies on a role than IAM's default quota of ${ATTACHMENT_QUOTA}.`,
    awsError: "Cannot exceed quota for PoliciesPerRole",
    *check({ policyArns = [] }) {
      // The library attaches up to two to most roles.
      if (new Set(policyArns).size + 2 <= ATTACHMENT_QUOTA) return;
      yield {
        option: "policyArns",
        message: `policyArns has ${policyArns.length} policies. With the library's own, that may pass IAM's default quota of ${ATTACHMENT_QUOTA}.`,
        fix: "Merge some, or have AWS raise the quota.",
      };
    },
  },
]);
