import { IConstruct } from "constructs";
import { catalog, register, RETIRED_RULE_IDS } from "../catalog";
import { attachedTo } from "../registry";
import { Rule, show } from "../rule";
import { nearest } from "../suggest";
import { userRuleIds } from "../user-rules";

// It is only a warning, since an error would break programs that work.
export const ACKNOWLEDGEMENT_RULE = register<Rule<IConstruct>>("synth", {
  id: "acknowledge-has-no-effect",
  severity: "warning",
  summary: "An id in `acknowledge` that no rule has, or that belongs to a rule which cannot be acknowledged.",
  *check(construct) {
    for (const id of attachedTo(construct)?.acknowledged ?? []) {
      const entries = catalog().filter(({ rule }) => rule.id === id);
      const stages = entries.map(({ stage }) => stage);
      if (stages.includes("synth") || stages.includes("plan")) continue;
      if (RETIRED_RULE_IDS.includes(id) || userRuleIds(construct).has(id)) continue;
      if (entries.length > 0) {
        const why = stages.includes("guard")
          ? "a guard, whose own message says how to make the change on purpose"
          : "an error that a constructor throws, because nothing can be built from such options";
        const message = `acknowledge has ${show(id)}, which cannot be acknowledged. It is ${why}.`;
        yield { option: "acknowledge", message, fix: "Remove it." };
        continue;
      }
      const meant = nearest(id, [...catalog().map(({ rule }) => rule.id), ...userRuleIds(construct)]);
      yield {
        option: "acknowledge",
        message: `acknowledge has ${show(id)}, which is not the id of any rule, so it silences nothing.`,
        fix: meant ? `Did you mean ${show(meant)}?` : "Remove it, or use an id that Preflight.rules() lists.",
      };
    }
  },
});
