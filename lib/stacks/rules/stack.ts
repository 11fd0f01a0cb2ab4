import { isKnown } from "../../core/text";
import { partitionOf } from "../../facts/partitions";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { EksStackProps } from "../options";

const CONSTRAINT = /^\s*(=|!=|>=?|<=?|~>)?\s*v?(\d+)((?:\.\d+){0,2})(?:-[\w.-]+)?(?:\+[\w.-]+)?\s*$/;
const PROVIDER_MAJOR = 6;

/** Whether one part of a version constraint admits nothing from PROVIDER_MAJOR on. */
function capsBelowMajor(part: string): boolean {
  const [, operator = "=", major, rest = ""] = CONSTRAINT.exec(part) ?? [];
  if (operator === "<" && Number(major) === PROVIDER_MAJOR) return !/[1-9]/.test(rest);
  return Number(major) < PROVIDER_MAJOR && ["=", "<", "<=", "~>"].includes(operator);
}

export const STACK_RULES = defineRules<EksStackProps>([
  {
    id: "two-networks",
    severity: "error",
    summary: "Both `network` and `existingNetwork`.",
    *check({ network, existingNetwork }) {
      if (!network || !existingNetwork) return;
      yield {
        option: "network",
        message: "network and existingNetwork are both set, and network would be ignored.",
        fix: "Remove one of them.",
      };
    },
  },
  {
    id: "assumed-role-account",
    severity: "error",
    summary: "An `assumeRoleArn` in another account than `accountId`.",
    awsError: "AWS account ID not allowed",
    *check({ assumeRoleArn, accountId }) {
      const account = assumeRoleArn?.match(/^arn:[\w-]+:iam::(\d{12}):/)?.[1];
      if (!account || !isKnown(accountId) || account === accountId) return;
      yield {
        option: "assumeRoleArn",
        message: `assumeRoleArn is ${show(assumeRoleArn)}, but accountId is ${show(accountId)}; the provider would refuse the role's credentials.`,
        fix: `Assume a role in ${accountId}, or set accountId to "${account}".`,
      };
    },
  },
  {
    id: "assumed-role-partition",
    severity: "error",
    summary: "An `assumeRoleArn` in another partition than the region.",
    *check({ assumeRoleArn, region }) {
      const given = assumeRoleArn?.match(/^arn:(aws[a-z-]*):/)?.[1];
      const partition = partitionOf(region);
      if (!given || !partition || given === partition) return;
      yield {
        option: "assumeRoleArn",
        message: `assumeRoleArn is ${show(assumeRoleArn)}, but ${region} is in the partition ${partition}, where that role cannot be assumed.`,
        fix: `Use an ARN that starts with "arn:${partition}:", or a region of ${given}.`,
      };
    },
  },
  {
    id: "provider-version-constraint",
    severity: "error",
    summary: `An \`awsProviderVersion\` that Terraform cannot read, or that admits only providers before ${PROVIDER_MAJOR}.0.`,
    awsError: "Invalid version constraint",
    *check({ awsProviderVersion }) {
      if (!awsProviderVersion) return;
      const parts = awsProviderVersion.split(",").map((part) => part.trim());
      const readable = parts.every((part) => CONSTRAINT.test(part));
      if (readable && !parts.some(capsBelowMajor)) return;
      const outcome = readable
        ? `the library writes arguments that no provider before ${PROVIDER_MAJOR}.0 has`
        : "terraform init would not read it";
      yield {
        option: "awsProviderVersion",
        message: `awsProviderVersion is ${show(awsProviderVersion)}; ${outcome}.`,
        fix: 'Use a constraint such as "~> 6.25" or ">= 6.25, < 7".',
      };
    },
  },
]);
