// Rules that users add with `Preflight.addRule`.
import { IConstruct } from "constructs";
import { catalog, RETIRED_RULE_IDS } from "./catalog";
import { attachedTo, attachTo } from "./registry";
import { IRule, Problem, RuleInfo, show } from "./rule";

const idsByApp = new WeakMap<IConstruct, Set<string>>();

/** The ids of the user's rules anywhere in the construct's app. */
export function userRuleIds(construct: IConstruct): Set<string> {
  const ids = idsByApp.get(construct.node.root) ?? new Set<string>();
  idsByApp.set(construct.node.root, ids);
  return ids;
}

export function addUserRule(scope: IConstruct, rule: IRule): void {
  const fault = faultOf(rule);
  if (fault) throw new Error(`Preflight.addRule cannot use this rule: ${fault}`);
  attachTo(scope).userRules.push(rule);
  userRuleIds(scope).add(rule.metadata.id);
}

function faultOf(rule: Partial<IRule> | undefined): string | undefined {
  const { id, severity } = rule?.metadata ?? {};
  if (typeof id !== "string" || !/^[^\s[\]]+$/.test(id))
    return `metadata.id is ${show(id)}. Use an id with no spaces or brackets, such as "acme-no-spot".`;
  if (RETIRED_RULE_IDS.includes(id) || catalog().some((entry) => entry.rule.id === id))
    return `metadata.id is ${show(id)}, which is the id of a built-in rule. Start it with a prefix of your own, such as "acme-".`;
  if (severity !== "error" && severity !== "warning")
    return `metadata.severity is ${show(severity)}. Use "error" or "warning".`;
  if (typeof rule?.check !== "function")
    return `check is ${show(rule?.check)}. It must be a function that takes a construct and returns a list of violations.`;
  return undefined;
}

/** What the rules that were added to the construct, or to a scope around it, say of it. */
export function problemsOfUserRules(construct: IConstruct): [RuleInfo, Problem][] {
  if (userRuleIds(construct).size === 0) return [];
  const rules = new Set(construct.node.scopes.flatMap((scope) => attachedTo(scope)?.userRules ?? []));
  return [...rules].flatMap((rule) => {
    try {
      return (rule.check(construct) ?? []).map(({ option, message, fix }): [RuleInfo, Problem] => [
        rule.metadata,
        { option, message, fix },
      ]);
    } catch (cause) {
      throw new Error(`The rule ${rule.metadata.id} failed while it checked ${construct.node.path}: ${cause}`, {
        cause,
      });
    }
  });
}
