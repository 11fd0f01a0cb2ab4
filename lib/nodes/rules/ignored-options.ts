import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { SelfManagedNodeGroupOptions } from "../options";
import { NodeGroupSpec } from "../spec";
import { NodeGroupSubject } from "./subject";

type Case = [option: keyof SelfManagedNodeGroupOptions, ignored: boolean, why: string, otherwise: string];

// A value that asks for what happens anyway, such as `forceUpdate: false`, loses nothing.
function casesOf({ props, managed }: NodeGroupSpec): Case[] {
  const { onDemandBase, onDemandPercent, desiredSize, initialSize, capacity = "on-demand" } = props;
  const selfManaged = "the group is self-managed";
  const notSpot = `capacity is ${show(capacity)}`;
  const spot = capacity === "spot";
  return [
    ["maxUnavailable", !managed, selfManaged, "use maxUnavailablePercent"],
    ["forceUpdate", !managed && props.forceUpdate === true, selfManaged, "use a managed group"],
    ["nodeRepair", !managed && props.nodeRepair === true, selfManaged, "use a managed group"],
    ["maxUnavailablePercent", managed && props.maxUnavailable !== undefined, "so is maxUnavailable", "remove that"],
    ["onDemandBase", !spot && isKnown(onDemandBase) && onDemandBase > 0, notSpot, 'use capacity "spot"'],
    ["onDemandPercent", !spot && isKnown(onDemandPercent) && onDemandPercent < 100, notSpot, 'use capacity "spot"'],
    [
      "initialSize",
      isKnown(desiredSize) && isKnown(initialSize) && desiredSize !== initialSize,
      "desiredSize is set too",
      "remove that",
    ],
    ["subnets", props.subnetIds !== undefined, "subnetIds is set too", "remove that"],
    ["releaseVersion", props.imageId !== undefined, "imageId names the image", "remove that"],
    [
      "releaseVersion",
      !managed && props.os === "windows" && props.imageId === undefined,
      "only the newest Windows image can be looked up",
      "pin the image with imageId",
    ],
  ];
}

export const IGNORED_OPTION_RULES = defineRules<NodeGroupSubject>([
  {
    id: "node-option-ignored",
    severity: "error",
    summary: "An option that the kind of group, its capacity or another option leaves without effect.",
    *check(spec) {
      for (const [option, ignored, why, otherwise] of casesOf(spec)) {
        const value = spec.props[option];
        if (!ignored || value === undefined) continue;
        yield {
          option,
          message: `${option} is set${isKnown(value) ? ` to ${show(value)}` : ""}, but ${why}; it would have no effect.`,
          fix: `Remove it, or ${otherwise}.`,
        };
      }
    },
  },
]);
