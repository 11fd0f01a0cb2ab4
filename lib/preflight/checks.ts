import { IResolveContext, TerraformDataSource, TerraformProvider, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { Expr } from "../core/expr";
import { remembered } from "../core/introspection";
import { Condition } from "../core/terraform-data";
import { deferred, text } from "../core/text";
import { DataSources } from "./data-sources";
import { Failure, PlanCheck } from "./plan-check";
import { addRules, addSkip, isAcknowledged } from "./registry";
import { formatHeading } from "./report";
import { Rule } from "./rule";
import { LIFECYCLE_RULES } from "./rules/lifecycle";
import { allOf, Gate } from "./shared-blocks";

type Block = TerraformResource | TerraformDataSource;

export interface PlanContext {
  /** The AWS provider that data sources use, unless it is the default one. */
  readonly provider?: TerraformProvider;
  /** Whether the plan would create the cluster or node group that the checks are for. Left out if it cannot tell. */
  readonly isNew?: () => Expr<boolean>;
}

const CANNOT_TELL_NEW =
  "The check runs only for a new cluster or managed node group, and the plan cannot tell whether this part of an existing cluster is new.";

/** Attaches rules and plan checks to one construct. Use it in the constructor, where cross-stack tokens still work. */
export class Checks {
  public constructor(
    private readonly scope: Construct,
    private readonly context: PlanContext = {},
  ) {}

  /** @param subject called at synth, when every construct has been declared */
  public rules<Subject>(rules: Rule<Subject>[], subject: () => Subject): this {
    addRules(this.scope, rules, subject);
    return this;
  }

  /** @param block a function, for a resource that should exist only if there is something to check */
  public preconditions<Subject>(block: Block | (() => Block), checks: PlanCheck<Subject>[], subject: Subject): this {
    return this.attach("precondition", block, checks, subject);
  }

  /** For checks that read the block's own attributes, through `self`. */
  public postconditions<Subject>(block: Block, checks: PlanCheck<Subject>[], subject: Subject): this {
    return this.attach("postcondition", block, checks, subject);
  }

  private attach<Subject>(
    kind: "precondition" | "postcondition",
    given: Block | (() => Block),
    checks: PlanCheck<Subject>[],
    subject: Subject,
  ): this {
    const warnings = checks.flatMap(({ warning }) => warning ?? []);
    if (warnings.length > 0) this.rules(warnings, () => subject);
    const conditions = checks.flatMap((check) => this.conditionsOf(check, subject));
    if (conditions.length === 0) return this;
    const block = typeof given === "function" ? given() : given;
    block.lifecycle = { ...block.lifecycle, [kind]: [...(block.lifecycle?.[kind] ?? []), ...conditions] };
    return this.rules(LIFECYCLE_RULES, () =>
      block.lifecycle?.[kind]?.includes(conditions[0] as Condition) ? undefined : block,
    );
  }

  private conditionsOf<Subject>(check: PlanCheck<Subject>, subject: Subject): Condition[] {
    const { scope } = this;
    const isWaived = (): boolean => !check.isGuard && isAcknowledged(scope, check.id);
    if (isWaived()) return [];
    const canRun = check.when === "always" || this.context.isNew !== undefined;
    // `Preflight.acknowledge` may come after the constructor, so it is asked again.
    const isWanted = (): boolean => !isWaived() && check.applies?.(subject) !== false;
    const skipReason = (): string | undefined => (canRun ? check.skip?.(subject) : CANNOT_TELL_NEW);
    const runs = (): boolean => isWanted() && skipReason() === undefined;
    const required: Expr<boolean>[] = [];
    const gate: Gate = (preparing) => (preparing || remembered(scope, runs, runs) ? required : undefined);

    const aws = new DataSources(scope, check.id, this.context.provider, canRun ? gate : undefined);
    const failures = [check.check(subject, aws) ?? []].flat();
    if (failures.length === 0) return [];
    addSkip(scope, check.id, () => (isWanted() ? skipReason() : undefined));
    if (!canRun) return [];
    if (check.when === "on-create" && this.context.isNew) required.push(this.context.isNew());
    // An item that resolves to undefined drops out of the list of conditions.
    return failures.map(
      (failure) => deferred((context) => this.render(check.id, failure, gate, context)) as unknown as Condition,
    );
  }

  private render(ruleId: string, failure: Failure, gate: Gate, context: IResolveContext): object | undefined {
    const required = gate(context.preparing);
    if (!required) return undefined;
    const passes = failure.condition.not();
    const advice = failure
      .describe()
      .map(({ message, fix, at = this.scope }) => `${formatHeading(ruleId, at.node.path)} ${message} ${fix}`);
    return {
      condition: required.length > 0 ? allOf(required).choose(passes, true) : passes,
      error_message: text(advice.join("\n\n")),
    };
  }
}
