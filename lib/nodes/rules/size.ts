import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { NodeGroupSubject } from "./subject";

const NODES_QUOTA = 450;

export const SIZE_RULES = defineRules<NodeGroupSubject>([
  {
    id: "impossible-size",
    severity: "error",
    summary:
      "Sizes that break 0 ≤ `minSize` ≤ `desiredSize` or `initialSize` ≤ `maxSize`, or a managed `maxSize` of 0.",
    awsError: "Minimum capacity 12 can't be greater than desired size 3",
    *check({ sizes: { min, max, initial, desired }, managed }) {
      const start = desired === undefined ? "initialSize" : "desiredSize";
      const chain = Object.entries({ minSize: min, [start]: initial, maxSize: max }).filter(([, size]) =>
        isKnown(size),
      );
      const fix = `Keep 0 ≤ minSize ≤ ${start} ≤ maxSize.`;
      const negative = chain.find(([, size]) => size < 0);
      const pairs = chain.flatMap((low, index) => chain.slice(index + 1).map((high) => ({ low, high })));
      const crossed = pairs.find(({ low, high }) => low[1] > high[1]);
      if (negative) {
        yield { option: negative[0], message: `${negative.join(" is ")}; AWS would refuse the group.`, fix };
      } else if (managed && max === 0) {
        yield {
          option: "maxSize",
          message: "maxSize is 0; EKS would refuse the group.",
          fix: "Use maxSize 1 or more. For no nodes, set minSize and desiredSize to 0.",
        };
      } else if (crossed) {
        const message = `${crossed.low.join(" ")} is above ${crossed.high.join(" ")}; AWS makes no such group.`;
        const isInitial = [crossed.low[0], crossed.high[0]].includes("initialSize");
        yield {
          option: crossed.low[0],
          message,
          fix: isInitial ? `${fix} A running group no longer needs its initialSize.` : fix,
        };
      }
    },
  },
  {
    id: "update-limit-above-size",
    severity: "error",
    summary: "A managed group's `maxUnavailable` above its `maxSize`.",
    awsError: "max-unavailable must be within the range 1 and max size of the node group",
    *check({ managed, sizes: { max }, props: { maxUnavailable } }) {
      if (!managed || !isKnown(max) || !isKnown(maxUnavailable) || maxUnavailable <= max) return;
      yield {
        option: "maxUnavailable",
        message: `maxUnavailable ${maxUnavailable} is above maxSize ${max}; EKS would refuse the group.`,
        fix: "Lower it, or use maxUnavailablePercent.",
      };
    },
  },
  {
    id: "node-count-quota",
    severity: "warning",
    summary: `A managed group that may grow beyond ${NODES_QUOTA} nodes, EKS's default quota.`,
    *check({ managed, sizes: { max } }) {
      if (!managed || !isKnown(max) || max <= NODES_QUOTA) return;
      yield {
        option: "maxSize",
        message: `maxSize is ${max}, and EKS's default quota is ${NODES_QUOTA} nodes in a group.`,
        fix: "Split the group, or have AWS raise the quota.",
      };
    },
  },
]);
