import { parse } from "yaml";
import { CATALOG } from "./addon-catalog";
import { canRun, type Toleration } from "./scheduling";
import type { Addon, ClusterContext } from "./types";

interface Configuration {
  computeType?: string;
  tolerations?: Toleration[];
  controller?: { tolerations?: Toleration[] };
}

async function isScheduled(context: ClusterContext, addon: Addon): Promise<boolean> {
  const kind = CATALOG.get(addon.addonName);
  if (!kind?.deployment) return true;
  const config: Configuration = parse(addon.configurationValues ?? "") ?? {};
  const tolerations =
    config.tolerations ??
    config.controller?.tolerations ??
    (kind.tolerates ?? []).map((key) => ({ key, operator: "Exists" }));
  const avoidsFargate = addon.addonName === "coredns" && config.computeType?.toLowerCase() !== "fargate";
  return canRun(context, {
    namespace: kind.namespace ?? "kube-system",
    labels: kind.labels,
    tolerations,
    avoidsFargate,
  });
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
