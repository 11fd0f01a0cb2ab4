// What has been attached to each construct: checks, acknowledgements and the user's own rules.
import { TerraformStack } from "cdktf";
import { Construct, IConstruct } from "constructs";
import { IRule, Problem, Rule, RuleInfo } from "./rule";

export type Check = () => [RuleInfo, Problem][];

export interface Attachments {
  readonly checks: Check[];
  /** For each plan check, the reason why it cannot run, if there is one. */
  readonly skips: [ruleId: string, reason: () => string | undefined][];
  readonly acknowledged: string[];
  readonly userRules: IRule[];
  /** Where the user's code declares the construct. The stack trace is read only if there is a finding. */
  declaration?: Error;
}

const attachments = new WeakMap<IConstruct, Attachments>();

export function attachedTo(construct: IConstruct): Attachments | undefined {
  return attachments.get(construct);
}

export function attachTo(construct: IConstruct): Attachments {
  const attached = attachments.get(construct) ?? { checks: [], skips: [], acknowledged: [], userRules: [] };
  attachments.set(construct, attached);
  return attached;
}

/** Runs the rules at synth, when every construct has been declared. */
export function addRules<Subject>(construct: Construct, rules: Rule<Subject>[], subject: () => Subject): void {
  attachTo(construct).checks.push(() => {
    const value = subject();
    return rules.flatMap((rule) =>
      [...rule.check(value)].map((problem): [RuleInfo, Problem] => [problem.rule ?? rule, problem]),
    );
  });
}

export function addSkip(construct: Construct, ruleId: string, reason: () => string | undefined): void {
  attachTo(construct).skips.push([ruleId, reason]);
}

export function isAcknowledged(construct: IConstruct, ruleId: string): boolean {
  return construct.node.scopes.some((scope) => attachments.get(scope)?.acknowledged.includes(ruleId));
}

/** The stack that holds the scope, or the stacks that it holds. */
export function stacksOf(scope: IConstruct): TerraformStack[] {
  const outer = scope.node.scopes.filter(TerraformStack.isStack);
  return outer.length > 0 ? outer.slice(-1) : scope.node.findAll().filter(TerraformStack.isStack);
}
