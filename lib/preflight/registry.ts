import { AnnotationMetadataEntryType, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { formatFinding, PreflightError, userLocation } from "./report";
import { Finding, Problem, Rule, RuleInfo } from "./rule";

type Check = () => [RuleInfo, Problem][];

const checks = new WeakMap<Construct, Check[]>();
const acknowledged = new WeakMap<Construct, string[]>();
const declarations = new WeakMap<Construct, Error>();
const watchedStacks = new WeakSet<TerraformStack>();

/** Notes where the user's code declares the construct. The trace is only read if there is a finding. */
export function noteDeclaration(construct: Construct): void {
  declarations.set(construct, new Error());
}

export function acknowledge(construct: Construct, ruleIds: string[]): void {
  acknowledged.set(construct, [...(acknowledged.get(construct) ?? []), ...ruleIds]);
}

/** Runs the rules at synth, when every construct has been declared. */
export function addRules<Subject>(construct: Construct, rules: Rule<Subject>[], subject: () => Subject): void {
  addCheck(construct, () => {
    const value = subject();
    return rules.flatMap((rule) =>
      [...rule.check(value)].map((problem): [RuleInfo, Problem] => [problem.rule ?? rule, problem]),
    );
  });
}

export function addCheck(construct: Construct, check: Check): void {
  checks.set(construct, [...(checks.get(construct) ?? []), check]);
  const stack = TerraformStack.of(construct);
  if (watchedStacks.has(stack)) return;
  watchedStacks.add(stack);
  const announced = new Set<string>();
  stack.node.addValidation({ validate: () => validate(stack, announced) });
}

export function toFinding(
  construct: Construct,
  rule: RuleInfo,
  { at = construct, option, message, fix }: Problem,
): Finding {
  const declared = [...at.node.scopes].reverse().flatMap((scope) => declarations.get(scope) ?? []);
  const location = declared.map(userLocation).find(Boolean);
  return { rule: rule.id, severity: rule.severity, path: at.node.path, option, message, fix, location };
}

/** Every finding at or below the scope that nobody has acknowledged. */
export function findingsIn(scope: Construct): Finding[] {
  const findings = scope.node.findAll().flatMap((construct) =>
    (checks.get(construct) ?? [])
      .flatMap((check) => check())
      .filter(([rule, { at }]) => !isAcknowledged(construct, rule.id) && !(at && isAcknowledged(at, rule.id)))
      .map(([rule, problem]) => toFinding(construct, rule, problem)),
  );
  // Children inherit a stack's tags, and would repeat what is wrong with them.
  const said = new Set<string>();
  return findings.filter(({ rule, path, message }) => {
    const scopes = path.split("/").map((_, depth, ids) => ids.slice(0, depth + 1).join("/"));
    const isNew = !scopes.some((outer) => said.has(`${outer} ${rule} ${message}`));
    said.add(`${path} ${rule} ${message}`);
    return isNew;
  });
}

export function isAcknowledged(construct: Construct, ruleId: string): boolean {
  return construct.node.scopes.some((scope) => acknowledged.get(scope)?.includes(ruleId));
}

// Errors are thrown, not returned, since CDKTF would bury them in a stack trace of its own.
function validate(stack: TerraformStack, announced: Set<string>): string[] {
  const findings = findingsIn(stack);
  for (const finding of findings.filter(({ severity }) => severity === "warning")) {
    const message = formatFinding(finding);
    if (!announced.has(message)) stack.node.addMetadata(AnnotationMetadataEntryType.WARN, message);
    announced.add(message);
  }
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new PreflightError(errors);
  return [];
}
