import { TomlError } from "smol-toml";
import { isSettings, Settings, valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { KUBELET_SETTINGS, NODEADM_SETTINGS, SettingTypes } from "../../facts/settings";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { mistyped, respelt } from "../../preflight/setting-types";
import { nearest } from "../../preflight/suggest";
import { readToml } from "../os/bottlerocket";
import { NodeGroupSubject } from "./subject";

const option = "al2023.nodeConfig";
const SPEC_KEYS = ["cluster", "containerd", "featureGates", "instance", "kubelet"];
const DOCUMENT_KEYS = ["apiVersion", "kind", "spec"];

function sectionsOf(nodeConfig: Settings): [option: string, settings: unknown, types: SettingTypes][] {
  return [
    [option, nodeConfig, NODEADM_SETTINGS],
    [`${option}.kubelet.config`, valueAt(nodeConfig, "kubelet", "config"), KUBELET_SETTINGS],
  ];
}

export const NODE_CONFIG_RULES = defineRules<NodeGroupSubject>([
  {
    id: "node-config-shape",
    severity: "error",
    summary:
      "A whole NodeConfig where only its `spec` belongs, or a well-known setting of nodeadm or the kubelet with the wrong type.",
    *check({ props: { al2023: { nodeConfig = {} } = {} } }) {
      const outer = Object.keys(nodeConfig).filter((key) => DOCUMENT_KEYS.includes(key));
      if (outer.length > 0)
        yield {
          option,
          message: `${option} has ${show(outer)}, which would end up inside spec; nodeadm would not apply the settings.`,
          fix: "Give only what goes under spec, such as { kubelet: { config: { … } } }.",
        };
      for (const [at, settings, types] of sectionsOf(nodeConfig))
        for (const { path, found, fix } of mistyped(settings, types))
          yield {
            option: `${at}.${path}`,
            message: `${at}.${path} ${found}, which cannot be read; the nodes would not join.`,
            fix,
          };
      const toml = valueAt(nodeConfig, "containerd", "config");
      const read = typeof toml === "string" && isKnown(toml) ? readToml(toml) : undefined;
      if (read instanceof TomlError)
        yield {
          option: `${option}.containerd.config`,
          message: `${option}.containerd.config is not TOML at line ${read.line}; the nodes would not join.`,
          fix: "Correct that line.",
        };
    },
  },
  {
    id: "unknown-node-config-key",
    severity: "warning",
    summary: "A key at the top of `nodeConfig` that the library does not know of nodeadm.",
    *check({ props: { al2023 } }) {
      for (const key of Object.keys(al2023?.nodeConfig ?? {}).filter(isKnown)) {
        if (SPEC_KEYS.includes(key) || DOCUMENT_KEYS.includes(key)) continue;
        const meant = nearest(key, SPEC_KEYS);
        yield {
          option,
          message: `${option} has the key ${show(key)}; unless nodeadm has gained it, it is not applied.`,
          fix: meant ? `Did you mean ${meant}?` : `The known keys are ${SPEC_KEYS.join(", ")}.`,
        };
      }
    },
  },
  {
    id: "kubelet-setting-misplaced",
    severity: "warning",
    summary: "A well-known kubelet setting outside `kubelet.config`, or spelt as its flag is.",
    *check({ props: { al2023 } }) {
      const kubelet = al2023?.nodeConfig?.kubelet;
      for (const key of Object.values(KUBELET_SETTINGS)
        .flat()
        .filter((one) => valueAt(kubelet, one) !== undefined))
        yield {
          option: `${option}.kubelet.${key}`,
          message: `${option}.kubelet has ${key}, where it never reaches the kubelet.`,
          fix: "Move it under kubelet.config.",
        };
      const config = valueAt(kubelet, "config");
      // No setting has a hyphen or an underscore in its name.
      const asFlags = Object.keys(isSettings(config) ? config : {}).filter((key) => isKnown(key) && /[-_]/.test(key));
      const fixes = new Map(
        asFlags.map((key) => [key, "Use its name in KubeletConfiguration, or put the flag in kubelet.flags."]),
      );
      for (const { path, meant } of respelt(config, KUBELET_SETTINGS)) fixes.set(path, `Did you mean ${meant}?`);
      for (const [path, fix] of fixes)
        yield {
          option: `${option}.kubelet.config`,
          message: `${option}.kubelet.config has ${show(path)}, which the kubelet does not know.`,
          fix,
        };
    },
  },
  {
    id: "node-name-unmapped",
    severity: "warning",
    summary: "nodeadm's `InstanceIdNodeName` on the library's node role, which is mapped to the private DNS name.",
    *check({ props: { al2023, roleArn } }) {
      if (valueAt(al2023?.nodeConfig, "featureGates", "InstanceIdNodeName") !== true || roleArn !== undefined) return;
      yield {
        option: `${option}.featureGates`,
        message:
          "InstanceIdNodeName names nodes by their instance id; unless their role is mapped to that name, they cannot register.",
        fix: "Remove it, or give a roleArn that you map to system:node:{{SessionName}}.",
      };
    },
  },
]);
