import { KNOWN_FAMILIES } from "../../facts/addresses";
import { isXen } from "../../facts/instances";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";
import { NodeGroupSubject } from "./subject";

const MOST_TYPES = { managed: 20, selfManaged: 40 };
const SIZE = /^(nano|micro|small|medium|large|([2-9]|[1-9]\d+)?xlarge|metal(-\d+xl)?)$/;
const USUAL_SIZES =
  "nano micro small medium large xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge 24xlarge metal".split(" ");

// In so short a word, two swapped letters are too many edits for `nearest`.
function nearestSize(size: string): string | undefined {
  const letters = (word: string): string => [...word].sort().join("");
  return USUAL_SIZES.find((usual) => letters(usual) === letters(size)) ?? nearest(size, USUAL_SIZES);
}

export const INSTANCE_TYPE_RULES = defineRules<NodeGroupSubject>([
  {
    id: "instance-type-list",
    severity: "error",
    summary: `\`instanceTypes\` that is empty, repeats a type, or has over ${MOST_TYPES.managed} (self-managed: ${MOST_TYPES.selfManaged}).`,
    *check({ props: { instanceTypes }, managed }) {
      const option = "instanceTypes";
      const most = managed ? MOST_TYPES.managed : MOST_TYPES.selfManaged;
      const repeated = repeats(instanceTypes, String).map(([type]) => type);
      if (instanceTypes.length === 0)
        yield {
          option,
          message: "instanceTypes is empty; there is nothing to launch.",
          fix: 'Add a type, such as "m6i.large".',
        };
      if (repeated.length > 0)
        yield {
          option,
          message: `instanceTypes repeats ${show(repeated)}; AWS would refuse the group.`,
          fix: "Name each type once.",
        };
      if (instanceTypes.length > most)
        yield {
          option,
          message: `instanceTypes has ${instanceTypes.length} types, and AWS takes at most ${most}.`,
          fix: "Remove some, or make two groups.",
        };
    },
  },
  {
    id: "unknown-instance-type",
    severity: "warning",
    summary: "An instance family or size that the library does not know. It may be new, or misspelt.",
    awsError: "The specified instance type c6i.xlarge is not valid",
    *check({ props: { instanceTypes } }) {
      for (const type of instanceTypes.slice(0, MOST_TYPES.selfManaged)) {
        const [family = "", size] = type.split(".");
        if (size === undefined) continue;
        const knownFamily = KNOWN_FAMILIES.includes(family) || isXen(family);
        // Only the burstable families come in the smallest sizes.
        const tooSmall = /^(nano|micro|small)$/.test(size) && !/^(t\d|m1$)/.test(family);
        if (knownFamily && SIZE.test(size) && !tooSmall) continue;
        const meant = [
          knownFamily ? family : nearest(family, KNOWN_FAMILIES),
          tooSmall ? "large" : SIZE.test(size) ? size : nearestSize(size),
        ];
        yield {
          option: "instanceTypes",
          message: `instanceTypes has ${show(type)}, whose ${knownFamily ? "size" : "family"} the library does not know; if AWS lacks it too, the plan stops.`,
          fix: `${meant.every(Boolean) ? `Did you mean ${show(meant.join("."))}?` : "Check the spelling."} If the type is new, acknowledge this rule.`,
        };
      }
    },
  },
]);
