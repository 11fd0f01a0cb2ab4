import { valueAt } from "../../core/merge";
import { BOOTSTRAP_SCRIPT_FLAGS, REMOVED_KUBELET_FLAGS } from "../../facts/kubelet";
import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { NodeGroupSpec } from "../spec";
import { NodeGroupSubject } from "./subject";

function flagsOf({ props }: NodeGroupSpec): [option: string, flags: unknown] {
  const { os } = props;
  if (os === "al2" || os === "windows") return [`${os}.kubeletArgs`, props[os]?.kubeletArgs];
  return ["al2023.nodeConfig.kubelet.flags", valueAt(props.al2023?.nodeConfig, "kubelet", "flags")];
}

export const KUBELET_FLAG_RULES = defineRules<NodeGroupSubject>([
  {
    id: "unknown-kubelet-flag",
    severity: "error",
    summary: "A kubelet flag that Kubernetes has removed, or an argument of the bootstrap script among the flags.",
    awsError: "failed to parse kubelet flag: unknown flag",
    *check(spec) {
      const [option, flags] = flagsOf(spec);
      if (!Array.isArray(flags)) return;
      // The kubelet in the user's own image may be as old as the cluster allows.
      const minor = minorOf(spec.version) - (spec.props.imageId === undefined ? 0 : MAX_NODE_SKEW);
      const words = flags.filter((flag) => typeof flag === "string").join(" ");
      for (const name of new Set(words.match(/(?<=^|\s)--[\w-]+/g))) {
        const removedIn = REMOVED_KUBELET_FLAGS.get(name) ?? Infinity;
        if (BOOTSTRAP_SCRIPT_FLAGS.includes(name))
          yield {
            option,
            message: `${option} has ${name}, an argument of the bootstrap script; the kubelet would exit on it.`,
            fix: spec.props.os === "al2" ? "Move it to al2.bootstrapArgs." : "Remove it.",
          };
        else if (minor >= removedIn)
          yield {
            option,
            message: `${option} has ${name}, which Kubernetes 1.${removedIn} removed; the kubelet would exit on it.`,
            fix: "Remove it.",
          };
      }
    },
  },
]);
