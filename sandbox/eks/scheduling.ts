import { autoModeProblems, POOL_TAINTS } from "./auto-mode";
import { hasSelfManagedNodes } from "./auto-scaling";
import { fargateProblems, selects } from "./fargate";
import type { ClusterContext, Nodegroup, Tags, Taint } from "./types";

export interface Toleration {
  key?: string;
  operator?: string;
  value?: string;
  effect?: string;
}

export interface Pod {
  namespace: string;
  labels?: Tags;
  tolerations?: Toleration[];
  nodeSelector?: Tags;
  avoidsFargate?: boolean;
}

function tolerates({ key, operator, value = "", effect }: Toleration, taint: Taint): boolean {
  if (effect && effect.toUpperCase() !== taint.effect.replaceAll("_", "")) return false;
  return operator === "Exists" ? !key || key === taint.key : key === taint.key && value === (taint.value ?? "");
}

const toleratesAll = ({ tolerations = [] }: Pod, taints: Taint[] = []): boolean =>
  taints.every((taint) => taint.effect === "PREFER_NO_SCHEDULE" || tolerations.some((item) => tolerates(item, taint)));

const selectsNode = ({ nodeSelector = {} }: Pod, labels: Tags = {}): boolean =>
  Object.entries(nodeSelector).every(([key, value]) => ({ "kubernetes.io/os": "linux", ...labels })[key] === value);

function canRunOn(group: Nodegroup, pod: Pod): boolean {
  const { status, scalingConfig, amiType, taints, labels, nodegroupName } = group;
  const hasNodes = status === "ACTIVE" && scalingConfig.desiredSize > 0 && !amiType.startsWith("WINDOWS");
  return (
    hasNodes &&
    toleratesAll(pod, taints) &&
    selectsNode(pod, { ...labels, "eks.amazonaws.com/nodegroup": nodegroupName })
  );
}

/** Whether a node that exists now could run the pod. The labels and taints of self-managed nodes are not read. */
export async function canRun(context: ClusterContext, pod: Pod): Promise<boolean> {
  const { nodegroups, fargateProfiles, api } = context.cluster;
  if ([...nodegroups.values()].some((group) => canRunOn(group, pod))) return true;
  const hasPool = api.computeConfig?.nodePools?.some((pool) => toleratesAll(pod, POOL_TAINTS[pool]));
  if (hasPool && selectsNode(pod) && (await autoModeProblems(context)).length === 0) return true;
  for (const profile of pod.avoidsFargate || !selectsNode(pod) ? [] : fargateProfiles.values()) {
    const isSelected = selects(profile, pod.namespace, pod.labels ?? {});
    if (isSelected && (await fargateProblems(context, profile)).length === 0) return true;
  }
  return hasSelfManagedNodes(context);
}
