import { ClusterBase } from "../../cluster-base/cluster-base";
import { Latch } from "../../core/lifecycle";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

export const KARPENTER_REMOVED = "karpenter-removed";

export function hasKarpenter({ _inventory: inventory }: ClusterBase): boolean {
  return inventory.singletons.some(({ kind }) => kind === "Karpenter");
}

export const KARPENTER_REMOVAL_CHECKS = definePlanChecks<ClusterBase>([
  {
    id: KARPENTER_REMOVED,
    summary:
      "Karpenter removed from a cluster, which would cut off the nodes that it has launched and leave them running.",
    when: "always",
    applies: (cluster) => !hasKarpenter(cluster),
    check: () =>
      failIf(Latch.WAS_ON, {
        message:
          "The cluster had Karpenter and now has none. Its node IAM role would be deleted, so any nodes that it launched would drop out of the cluster and keep running, with nothing left to terminate them.",
        fix: "Undo the edit. To remove it on purpose, delete its NodePools, wait until their nodes are gone, and acknowledge this rule for one apply.",
      }),
  },
]);
