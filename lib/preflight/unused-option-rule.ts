import { isSettings } from "../core/merge";
import { isKnown } from "../core/text";
import { Rule, RuleInfo, show } from "./rule";

/** An option that other options can leave without effect. */
export interface UnusedOption {
  readonly option: string;
  /** Nothing is reported for undefined or an empty list. */
  readonly value: unknown;
  readonly isUnused: boolean;
  /** Completes "it has no effect because …". */
  readonly because: string;
  /** Whole sentences. */
  readonly fix: string;
}

/** A rule for options that are set and have no effect. */
export function unusedOptionRule<Subject>(
  info: RuleInfo,
  optionsOf: (subject: Subject) => UnusedOption[],
): Rule<Subject> {
  return {
    ...info,
    *check(subject) {
      for (const { option, value, isUnused, because, fix } of optionsOf(subject)) {
        if (!isUnused || value === undefined || (Array.isArray(value) && value.length === 0)) continue;
        const given = isKnown(value) && !isSettings(value) ? show(value) : "set";
        yield { option, message: `${option} is ${given}, but it has no effect because ${because}.`, fix };
      }
    },
  };
}
