import { ComputeRecord, TaintRecord } from "../../cluster-base/inventory";
import { isSettings, Settings, valueAt } from "../../core/merge";
import { holds, isKnown } from "../../core/text";

/** Taints that a CNI plugin or CSI driver removes from a node once it runs there. */
const STARTUP_TAINT = /\/agent-not-ready$/;

const DEFAULT_TOLERATION = { key: "CriticalAddonsOnly", operator: "Exists" };

/** Searches the whole configuration, because each add-on has its tolerations at a different depth. */
export function tolerationsIn(value: unknown): Settings[] {
  if (!isSettings(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === "tolerations" && Array.isArray(inner) ? inner.filter(isSettings) : tolerationsIn(inner),
  );
}

function tolerates({ key, operator, value = "", effect }: Settings, taint: TaintRecord): boolean {
  const taintValue = taint.value ?? "";
  const matches =
    operator === "Exists"
      ? !key || key === taint.key
      : key === taint.key && (!isKnown(taintValue) || String(value) === taintValue);
  return matches && (!effect || effect === taint.effect);
}

/** The first taint that keeps an add-on's pods off some compute. A token on either side is assumed to match. */
export function untoleratedTaint(
  { taints = [] }: ComputeRecord,
  addon: string,
  configuration: Settings,
): TaintRecord | undefined {
  if (taints.length === 0 || holds(configuration, (value) => value !== undefined && !isKnown(value))) return undefined;
  // This setting applies to a DaemonSet, but that is all that the Mountpoint CSI driver has before version 2.0.
  if (addon.includes("mountpoint") && valueAt(configuration, "node", "tolerateAllTaints") === true) return undefined;
  const tolerations = [DEFAULT_TOLERATION, ...tolerationsIn(configuration)];
  return taints.find(
    (taint) =>
      taint.effect !== "PreferNoSchedule" &&
      isKnown(taint.key) &&
      !STARTUP_TAINT.test(taint.key) &&
      !tolerations.some((toleration) => tolerates(toleration, taint)),
  );
}
