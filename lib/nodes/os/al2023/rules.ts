import { TomlError } from "smol-toml";
import { isSettings, Settings, valueAt } from "../../../core/merge";
import { isKnown } from "../../../core/text";
import { KUBELET_SETTINGS, NODEADM_SETTINGS, SettingTypes } from "../../../facts/settings";
import { Problem, show } from "../../../preflight/rule";
import { mistyped, respelt } from "../../../preflight/setting-types";
import { nearest } from "../../../preflight/suggest";
import { NodeGroupOptions } from "../../options";
import { BASH, scriptsCallingBootstrapSh } from "../bash";
import { SystemRule } from "../node-setup";
import { userScripts } from "../scripts";
import { readToml } from "../toml";

const option = "al2023.nodeConfig";
const SPEC_KEYS = ["cluster", "containerd", "featureGates", "instance", "kubelet"];
const DOCUMENT_KEYS = ["apiVersion", "kind", "spec"];

/** The fields that nodeadm requires under `spec.cluster` along with `apiServerEndpoint`, each with its placeholder. */
const CLUSTER_FIELDS = { name: "clusterName", certificateAuthority: "caBase64", cidr: "serviceCidr" };

export function* missingClusterFields(source: string, { al2023 }: NodeGroupOptions): Iterable<Problem> {
  if (!/\bapiServerEndpoint["']?:/.test(source)) return;
  for (const [field, placeholder] of Object.entries(CLUSTER_FIELDS)) {
    if (new RegExp(`\\b${field}["']?:`).test(source) || valueAt(al2023?.nodeConfig, "cluster", field) !== undefined)
      continue;
    yield {
      option: "userDataTemplate",
      message: `The NodeConfig in userDataTemplate has no spec.cluster.${field}. nodeadm requires that field and would exit, so no node would join the cluster.`,
      fix: `Add "${field}: {{eks.${placeholder}}}" under spec.cluster.`,
    };
  }
}

function sectionsOf(nodeConfig: Settings): [option: string, settings: unknown, types: SettingTypes][] {
  return [
    [option, nodeConfig, NODEADM_SETTINGS],
    [`${option}.kubelet.config`, valueAt(nodeConfig, "kubelet", "config"), KUBELET_SETTINGS],
  ];
}

export const al2023Rules: SystemRule[] = [
  {
    id: "node-config-shape",
    severity: "error",
    summary:
      "An `al2023.nodeConfig` that is a whole NodeConfig document instead of its `spec`, or that gives a known nodeadm or kubelet setting a value of the wrong type.",
    *check({ options: { al2023: { nodeConfig = {} } = {} } }) {
      const outer = Object.keys(nodeConfig).filter((key) => DOCUMENT_KEYS.includes(key));
      if (outer.length > 0)
        yield {
          option,
          message: `${option} has the keys ${show(outer)}, but it is placed under the spec of a NodeConfig, so nodeadm would not apply the settings.`,
          fix: "Pass only the fields that belong under spec, such as { kubelet: { config: { … } } }.",
        };
      for (const [at, settings, types] of sectionsOf(nodeConfig))
        for (const { path, found, fix } of mistyped(settings, types))
          yield {
            option: `${at}.${path}`,
            message: `${at}.${path} ${found}, which is not valid for that setting, so the nodes would not join the cluster.`,
            fix,
          };
      const toml = valueAt(nodeConfig, "containerd", "config");
      const read = typeof toml === "string" && isKnown(toml) ? readToml(toml) : undefined;
      if (read instanceof TomlError)
        yield {
          option: `${option}.containerd.config`,
          message: `${option}.containerd.config has a TOML syntax error at line ${read.line}, so the nodes would not join the cluster.`,
          fix: "Correct the TOML on that line.",
        };
    },
  },
  {
    id: "unknown-node-config-key",
    severity: "warning",
    summary: "A top-level key in `al2023.nodeConfig` that is not a known field of nodeadm's NodeConfig.",
    *check({ options: { al2023 } }) {
      for (const key of Object.keys(al2023?.nodeConfig ?? {}).filter(isKnown)) {
        if (SPEC_KEYS.includes(key) || DOCUMENT_KEYS.includes(key)) continue;
        const meant = nearest(key, SPEC_KEYS);
        yield {
          option,
          message: `${option} has the key ${show(key)}, which is not a known NodeConfig field. It has no effect unless a newer version of nodeadm supports it.`,
          fix: meant ? `Did you mean ${meant}?` : `The known keys are ${SPEC_KEYS.join(", ")}.`,
        };
      }
    },
  },
  {
    id: "kubelet-setting-misplaced",
    severity: "warning",
    summary:
      "A kubelet setting in `al2023.nodeConfig` that is outside `kubelet.config`, or is spelled like a command-line flag.",
    *check({ options: { al2023 } }) {
      const kubelet = al2023?.nodeConfig?.kubelet;
      for (const key of Object.values(KUBELET_SETTINGS)
        .flat()
        .filter((one) => valueAt(kubelet, one) !== undefined))
        yield {
          option: `${option}.kubelet.${key}`,
          message: `${option}.kubelet has the key ${key}, but nodeadm only passes settings under kubelet.config to the kubelet, so it has no effect.`,
          fix: "Move it under kubelet.config.",
        };
      const config = valueAt(kubelet, "config");
      // No KubeletConfiguration field has a hyphen or an underscore in its name.
      const asFlags = Object.keys(isSettings(config) ? config : {}).filter((key) => isKnown(key) && /[-_]/.test(key));
      const fixes = new Map(
        asFlags.map((key) => [
          key,
          "Use the name of the KubeletConfiguration field, or pass it as a flag in kubelet.flags.",
        ]),
      );
      for (const { path, meant } of respelt(config, KUBELET_SETTINGS)) fixes.set(path, `Did you mean ${meant}?`);
      for (const [path, fix] of fixes)
        yield {
          option: `${option}.kubelet.config`,
          message: `${option}.kubelet.config has the key ${show(path)}, which is not a KubeletConfiguration field, so it has no effect.`,
          fix,
        };
    },
  },
  {
    id: "node-name-unmapped",
    severity: "warning",
    summary:
      "nodeadm's `InstanceIdNodeName` feature gate with a node IAM role that the library creates, whose Kubernetes username is based on the private DNS name.",
    *check({ options: { al2023, roleArn } }) {
      if (valueAt(al2023?.nodeConfig, "featureGates", "InstanceIdNodeName") !== true || roleArn !== undefined) return;
      yield {
        option: `${option}.featureGates`,
        message: `${option}.featureGates enables InstanceIdNodeName, which names each node after its instance ID. The node IAM role is mapped to a Kubernetes username based on the private DNS name, so the nodes cannot register unless you change that mapping.`,
        fix: "Remove the feature gate, or set roleArn to an IAM role that you map to the username system:node:{{SessionName}}.",
      };
    },
  },
  {
    id: "bootstrap-script-gone",
    severity: "error",
    summary:
      "A script that runs Amazon Linux 2's `bootstrap.sh` on the EKS optimized Amazon Linux 2023 AMI, which uses nodeadm instead.",
    *check({ options }) {
      if (options.imageId !== undefined) return;
      for (const script of scriptsCallingBootstrapSh(userScripts(options, options.al2023, BASH)))
        yield {
          option: script,
          message: `${script} runs /etc/eks/bootstrap.sh, but Amazon Linux 2023 uses nodeadm instead of that script, so the command would fail.`,
          fix: "Remove the command, and move its arguments to labels, taints, maxPods or al2023.nodeConfig.",
        };
    },
  },
];
