import { isSettings, valueAt } from "../../../core/merge";
import { isKnown } from "../../../core/text";
import { IMAGE_GC_DEFAULTS } from "../../../facts/kubelet";
import { show } from "../../../preflight/rule";
import { SystemRule } from "../node-setup";

const option = "al2023.nodeConfig.kubelet.config";
const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

/** Returns NaN unless the value is a duration in whole hours, minutes and seconds. NaN fails every comparison. */
function secondsIn(duration: unknown): number {
  if (typeof duration !== "string" || !/^(\d{1,9}[hms]){1,3}$/.test(duration)) return NaN;
  const parts = [...duration.matchAll(/(\d+)([hms])/g)];
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (SECONDS[unit] ?? NaN), 0);
}

function* conflictsIn(config: unknown): Iterable<[conflict: string, fix: string]> {
  const at = (key: string): unknown => valueAt(config, key) ?? undefined;
  const numberAt = (key: string, fallback: number): number => {
    const value = at(key) ?? fallback;
    return typeof value === "number" && isKnown(value) ? value : NaN;
  };
  const low = numberAt("imageGCLowThresholdPercent", IMAGE_GC_DEFAULTS.low);
  const high = numberAt("imageGCHighThresholdPercent", IMAGE_GC_DEFAULTS.high);
  if (low >= high || high > 100)
    yield [
      `imageGCLowThresholdPercent is ${low} and imageGCHighThresholdPercent is ${high}, after the kubelet's defaults are applied`,
      "Set both, so that the low threshold is below the high threshold and the high threshold is at most 100.",
    ];
  if (secondsIn(at("shutdownGracePeriodCriticalPods")) > secondsIn(at("shutdownGracePeriod") ?? "0s"))
    yield [
      "shutdownGracePeriodCriticalPods is longer than shutdownGracePeriod",
      "Increase shutdownGracePeriod, which includes the time for critical pods.",
    ];
  if (at("serializeImagePulls") === true && numberAt("maxParallelImagePulls", 1) > 1)
    yield [
      "maxParallelImagePulls is greater than 1 while serializeImagePulls is true",
      "Set serializeImagePulls to false.",
    ];
  const [soft, periods = {}] = [at("evictionSoft"), at("evictionSoftGracePeriod")];
  if (!isSettings(soft) || !isSettings(periods) || !Object.keys(periods).every(isKnown)) return;
  // The kubelet ignores a threshold of 0% or 100%.
  const withoutPeriod = Object.entries(soft)
    .filter(([, limit]) => typeof limit === "string" && isKnown(limit) && !/^(0|100)%$/.test(limit))
    .map(([signal]) => signal)
    .filter((signal) => isKnown(signal) && !Object.hasOwn(periods, signal));
  if (withoutPeriod.length > 0)
    yield [
      `evictionSoft has the signals ${show(withoutPeriod)} with no grace period`,
      "Add each of those signals to evictionSoftGracePeriod.",
    ];
}

export const kubeletSettingsConflict: SystemRule = {
  id: "kubelet-settings-conflict",
  severity: "error",
  summary:
    "Kubelet settings in `al2023.nodeConfig` that contradict each other or a default, such as a soft eviction threshold with no grace period.",
  *check({ options: { al2023, imageId, userDataTemplate } }) {
    const kubelet = al2023?.nodeConfig?.kubelet;
    const flags = valueAt(kubelet, "flags") ?? [];
    // A kubelet flag, a template or a custom AMI may supply the other setting of a pair.
    if ((imageId ?? userDataTemplate) !== undefined || !Array.isArray(flags) || !isKnown(flags)) return;
    const maySupplySetting = (flag: unknown): boolean =>
      !isKnown(flag) || (typeof flag === "string" && /--(image-gc|eviction-soft|serialize|config)/.test(flag));
    if (flags.some(maySupplySetting)) return;
    for (const [conflict, fix] of conflictsIn(valueAt(kubelet, "config")))
      yield {
        option,
        message: `In ${option}, ${conflict}. The kubelet would exit at startup, so no node would join the cluster.`,
        fix,
      };
  },
};
