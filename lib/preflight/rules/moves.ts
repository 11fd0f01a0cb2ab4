import { Construct } from "constructs";
import { formerPathsOf } from "../../core/moves";
import { defineRules } from "../catalog";
import { show } from "../rule";

/** For a construct whose `name` in AWS defaults to its construct id. */
export const MOVED_NAME_RULES = defineRules<{ readonly scope: Construct; readonly name?: string }>([
  {
    id: "move-changes-name",
    severity: "error",
    summary:
      "`Refactor.movedFrom` from another construct ID, for a node group, Fargate profile or workload role that takes its name in AWS from that ID.",
    *check({ scope, name }) {
      const formerId = formerPathsOf(scope)
        .map((ids) => ids.at(-1))
        .find((id) => id !== scope.node.id);
      if (name !== undefined || formerId === undefined) return;
      yield {
        option: "name",
        message: `name defaults to the construct ID, which was ${show(formerId)} and is now ${show(scope.node.id)}, so its resources would be replaced despite Refactor.movedFrom.`,
        fix: `Set name to ${show(formerId)}, or keep the old ID. To have them replaced under the new name, acknowledge this rule.`,
      };
    },
  },
]);
