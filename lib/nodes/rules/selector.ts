import { ComputeRecord } from "../../cluster-base/inventory";
import { isSettings } from "../../core/merge";
import { isKnown } from "../../core/text";
import { architectureOf } from "../../facts/instances";
import { show } from "../../preflight/rule";
import { GENERATED_SUFFIX, hasOwnName } from "../live-group";

/** Domains in which Kubernetes and AWS label nodes by themselves. */
const AUTOMATIC = /(^|\.)(kubernetes\.io|k8s\.io|k8s\.aws|amazonaws\.com|aws\.com)\//;

const EKS_GROUP_LABEL = "eks.amazonaws.com/nodegroup";

function labelsOf({ labels, platform, instanceTypes: [type] = [] }: ComputeRecord): Map<string, string> {
  const all = new Map(Object.entries(labels ?? {}));
  all.set("kubernetes.io/os", platform);
  if (type !== undefined) all.set("kubernetes.io/arch", architectureOf(type) === "arm64" ? "arm64" : "amd64");
  return all;
}

/**
 * Why a `nodeSelector` misses some compute, if it does. A label that is only absent makes no certain miss, since user
 * data or a controller may add it.
 */
export function selectorMiss(selector: unknown, compute: ComputeRecord): { why: string; certain: boolean } | undefined {
  const labels = labelsOf(compute);
  if (!isSettings(selector) || !isKnown(compute.labels ?? {}) || ![...labels.keys()].every(isKnown)) return undefined;
  const wanted = Object.entries(selector).filter(
    ([key, value]) => isKnown(key) && typeof value === "string" && isKnown(value),
  );
  const [other] = wanted.find(([key, value]) => isKnown(labels.get(key)) && labels.get(key) !== value) ?? [];
  if (other !== undefined)
    return { why: `${compute.name} has ${show(labels.get(other))} for ${show(other)}`, certain: true };
  const [, group] = wanted.find(([key]) => key === EKS_GROUP_LABEL) ?? [];
  if (
    group !== undefined &&
    !labels.has(EKS_GROUP_LABEL) &&
    !hasOwnName(compute.owner) &&
    !new RegExp(GENERATED_SUFFIX).test(String(group))
  )
    return {
      why: `${EKS_GROUP_LABEL} holds a managed group's generated name, not ${show(group)}`,
      certain: compute.blocksApply === true,
    };
  const [absent] = wanted.find(([key]) => !labels.has(key) && !AUTOMATIC.test(key)) ?? [];
  return absent === undefined ? undefined : { why: `${compute.name} has no label ${show(absent)}`, certain: false };
}
