import { isKnown } from "../core/text";
import { Rule, RuleInfo } from "./rule";

/** An adjustable AWS quota, and how to count a subject's use of it. */
export interface Quota<Subject> {
  /** The quota's name in Service Quotas, such as "Nodes per managed node group". */
  readonly name: string;
  /** The service that Service Quotas lists it under, such as "Amazon EKS". */
  readonly service: string;
  readonly defaultValue: number;
  readonly option: string;
  /** Undefined where the quota does not apply. A token is skipped. */
  count(subject: Subject): number | undefined;
  /** The first clause of the message, such as "maxSize is 500". */
  describe(count: number): string;
  /** How to stay within the quota, such as "Split the node group". */
  readonly fix: string;
}

/** A rule for default quotas. It only warns, because the account's own quota may be higher. */
export function quotaRule<Subject>(info: Omit<RuleInfo, "severity">, quotas: Quota<Subject>[]): Rule<Subject> {
  return {
    ...info,
    severity: "warning",
    *check(subject) {
      for (const quota of quotas) {
        const count = quota.count(subject);
        if (!isKnown(count) || count <= quota.defaultValue) continue;
        yield {
          option: quota.option,
          message: `${quota.describe(count)}, but the ${quota.service} quota "${quota.name}" is ${quota.defaultValue} by default, and AWS refuses requests that exceed it.`,
          fix: `${quota.fix}, or request an increase in Service Quotas and acknowledge this rule.`,
        };
      }
    },
  };
}
