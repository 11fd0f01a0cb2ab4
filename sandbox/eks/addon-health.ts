import { parse } from "yaml";
import { CATALOG } from "./addon-catalog";
import { autoModeProblems, POOL_TAINTS } from "./auto-mode";
import { hasSelfManagedNodes } from "./auto-scaling";
import { fargateProblems, selects } from "./fargate";
import type { Addon, ClusterContext, Nodegroup, Taint } from "./types";

interface Toleration {
  key?: string;
  operator?: string;
  value?: string;
  effect?: string;
}

interface Configuration {
  computeType?: string;
  tolerations?: Toleration[];
  controller?: { tolerations?: Toleration[] };
}

function tolerates({ key, operator, value = "", effect }: Toleration, taint: Taint): boolean {
  if (effect && effect.toUpperCase() !== taint.effect.replaceAll("_", "")) return false;
  return operator === "Exists" ? !key || key === taint.key : key === taint.key && value === (taint.value ?? "");
}

const toleratesAll = (tolerations: Toleration[], taints: Taint[] = []): boolean =>
  taints.every((taint) => taint.effect === "PREFER_NO_SCHEDULE" || tolerations.some((item) => tolerates(item, taint)));

function canRunOn({ status, scalingConfig, amiType, taints }: Nodegroup, tolerations: Toleration[]): boolean {
  return (
    status === "ACTIVE" &&
    scalingConfig.desiredSize > 0 &&
    !amiType.startsWith("WINDOWS") &&
    toleratesAll(tolerations, taints)
  );
}

async function isScheduled(context: ClusterContext, addon: Addon): Promise<boolean> {
  const { nodegroups, fargateProfiles, api } = context.cluster;
  const kind = CATALOG.get(addon.addonName);
  if (!kind?.deployment) return true;
  const config: Configuration = parse(addon.configurationValues ?? "") ?? {};
  const tolerations =
    config.tolerations ??
    config.controller?.tolerations ??
    (kind.tolerates ?? []).map((key) => ({ key, operator: "Exists" }));
  if ([...nodegroups.values()].some((group) => canRunOn(group, tolerations))) return true;
  const hasPool = api.computeConfig?.nodePools?.some((pool) => toleratesAll(tolerations, POOL_TAINTS[pool]));
  if (hasPool && (await autoModeProblems(context)).length === 0) return true;

  const mayUseFargate = addon.addonName !== "coredns" || config.computeType?.toLowerCase() === "fargate";
  for (const profile of mayUseFargate ? fargateProfiles.values() : []) {
    const isSelected = selects(profile, kind.namespace ?? "kube-system", kind.labels ?? {});
    if (isSelected && (await fargateProblems(context, profile)).length === 0) return true;
  }
  return hasSelfManagedNodes(context);
}

/** Updates an add-on's status according to the nodes that currently exist. */
export async function refreshHealth(context: ClusterContext, addon: Addon): Promise<Addon> {
  const isHealthy = await isScheduled(context, addon);
  const issue = { code: "InsufficientNumberOfReplicas", message: "No node can run the add-on's pods." };
  return Object.assign(addon, {
    status: isHealthy ? "ACTIVE" : "DEGRADED",
    health: { issues: isHealthy ? [] : [issue] },
  });
}
