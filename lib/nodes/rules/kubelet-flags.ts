import { BOOTSTRAP_SCRIPT_FLAGS, REMOVED_KUBELET_FLAGS } from "../../facts/kubelet";
import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { OptionValue } from "../os/operating-system";
import { NodeGroupSpec } from "../spec";
import { NodeGroupSubject } from "./subject";

/** The user's kubelet flags as one command line. Values that are not strings are left to the rules about types. */
export function kubeletCommandLine({ props, system }: NodeGroupSpec): OptionValue<string> | undefined {
  const { kubeletFlags: flags } = system.inspect(props);
  if (!flags || !Array.isArray(flags.value)) return undefined;
  return { option: flags.option, value: flags.value.filter((flag) => typeof flag === "string").join(" ") };
}

export const KUBELET_FLAG_RULES = defineRules<NodeGroupSubject>([
  {
    id: "unknown-kubelet-flag",
    severity: "error",
    summary:
      "A kubelet flag that Kubernetes has removed, or a `bootstrap.sh` argument that is passed as a kubelet flag.",
    awsError: "failed to parse kubelet flag: unknown flag",
    *check(spec) {
      const flags = kubeletCommandLine(spec);
      if (!flags) return;
      const { option, value } = flags;
      // The kubelet in a custom AMI may be as old as the version skew policy allows.
      const minor = minorOf(spec.version) - (spec.props.imageId === undefined ? 0 : MAX_NODE_SKEW);
      for (const name of new Set(value.match(/(?<=^|\s)--[\w-]+/g))) {
        const removedIn = REMOVED_KUBELET_FLAGS.get(name) ?? Infinity;
        if (BOOTSTRAP_SCRIPT_FLAGS.includes(name))
          yield {
            option,
            message: `${option} contains ${name}, which is an argument of bootstrap.sh rather than a kubelet flag, so the kubelet would exit at startup.`,
            fix: "Remove it from the kubelet flags. On Amazon Linux 2, pass it in al2.bootstrapArgs instead.",
          };
        else if (minor >= removedIn)
          yield {
            option,
            message: `${option} contains ${name}, which was removed in Kubernetes 1.${removedIn}, so the kubelet would exit at startup.`,
            fix: "Remove the flag.",
          };
      }
    },
  },
]);
