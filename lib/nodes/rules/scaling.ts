import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { quotaRule } from "../../preflight/quota-rule";
import { NodeGroupSubject } from "./subject";

const NODES_QUOTA = 450;

export const SCALING_RULES = defineRules<NodeGroupSubject>([
  {
    id: "impossible-size",
    severity: "error",
    summary:
      "Node group sizes that are negative or out of order, such as a `desiredSize` above `maxSize`, or a `maxSize` of 0 on a managed node group.",
    awsError: "Minimum capacity 12 can't be greater than desired size 3",
    *check({ sizes: { min, max, initial, desired }, managed }) {
      const start = desired === undefined ? "initialSize" : "desiredSize";
      const chain = Object.entries({ minSize: min, [start]: initial, maxSize: max }).filter(([, size]) =>
        isKnown(size),
      );
      const fix = `Choose sizes so that 0 ≤ minSize ≤ ${start} ≤ maxSize.`;
      const negative = chain.find(([, size]) => size < 0);
      const pairs = chain.flatMap((low, index) => chain.slice(index + 1).map((high) => ({ low, high })));
      const outOfOrder = pairs.find(({ low, high }) => low[1] > high[1]);
      if (negative) {
        yield {
          option: negative[0],
          message: `${negative.join(" is ")}, but a size cannot be negative, so AWS would reject the node group.`,
          fix,
        };
      } else if (managed && max === 0) {
        yield {
          option: "maxSize",
          message: "maxSize is 0, but EKS requires at least 1, so it would reject the node group.",
          fix: "Set maxSize to 1 or more. To run no nodes, set minSize and desiredSize to 0.",
        };
      } else if (outOfOrder) {
        const message = `${outOfOrder.low.join(" ")} is above ${outOfOrder.high.join(" ")}, so AWS would reject the node group.`;
        const isInitial = [outOfOrder.low[0], outOfOrder.high[0]].includes("initialSize");
        yield {
          option: outOfOrder.low[0],
          message,
          fix: isInitial ? `${fix} If the node group already exists, you can remove initialSize.` : fix,
        };
      }
    },
  },
  {
    id: "update-limit-above-size",
    severity: "error",
    summary: "A managed node group whose `maxUnavailable` is greater than its `maxSize`.",
    awsError: "max-unavailable must be within the range 1 and max size of the node group",
    *check({ managed, sizes: { max }, props: { maxUnavailable } }) {
      if (!managed || !isKnown(max) || !isKnown(maxUnavailable) || maxUnavailable <= max) return;
      yield {
        option: "maxUnavailable",
        message: `maxUnavailable ${maxUnavailable} is above maxSize ${max}, so EKS would reject the node group.`,
        fix: "Lower maxUnavailable, or use maxUnavailablePercent instead.",
      };
    },
  },
  quotaRule(
    {
      id: "node-count-quota",
      summary: `A managed node group whose \`maxSize\` exceeds the default EKS quota of ${NODES_QUOTA} nodes.`,
    },
    [
      {
        name: "Nodes per managed node group",
        service: "Amazon EKS",
        defaultValue: NODES_QUOTA,
        option: "maxSize",
        count: ({ managed, sizes }) => (managed ? sizes.max : undefined),
        describe: (count) => `maxSize is ${count}`,
        fix: "Split the node group",
      },
    ],
  ),
]);
