// Keys of `configuration` that an add-on's schema lacks. A newer version may add one, so only an evident mistake is an error.
import { isSettings, valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { CATALOG_AS_OF } from "../../facts/addon-catalog";
import { CHART_ONLY_SETTINGS, levelsOf } from "../../facts/addon-schemas";
import { KNOWN_ADDONS } from "../../facts/addons";
import { POD_SETTINGS } from "../../facts/settings";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { isSlip, nearest, squash } from "../../preflight/suggest";
import { AddonSubject } from "./subject";

const NOT_IN_SCHEMA = "is not defined in the schema and the schema does not allow additional properties";
const REPLICAS = ["replicas", "replicaCount"];

interface StrayKey {
  readonly option: string;
  /** The nearest key that the schema has. */
  readonly near?: string;
  /** Given where the mistake is evident. */
  readonly fix?: string;
}

const optionAt = (...path: string[]): string => ["configuration", ...path].filter(Boolean).join(".");

function* strayKeys({ name, configuration, enabled }: AddonSubject): Iterable<StrayKey> {
  if (enabled === false) return;
  const levels = levelsOf(name);
  for (const [path, known] of levels) {
    const settings = path ? valueAt(configuration, ...path.split(".")) : configuration;
    if (!isSettings(settings) || !isKnown(settings)) continue;
    for (const [key, value] of Object.entries(settings)) {
      if (value === undefined || !isKnown(key) || known.includes(key)) continue;
      yield { option: optionAt(path, key), near: nearest(key, known), fix: evidentFix(name, levels, path, key) };
    }
  }
}

function evidentFix(addon: string, levels: Map<string, string[]>, path: string, key: string): string | undefined {
  // The schema and an umbrella chart put the settings under such names.
  if (!path && [squash(addon), "properties"].includes(squash(key)))
    return "Move the settings in it up to configuration.";
  const meant = levels.get(path)?.find((one) => isSlip(key, one) || (REPLICAS.includes(key) && REPLICAS.includes(one)));
  if (meant) return `Did you mean ${meant}?`;
  if (["", "env"].includes(path) && CHART_ONLY_SETTINGS.includes(key))
    return "Remove it: only the Helm chart takes it.";
  const homes = homesOf(addon, levels, path, key);
  return homes.length > 0 ? `Move it under ${homes.map((home) => optionAt(home)).join(" or ")}.` : undefined;
}

/** Where a key belongs that is one level too high. Siblings, such as `node` and `controller`, often gain each other's keys. */
function homesOf(addon: string, levels: Map<string, string[]>, path: string, key: string): string[] {
  const podsAt = KNOWN_ADDONS.get(addon)?.podsAt?.join(".");
  if (!path && podsAt && Object.values(POD_SETTINGS).flat().includes(key)) return [podsAt];
  const having = [...levels].filter(([, keys]) => keys.includes(key)).map(([home]) => home);
  if (addon !== "vpc-cni" || !["", "env"].includes(path))
    return having.filter((home) => home.split(".").slice(0, -1).join(".") === path && key !== "enabled");
  const isVariable = /^[A-Z0-9]+(_[A-Za-z0-9]+)+$/.test(key);
  return having.length === 0 && isVariable && !path ? ["env"] : having;
}

export const SCHEMA_RULES = defineRules<AddonSubject>([
  {
    id: "addon-setting-misplaced",
    severity: "error",
    summary:
      "A key of a known add-on's `configuration` that is misspelt, at the wrong level, or only for its Helm chart.",
    awsError: NOT_IN_SCHEMA,
    *check(addon) {
      for (const { option, fix } of strayKeys(addon))
        if (fix) yield { option, message: `${addon.name} has no ${show(option)}; EKS would refuse the add-on.`, fix };
    },
  },
  {
    id: "addon-setting-unknown",
    severity: "warning",
    summary: "Any other key of `configuration`, or of its main parts, that no known version of the add-on takes.",
    awsError: NOT_IN_SCHEMA,
    *check(addon) {
      for (const { option, near, fix } of strayKeys(addon)) {
        if (fix) continue;
        yield {
          option,
          message: `No version of ${addon.name} had ${show(option)} on ${CATALOG_AS_OF}; unless it is newer, EKS refuses the add-on.`,
          fix: `${near ? `Did you mean ${near}? ` : ""}See: aws eks describe-addon-configuration`,
        };
      }
    },
  },
]);
