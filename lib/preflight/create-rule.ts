import { Expr } from "../core/expr";
import { definePlanChecks, PlanCheck } from "./plan-check";
import { isAcknowledged } from "./registry";
import { Problem, Rule, RuleInfo } from "./rule";

interface CreateProblem extends Problem {
  /** For a case that only the warning should report, or only the plan. */
  readonly only?: "warning" | "plan";
}

/**
 * A rule that is decided at synth, but stops only the plan that would create the cluster or the node group. Something
 * that is already running may have been put right outside Terraform.
 */
export interface CreateRule<Subject> extends Omit<RuleInfo, "severity">, Pick<PlanCheck<Subject>, "skip"> {
  /** The rule that warns of the same problems at synth, even where `skip` lets the plan go on. */
  readonly warning?: Omit<RuleInfo, "severity">;
  /** Whether the options could have the problem at all. Asked in the constructor, so that others get no condition. */
  concerns(subject: Subject): boolean;
  check(subject: Subject): Iterable<CreateProblem>;
}

export function defineCreateRules<Subject>(rules: CreateRule<Subject>[]): PlanCheck<Subject>[] {
  return definePlanChecks(rules.map(toPlanCheck));
}

function toPlanCheck<Subject>(rule: CreateRule<Subject>): PlanCheck<Subject> {
  const problems = (subject: Subject): CreateProblem[] => (rule.concerns(subject) ? [...rule.check(subject)] : []);
  const stopsPlan = ({ only, at }: CreateProblem): boolean =>
    only !== "warning" && !(at && isAcknowledged(at, rule.id));
  const warning: Rule<Subject> | undefined = rule.warning && {
    ...rule.warning,
    severity: "warning",
    *check(subject) {
      for (const problem of problems(subject).filter(({ only }) => only !== "plan")) {
        const stops = stopsPlan(problem) && rule.skip?.(subject) === undefined;
        yield stops
          ? { ...problem, fix: `${problem.fix} When it is first created, ${rule.id} stops the plan.` }
          : problem;
      }
    },
  };
  return {
    ...rule,
    when: "on-create",
    warning,
    applies: (subject) => problems(subject).some(stopsPlan),
    check: (subject) =>
      rule.concerns(subject)
        ? { condition: Expr.of(true), describe: () => problems(subject).filter(stopsPlan) }
        : undefined,
  };
}
