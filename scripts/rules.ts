import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import "../lib";
import { catalog, RETIRED_RULE_IDS, Stage } from "../lib/preflight/catalog";
import { RuleInfo } from "../lib/preflight/rule";
import { Compatibility, missing } from "./compatibility";

const LIB = join(__dirname, "../lib");

export interface ListedRule extends RuleInfo {
  /** The folder of `lib` whose source has its id. */
  readonly area: string;
  readonly stage: Stage;
}

/** The catalog, with the area of each rule. */
export function listRules(): ListedRule[] {
  const sources = readdirSync(LIB, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !/^(cli|review)\b/.test(file))
    .sort()
    .map((file) => ({ area: file.split(/[\\/]/)[0] ?? "", source: readFileSync(join(LIB, file), "utf8") }));
  return catalog().map(({ rule, stage }) => {
    const area = sources.find(({ source }) => source.includes(`"${rule.id}"`))?.area;
    if (!area) throw new Error(`The id ${rule.id} is not written out in lib/, so nobody could search for it.`);
    return { ...rule, area, stage };
  });
}

/** Programs may acknowledge any id that was ever released. */
export function ruleCompatibility(recorded: string[]): Compatibility {
  const lines = [...new Set([...catalog().map(({ rule }) => rule.id), ...RETIRED_RULE_IDS])].sort();
  return { lines, breaks: missing(recorded, lines) };
}
