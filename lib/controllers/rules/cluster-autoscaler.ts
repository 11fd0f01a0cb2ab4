import { areAllIsolated, egressOf } from "../../network/egress";
import { selectorMiss } from "../../nodes/rules/selector";
import { defineRules } from "../../preflight/catalog";
import { ClusterAutoscalerProps } from "../options";

export const AUTOSCALER_RULES = defineRules<ClusterAutoscalerProps>([
  {
    id: "autoscaler-image-unreachable",
    severity: "warning",
    summary: "Cluster Autoscaler uses its public container image, but no node has outbound internet access.",
    awsError: "ImagePullBackOff",
    *check({ cluster, image }) {
      const { network } = cluster._settings;
      const { isolation } = egressOf(network, "private");
      if (image !== undefined || !isolation || !areAllIsolated(network, cluster._inventory.compute)) return;
      yield {
        option: "image",
        message: `${isolation.cause} and image is not set, so nodes cannot pull Cluster Autoscaler's container image from its public registry.`,
        fix: "Copy the container image to Amazon ECR, and set image to the copy's URI.",
      };
    },
  },
  {
    id: "autoscaler-selects-no-node",
    severity: "warning",
    summary: "The `nodeSelector` of Cluster Autoscaler matches no node group.",
    *check({ cluster, nodeSelector }) {
      const [first, ...rest] = cluster._inventory.compute.map((compute) => selectorMiss(nodeSelector, compute));
      if (!cluster._settings.created || !first || !rest.every(Boolean)) return;
      yield {
        option: "nodeSelector",
        message: `nodeSelector matches no node group (${first.why}). Unless a node gets those labels in another way, Cluster Autoscaler's pod would stay Pending.`,
        fix: "Use the nodeSelector property of a node group, or add the labels to a node group.",
      };
    },
  },
]);
