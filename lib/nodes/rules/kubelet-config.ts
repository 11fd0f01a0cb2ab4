import { isSettings, valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { IMAGE_GC_DEFAULTS } from "../../facts/kubelet";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { NodeGroupSubject } from "./subject";

const option = "al2023.nodeConfig.kubelet.config";
const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

/** Not a number for anything but a duration in whole hours, minutes and seconds. */
function secondsIn(duration: unknown): number {
  if (typeof duration !== "string" || !/^(\d{1,9}[hms]){1,3}$/.test(duration)) return NaN;
  const parts = [...duration.matchAll(/(\d+)([hms])/g)];
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (SECONDS[unit] ?? NaN), 0);
}

function* conflictsIn(config: unknown): Iterable<[what: string, fix: string]> {
  const at = (key: string): unknown => valueAt(config, key) ?? undefined;
  const numberAt = (key: string, fallback: number): number => {
    const value = at(key) ?? fallback;
    return typeof value === "number" && isKnown(value) ? value : NaN;
  };
  const low = numberAt("imageGCLowThresholdPercent", IMAGE_GC_DEFAULTS.low);
  const high = numberAt("imageGCHighThresholdPercent", IMAGE_GC_DEFAULTS.high);
  if (low >= high || high > 100)
    yield [
      `leaves imageGCLowThresholdPercent at ${low} and imageGCHighThresholdPercent at ${high}`,
      "Set both, with low < high ≤ 100.",
    ];
  if (secondsIn(at("shutdownGracePeriodCriticalPods")) > secondsIn(at("shutdownGracePeriod") ?? "0s"))
    yield [
      "has a shutdownGracePeriodCriticalPods that is longer than shutdownGracePeriod",
      "Raise shutdownGracePeriod: it includes the time for critical pods.",
    ];
  if (at("serializeImagePulls") === true && numberAt("maxParallelImagePulls", 1) > 1)
    yield ["has maxParallelImagePulls above 1 beside serializeImagePulls", "Set serializeImagePulls to false."];
  const [soft, periods = {}] = [at("evictionSoft"), at("evictionSoftGracePeriod")];
  if (!isSettings(soft) || !isSettings(periods) || !Object.keys(periods).every(isKnown)) return;
  // The kubelet ignores a threshold of 0% or 100%.
  const bare = Object.entries(soft)
    .filter(([, limit]) => typeof limit === "string" && isKnown(limit) && !/^(0|100)%$/.test(limit))
    .map(([signal]) => signal)
    .filter((signal) => isKnown(signal) && !Object.hasOwn(periods, signal));
  if (bare.length > 0)
    yield [`has ${show(bare)} in evictionSoft with no grace period`, "Give each one in evictionSoftGracePeriod."];
}

export const KUBELET_CONFIG_RULES = defineRules<NodeGroupSubject>([
  {
    id: "kubelet-settings-conflict",
    severity: "error",
    summary: "Kubelet settings that contradict each other or a default, such as a soft eviction with no grace period.",
    *check({ props: { al2023, imageId, userDataTemplate } }) {
      const kubelet = al2023?.nodeConfig?.kubelet;
      const flags = valueAt(kubelet, "flags") ?? [];
      // A flag, a template or the user's own image may supply the other half of a pair.
      if ((imageId ?? userDataTemplate) !== undefined || !Array.isArray(flags) || !isKnown(flags)) return;
      const supplies = (flag: unknown): boolean =>
        !isKnown(flag) || (typeof flag === "string" && /--(image-gc|eviction-soft|serialize|config)/.test(flag));
      if (flags.some(supplies)) return;
      for (const [what, fix] of conflictsIn(valueAt(kubelet, "config")))
        yield { option, message: `${option} ${what}; the kubelet would exit, and no node would join.`, fix };
    },
  },
]);
