import { NodeGroupSpec } from "./spec";

const AUTOSCALER = "k8s.io/cluster-autoscaler";

/** The tags by which Cluster Autoscaler finds a cluster's groups. EKS sets the same on managed groups. */
export function discoveryTags(clusterName: string): [enabled: string, owner: string] {
  return [`${AUTOSCALER}/enabled`, `${AUTOSCALER}/${clusterName}`];
}

/** The tags of a self-managed group. With no node to look at, the autoscaler learns labels and taints from them. */
export function autoScalingGroupTags({ props, labels, taints }: NodeGroupSpec): Record<string, string> {
  const { name } = props.cluster._settings;
  const [enabled, owner] = discoveryTags(name);
  const allLabels = props.os === "windows" ? { "kubernetes.io/os": "windows", ...labels } : labels;
  return {
    ...props.tags,
    [`kubernetes.io/cluster/${name}`]: "owned",
    [enabled]: props.tags?.[enabled] ?? "true",
    [owner]: "owned",
    ...Object.fromEntries(
      Object.entries(allLabels).map(([key, value]) => [`${AUTOSCALER}/node-template/label/${key}`, value]),
    ),
    ...Object.fromEntries(
      taints.map(({ key, value = "", effect }) => [`${AUTOSCALER}/node-template/taint/${key}`, `${value}:${effect}`]),
    ),
  };
}
