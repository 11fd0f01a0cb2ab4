import { selectorMiss } from "../../nodes/rules/selector";
import { defineRules } from "../../preflight/catalog";
import { ClusterAutoscalerProps } from "../options";

export const AUTOSCALER_RULES = defineRules<ClusterAutoscalerProps>([
  {
    id: "autoscaler-image-unreachable",
    severity: "warning",
    summary: "The autoscaler's public image in a VPC with no NAT gateway.",
    awsError: "ImagePullBackOff",
    *check({ cluster, image }) {
      const hasPublicNodes = cluster._inventory.compute.some(({ tier }) => tier === "public");
      if (image !== undefined || cluster._settings.network?._spec?.nat !== "none" || hasPublicNodes) return;
      yield {
        option: "image",
        message: 'image is left out and nat is "none", so no node could pull the autoscaler.',
        fix: "Copy its image to ECR, and name that in image.",
      };
    },
  },
  {
    id: "autoscaler-selects-no-node",
    severity: "warning",
    summary: "A `nodeSelector` for the autoscaler that matches no group.",
    *check({ cluster, nodeSelector }) {
      const [first, ...rest] = cluster._inventory.compute.map((compute) => selectorMiss(nodeSelector, compute));
      if (!cluster._settings.made || !first || !rest.every(Boolean)) return;
      yield {
        option: "nodeSelector",
        message: `nodeSelector matches no group (${first.why}); unless a node gets those labels some other way, the autoscaler never starts.`,
        fix: "Use a group's nodeSelector, or add the labels to a group.",
      };
    },
  },
]);
