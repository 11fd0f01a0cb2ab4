// Runs what is attached to a tree of constructs.
import { IConstruct } from "constructs";
import { forgetAnswers } from "../core/introspection";
import { attachedTo, isAcknowledged, stacksOf } from "./registry";
import { userLocation } from "./report";
import { Finding, Problem, RuleInfo, SkippedCheck } from "./rule";
import { ACKNOWLEDGEMENT_RULE } from "./rules/acknowledgements";
import { problemsOfUserRules } from "./user-rules";

export function toFinding(construct: IConstruct, rule: RuleInfo, { at, option, message, fix }: Problem): Finding {
  const { scopes, path } = (at ?? construct).node;
  const declarations = [...scopes].reverse().flatMap((scope) => attachedTo(scope)?.declaration ?? []);
  const location = declarations.map(userLocation).find(Boolean);
  return { rule: rule.id, severity: rule.severity, path, option, message, fix, location };
}

function constructsIn(scope: IConstruct): IConstruct[] {
  for (const stack of stacksOf(scope)) forgetAnswers(stack);
  return scope.node.findAll();
}

function problemsOf(construct: IConstruct): [RuleInfo, Problem][] {
  return [...(attachedTo(construct)?.checks ?? []).flatMap((check) => check()), ...problemsOfUserRules(construct)];
}

function misspeltAcknowledgements(construct: IConstruct): [RuleInfo, Problem][] {
  return [...ACKNOWLEDGEMENT_RULE.check(construct)].map((problem) => [ACKNOWLEDGEMENT_RULE, problem]);
}

function unacknowledged(construct: IConstruct, problems: [RuleInfo, Problem][]): Finding[] {
  return problems
    .filter(([rule, { at }]) => !isAcknowledged(construct, rule.id) && !(at && isAcknowledged(at, rule.id)))
    .map(([rule, problem]) => toFinding(construct, rule, problem));
}

/** Every finding at or below the scope that nobody has acknowledged. */
export function findingsIn(scope: IConstruct): Finding[] {
  const findings = [
    // An acknowledgement on the app is meant for this scope too.
    ...scope.node.scopes.slice(0, -1).flatMap((outer) => unacknowledged(outer, misspeltAcknowledgements(outer))),
    ...constructsIn(scope).flatMap((one) =>
      unacknowledged(one, [...misspeltAcknowledgements(one), ...problemsOf(one)]),
    ),
  ];
  // Children inherit a stack's tags, and would repeat what is wrong with them.
  const said = new Set<string>();
  return findings.filter(({ rule, path, message }) => {
    const scopes = path.split("/").map((_, depth, ids) => ids.slice(0, depth + 1).join("/"));
    const isNew = !scopes.some((outer) => said.has(`${outer} ${rule} ${message}`));
    said.add(`${path} ${rule} ${message}`);
    return isNew;
  });
}

/** The plan checks at or below the scope that have something to check, and cannot run. */
export function skippedChecksIn(scope: IConstruct): SkippedCheck[] {
  const skipped = constructsIn(scope).flatMap((construct) =>
    (attachedTo(construct)?.skips ?? []).flatMap(([rule, reasonOf]) => {
      const reason = reasonOf();
      return reason === undefined ? [] : { rule, path: construct.node.path, reason };
    }),
  );
  return [...new Map(skipped.map((one) => [JSON.stringify(one), one])).values()];
}
