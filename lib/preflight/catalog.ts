// Every rule id that the library has. `acknowledge`, `Preflight.rules` and docs/rules.md read this one list.
import { Rule, RuleInfo } from "./rule";

/**
 * When a rule speaks. A constructor throws those of the `props`. They and the guards cannot be acknowledged: nothing can
 * be built from such props,
 * and each guard's message names its own way to go on.
 */
export type Stage = "props" | "synth" | "plan" | "guard";

export interface CatalogEntry {
  readonly rule: RuleInfo;
  readonly stage: Stage;
}

/** Ids of rules that no longer exist. Released programs may still acknowledge them. */
export const RETIRED_RULE_IDS = ["fargate-selector-twice"];

const entries = new Map<string, CatalogEntry>();

export function catalog(): CatalogEntry[] {
  return [...entries.values()];
}

export function register<Info extends RuleInfo>(stage: Stage, rule: Info): Info {
  // Several checks may detect one rule's mistake, each for another construct.
  const key = [stage, rule.id, rule.summary].join();
  if (!entries.has(key)) entries.set(key, { rule, stage });
  return rule;
}

/** Defines the rules of one topic, which run at synth. */
export function defineRules<Subject>(rules: Rule<Subject>[]): Rule<Subject>[] {
  for (const rule of rules) for (const one of [rule, ...(rule.related ?? [])]) register("synth", one);
  return rules;
}
