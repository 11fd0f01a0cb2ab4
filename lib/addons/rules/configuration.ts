import { valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { PROXY_MODES, typesOf } from "../../facts/addon-schemas";
import { FIRST_AUTOSCALING_BUILDS, KNOWN_ADDONS } from "../../facts/addons";
import { POD_SETTINGS, SettingTypes } from "../../facts/settings";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { mistyped } from "../../preflight/setting-types";
import { AddonSubject } from "./subject";

/** Configuration that an add-on's version refuses, or on which its pods fail. */
export const CONFIGURATION_RULES = defineRules<AddonSubject>([
  {
    id: "cni-no-warm-target",
    severity: "error",
    summary: "Prefix delegation with `WARM_PREFIX_TARGET` at 0, and no target for addresses.",
    awsError: "Setting WARM_PREFIX_TARGET = 0 is not supported while WARM_IP_TARGET/MINIMUM_IP_TARGET is not set",
    *check({ name, configuration }) {
      const env = (key: string): unknown => valueAt(configuration, "env", key);
      if (name !== "vpc-cni" || env("ENABLE_PREFIX_DELEGATION") !== "true" || env("WARM_PREFIX_TARGET") !== "0") return;
      if (["WARM_IP_TARGET", "MINIMUM_IP_TARGET"].some((key) => (env(key) ?? "0") !== "0")) return;
      yield {
        option: "configuration.env.WARM_PREFIX_TARGET",
        message: 'WARM_PREFIX_TARGET is "0" with prefix delegation on; vpc-cni would exit, and no node turn ready.',
        fix: 'Use "1", or set WARM_IP_TARGET and MINIMUM_IP_TARGET.',
      };
    },
  },
  {
    id: "corefile-never-ready",
    severity: "error",
    summary: "A Corefile without the `ready` plugin, which CoreDNS's readiness probe asks.",
    *check({ name, configuration: { corefile } }) {
      if (name !== "coredns" || typeof corefile !== "string" || !isKnown(corefile) || corefile.trim() === "") return;
      // An imported file may hold the plugin.
      if (/(^|[\s{])(ready|import)(?![\w.-])/.test(corefile.replace(/#.*/g, ""))) return;
      yield {
        option: "configuration.corefile",
        message: "configuration.corefile lacks the ready plugin; no CoreDNS pod would pass its readiness probe.",
        fix: 'Add the line "ready" to its server block.',
      };
    },
  },
  {
    id: "addon-setting-shape",
    severity: "error",
    summary: "A well-known setting of a known add-on, such as `replicaCount` or `resources`, with the wrong type.",
    awsError: "ConfigurationValue provided in request is not supported: Json schema validation failed",
    *check({ name, configuration }) {
      const podsAt = KNOWN_ADDONS.get(name)?.podsAt;
      const tables: [string[], SettingTypes][] = [
        [[], typesOf(name)],
        [podsAt ?? [], podsAt ? POD_SETTINGS : {}],
      ];
      for (const [at, types] of tables)
        for (const { path, found, fix } of mistyped(valueAt(configuration, ...at), types)) {
          const option = ["configuration", ...at, path].join(".");
          yield { option, message: `${option} ${found}; ${name} would fail to install.`, fix };
        }
    },
  },
  {
    id: "kube-proxy-mode",
    severity: "error",
    summary: "A `mode` that kube-proxy does not have.",
    awsError: "does not have a value in the enumeration",
    *check({ name, configuration: { mode } }) {
      if (name !== "kube-proxy" || typeof mode !== "string" || !isKnown(mode) || PROXY_MODES.includes(mode)) return;
      yield {
        option: "configuration.mode",
        message: `configuration.mode is ${show(mode)}; EKS would refuse the add-on.`,
        fix: `Use one of ${PROXY_MODES.join(", ")}.`,
      };
    },
  },
  {
    id: "coredns-cannot-autoscale",
    severity: "error",
    summary: "`autoScaling` for a pinned build of CoreDNS from before that setting.",
    awsError: "$.autoScaling: is not defined in the schema",
    *check({ name, version = "", configuration }) {
      const [release = "", build] = version.split("-eksbuild.");
      const first = FIRST_AUTOSCALING_BUILDS.get(release) ?? 0;
      if (name !== "coredns" || !configuration.autoScaling || !(Number(build) < first)) return;
      yield {
        option: "version",
        message: `version ${show(version)} has no autoScaling; EKS would refuse the configuration.`,
        fix: `Remove version, or use "${release}-eksbuild.${first}" or later.`,
      };
    },
  },
]);
