import { isKnown } from "../../core/text";
import { PROXY_MODES } from "../../facts/addon-schemas";
import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { AddonSubject } from "./subject";

export const KUBE_PROXY_RULES = defineRules<AddonSubject>([
  {
    id: "kube-proxy-mode",
    severity: "error",
    summary: "The `mode` of kube-proxy is not one of its proxy modes.",
    awsError: "does not have a value in the enumeration",
    *check({ name, configuration: { mode } }) {
      if (name !== "kube-proxy" || typeof mode !== "string" || !isKnown(mode) || PROXY_MODES.includes(mode)) return;
      yield {
        option: "configuration.mode",
        message: `configuration.mode is ${show(mode)}, which is not a proxy mode of kube-proxy, so EKS would refuse the add-on.`,
        fix: `Use one of ${PROXY_MODES.join(", ")}.`,
      };
    },
  },
  {
    id: "kube-proxy-skew",
    severity: "warning",
    summary: `kube-proxy is pinned to a version that is newer than the control plane, or ${MAX_NODE_SKEW} or more minor versions older.`,
    *check({ name, version = "", cluster }) {
      const behind = minorOf(cluster.version) - minorOf(/^v(1\.\d+)\./.exec(version)?.[1] ?? "");
      if (name !== "kube-proxy" || !(behind < 0 || behind >= MAX_NODE_SKEW)) return;
      const skew = behind < 0 ? "newer than" : `${behind} minor versions older than`;
      const outcome = behind === MAX_NODE_SKEW ? "would be unsupported after the next upgrade" : "is unsupported";
      yield {
        option: "version",
        message: `version pins kube-proxy to ${show(version)}, which is ${skew} the control plane (${cluster.version}). Kubernetes allows kube-proxy to be at most ${MAX_NODE_SKEW} minor versions older and never newer, so this version ${outcome}.`,
        fix: "Remove version, so that kube-proxy follows the cluster's Kubernetes version.",
      };
    },
  },
]);
