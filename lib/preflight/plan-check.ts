// What a check at plan is. `Checks` turns it into a Terraform condition.
import { IConstruct } from "constructs";
import { Expr } from "../core/expr";
import { tf } from "../core/functions";
import { isKnownAtPlan } from "../core/introspection";
import { register } from "./catalog";
import { DataSources } from "./data-sources";
import { Problem, Rule, RuleInfo } from "./rule";

type Advice = Pick<Problem, "message" | "fix" | "at">;

/** When a plan must stop, and what it then says. Terraform evaluates the message in every plan, so it must not fail. */
export interface Failure {
  readonly condition: Expr<boolean>;
  describe(): Advice[];
}

/** A comparison with what only AWS knows. Keep it to one read and one comparison: the plan is no place for a program. */
export interface PlanCheck<Subject> extends Omit<RuleInfo, "severity"> {
  /**
   * With "on-create" it runs only while the cluster, or the managed node group that it is for, does not exist. So an
   * IAM role or AMI that is deleted later cannot block the plan or the destroy of something that is running.
   */
  readonly when: "always" | "on-create";
  /** Whether there is anything to check, where that depends on constructs that may be declared later. Asked at synth. */
  applies?(subject: Subject): boolean;
  /** The reason why the check cannot run, if there is one. Asked at synth, and reported to the user. */
  skip?(subject: Subject): string | undefined;
  /** Runs in the constructor. It gives nothing where the options leave nothing to check. */
  check(subject: Subject, aws: DataSources): Failure | Failure[] | undefined;
  /** A rule that reports the same mistake at synth. */
  readonly warning?: Rule<Subject>;
  /** A guard cannot be acknowledged. */
  readonly isGuard?: boolean;
}

/** Defines the plan checks of one topic. */
export function definePlanChecks<Subject>(checks: PlanCheck<Subject>[]): PlanCheck<Subject>[] {
  for (const { id, summary, awsError, warning } of checks) {
    register("plan", { id, severity: "error", summary, awsError });
    if (warning) register("synth", warning);
  }
  return checks;
}

/** Defines guards that compare with AWS, and so need no record of their own. Their ids come from `defineGuard`. */
export function defineGuardChecks<Subject>(
  checks: (RuleInfo & Pick<PlanCheck<Subject>, "check">)[],
): PlanCheck<Subject>[] {
  return checks.map((check) => ({ ...check, when: "always", isGuard: true }));
}

export function failIf(condition: Expr<boolean>, advice: Advice): Failure {
  return { condition, describe: () => [advice] };
}

/** Fails unless the list is empty. The message gets its distinct items, with commas between them. */
export function failIfAny(culprits: Expr<string[]>, advice: (names: Expr<string>) => Advice): Failure {
  return failIf(culprits.length().isGreaterThan(0), advice(tf.join(", ", tf.distinct(culprits))));
}

/** A reason to skip a check whose data sources could not be counted, if Terraform learns the value only at apply. */
export function unlessKnownAtPlan(scope: IConstruct, what: string, value: unknown): string | undefined {
  return isKnownAtPlan(scope, value) ? undefined : `Terraform does not know ${what} until the apply.`;
}
