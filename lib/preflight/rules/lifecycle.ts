import { IConstruct } from "constructs";
import { defineRules } from "../catalog";

/** The subject is a resource whose `lifecycle` has lost a condition that was added to it, if there is one. */
export const LIFECYCLE_RULES = defineRules<IConstruct | undefined>([
  {
    id: "lifecycle-replaced",
    severity: "warning",
    summary: "A resource's `lifecycle` assigned anew, which drops the library's plan checks and settings on it.",
    *check(block) {
      if (!block) return;
      yield {
        option: "lifecycle",
        message: `The lifecycle of ${block.node.path} has been replaced, so its plan checks, guards and lifecycle settings are gone.`,
        fix: "Keep the existing value: resource.lifecycle = { ...resource.lifecycle, preventDestroy: true }.",
      };
    },
  },
]);
