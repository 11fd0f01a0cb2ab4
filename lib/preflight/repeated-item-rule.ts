import { knownItems } from "../core/text";
import { repeats, Rule, RuleInfo, show } from "./rule";

/** A list option in which each item should appear once. */
export interface UniqueList {
  readonly option: string;
  readonly items: string[] | undefined;
  /** What an item is, such as "subnet". */
  readonly noun: string;
  /** A whole sentence on what a repeated item leads to. */
  readonly outcome: string;
}

/** A rule for lists that name an item more than once. */
export function repeatedItemRule<Subject>(info: RuleInfo, listsOf: (subject: Subject) => UniqueList[]): Rule<Subject> {
  return {
    ...info,
    *check(subject) {
      for (const { option, items, noun, outcome } of listsOf(subject))
        for (const item of new Set(repeats(knownItems(items), String).map(([repeated]) => repeated)))
          yield {
            option,
            message: `${option} lists ${show(item)} more than once. ${outcome}`,
            fix: `List each ${noun} once.`,
          };
    },
  };
}
