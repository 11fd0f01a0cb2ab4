import { Construct } from "constructs";
import { catalog } from "./catalog";
import { findingsIn, skippedChecksIn } from "./findings";
import { attachTo } from "./registry";
import { PreflightError } from "./report";
import { Finding, IRule, RuleMetadata, SkippedCheck } from "./rule";
import { addUserRule } from "./user-rules";
import { watch } from "./validation";

/** Preflight's rules and findings as data, for tests and tools, and the place to add rules of your own. */
export class Preflight {
  /** The errors and warnings of an app, a stack or a construct, without a synth. */
  public static findings(scope: Construct): Finding[] {
    return findingsIn(scope);
  }

  /** The findings in what a constructor or `app.synth()` threw. Any other error has none. */
  public static findingsOf(error: unknown): Finding[] {
    return error instanceof PreflightError ? error.findings : [];
  }

  /** Silences rules for everything in a scope, such as a plain `TerraformStack`. */
  public static acknowledge(scope: Construct, ruleIds: string[]): void {
    attachTo(scope).acknowledged.push(...ruleIds);
  }

  /** Runs a rule of your own on every construct in a scope. It is reported and acknowledged like a built-in rule. */
  public static addRule(scope: Construct, rule: IRule): void {
    addUserRule(scope, rule);
    watch(scope);
  }

  /** Every built-in rule, plan check and guard, sorted by id. */
  public static rules(): RuleMetadata[] {
    const byId = new Map(catalog().map(({ rule: { id, severity, summary } }) => [id, { id, severity, summary }]));
    return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** The plan checks in an app, a stack or a construct that have something to check and cannot run, with the reasons. */
  public static skippedChecks(scope: Construct): SkippedCheck[] {
    return skippedChecksIn(scope);
  }

  private constructor() {}
}
