// Where a controller's pods run. Left unpinned, they could land on Karpenter's nodes, which a destroy takes first.
import { ComputeRecord, Inventory } from "../cluster-base/inventory";
import { selectsPod } from "../cluster-base/scheduling";

export interface ControllerPods {
  readonly chart: string;
  readonly namespace: string;
  readonly nodeGroup?: string;
}

export interface PodPlacement {
  readonly nodeSelector?: Record<string, string>;
  readonly tolerations?: object[];
}

export function linuxGroupsOf({ compute }: Inventory): ComputeRecord[] {
  return compute.filter(
    ({ platform, runsDaemonSets, hasNodePools }) => platform === "linux" && runsDaemonSets && !hasNodePools,
  );
}

/** Fargate takes every pod that a profile selects, whatever nodes there are. */
export function isOnFargate({ compute }: Inventory, { chart, namespace }: ControllerPods): boolean {
  const labels = { "app.kubernetes.io/name": chart, "app.kubernetes.io/instance": chart };
  return compute.some(({ selectors }) => selectsPod(selectors, { namespace, labels }));
}

/** The node group that the pods are pinned to. Ask at synth. */
export function groupFor(inventory: Inventory, pods: ControllerPods): ComputeRecord | undefined {
  const groups = linuxGroupsOf(inventory);
  if (pods.nodeGroup !== undefined) return groups.find(({ name }) => name === pods.nodeGroup);
  return groups.length === 1 && !isOnFargate(inventory, pods) ? groups[0] : undefined;
}

export function placementOf(inventory: Inventory, pods: ControllerPods): PodPlacement {
  const group = groupFor(inventory, pods);
  // An existing cluster has managed node groups that the library does not see, which EKS labels with their names.
  if (!group)
    return pods.nodeGroup === undefined ? {} : { nodeSelector: { "eks.amazonaws.com/nodegroup": pods.nodeGroup } };
  const { labels, taints = [] } = group;
  return {
    nodeSelector: labels?.nodegroup === undefined ? labels : { nodegroup: labels.nodegroup },
    tolerations:
      taints.length > 0
        ? taints.map(({ key, value = "", effect }) => ({ key, operator: "Equal", value, effect }))
        : undefined,
  };
}
