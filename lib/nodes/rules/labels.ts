import { isKnown, withoutTokens } from "../../core/text";
import { EKS_RESERVED_PREFIXES, isLabelKey, isLabelValue, kubeletRefuses } from "../../facts/labels";
import { defineRules } from "../../preflight/catalog";
import { Problem, repeats, show } from "../../preflight/rule";
import { autoScalingGroupTags } from "../group-tags";
import { OptionValue } from "../os/operating-system";
import { NodeGroupSpec } from "../spec";
import { kubeletCommandLine } from "./kubelet-flags";
import { NodeGroupSubject } from "./subject";

const MANAGED_LIMITS = { keyLength: 63, taints: 50 };
const TAG_LIMITS = { keyLength: 128, count: 50 };
const NAME_SYNTAX =
  "at most 63 letters, digits, hyphens, underscores and dots, starting and ending with a letter or digit";

function* syntaxProblems(option: string, key: string, value: string, managed: boolean): Iterable<Problem> {
  const consequence = managed ? "EKS would reject the node group" : "the kubelet would not start";
  if (isKnown(key) && !isLabelKey(key))
    yield {
      option,
      message: `${option} has the key ${show(key)}, which is not valid in Kubernetes, so ${consequence}.`,
      fix: `Use ${NAME_SYNTAX}. The key may start with a lowercase DNS prefix and a slash, such as "example.com/".`,
    };
  else if (managed && isKnown(key) && key.length > MANAGED_LIMITS.keyLength)
    yield {
      option,
      message: `${option} has the key ${show(key)}, which is ${key.length} characters long, so ${consequence}.`,
      fix: `Shorten the key to ${MANAGED_LIMITS.keyLength} characters, including its prefix.`,
    };
  if (isKnown(value) && !isLabelValue(value))
    yield {
      option,
      message: `${option} sets ${show(key)} to the value ${show(value)}, which is not valid in Kubernetes, so ${consequence}.`,
      fix: `Use ${NAME_SYNTAX}.`,
    };
}

function labelKeysIn(commandLine: string): string[] {
  const lists = [...commandLine.matchAll(/--node-labels[= ]["']?([^\s"']*)/g)];
  return lists.flatMap(([, list = ""]) => list.split(",").map((label) => label.split("=")[0] ?? ""));
}

/** The label keys that reach the kubelet, by the option that sets them. */
function labelKeysOf(spec: NodeGroupSpec): OptionValue<string[]>[] {
  const flags = kubeletCommandLine(spec);
  const { labelKeys } = spec.system.inspect(spec.props);
  return [
    { option: "labels", value: Object.keys(spec.props.labels ?? {}) },
    ...(flags ? [{ option: flags.option, value: labelKeysIn(flags.value) }] : []),
    ...(labelKeys ? [labelKeys] : []),
  ];
}

export const LABEL_RULES = defineRules<NodeGroupSubject>([
  {
    id: "label-syntax",
    severity: "error",
    summary: "A node label whose key or value Kubernetes or EKS rejects.",
    awsError: "field must consist of alphanumeric characters",
    *check({ props: { labels = {} }, managed }) {
      for (const [key, value] of Object.entries(labels)) {
        yield* syntaxProblems("labels", key, value, managed);
        if (managed && value === "")
          yield {
            option: "labels",
            message: `labels sets ${show(key)} to an empty value, so EKS would reject the node group.`,
            fix: 'Set a value, such as "true".',
          };
      }
    },
  },
  {
    id: "reserved-label",
    severity: "error",
    summary: "A node label with a prefix that Kubernetes or EKS reserves, such as `node-role.kubernetes.io`.",
    awsError: "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels",
    *check(spec) {
      for (const { option, value: keys } of labelKeysOf(spec)) {
        for (const key of keys.filter(isKnown)) {
          const reservedByEks =
            spec.managed && option === "labels" && EKS_RESERVED_PREFIXES.some((prefix) => key.startsWith(prefix));
          if (!reservedByEks && !kubeletRefuses(key)) continue;
          yield {
            option,
            message: `${option} sets the label ${show(key)}, whose prefix is reserved, so ${reservedByEks ? "EKS would reject the node group" : "the kubelet would exit at startup and no node would join the cluster"}.`,
            fix: 'Use a prefix of your own, such as "example.com/", or the prefix "node.kubernetes.io/".',
          };
        }
      }
    },
  },
  {
    id: "taint-syntax",
    severity: "error",
    summary: "A taint whose key or value Kubernetes or EKS rejects.",
    check: ({ taints, managed }) =>
      taints.flatMap(({ key, value = "" }) => [...syntaxProblems("taints", key, value, managed)]),
  },
  {
    id: "taint-list",
    severity: "error",
    summary: `Two taints with the same key and effect, or more than ${MANAGED_LIMITS.taints} taints on a managed node group.`,
    *check({ taints, managed }) {
      const option = "taints";
      for (const [{ key, effect }] of repeats(taints, (taint) => `${taint.key}:${taint.effect}`))
        yield {
          option,
          message: `taints has the key ${show(key)} twice with the effect ${effect}, so Kubernetes would reject the node when it registers.`,
          fix: "Remove one of the two taints.",
        };
      if (managed && taints.length > MANAGED_LIMITS.taints)
        yield {
          option,
          message: `taints has ${taints.length} entries, but EKS allows at most ${MANAGED_LIMITS.taints} on a managed node group.`,
          fix: `Remove ${taints.length - MANAGED_LIMITS.taints} of them.`,
        };
    },
  },
  {
    id: "node-template-tags",
    severity: "error",
    summary:
      "Labels and taints of a self-managed node group that exceed the Auto Scaling group's tag limits when they are copied to Cluster Autoscaler's node-template tags.",
    *check(spec) {
      if (spec.managed) return;
      const keys = Object.keys(autoScalingGroupTags(spec));
      for (const key of keys.filter((one) => withoutTokens(one).length > TAG_LIMITS.keyLength)) {
        const kind = /\/node-template\/(label|taint)\//.exec(key)?.[1];
        if (!kind) continue;
        yield {
          option: `${kind}s`,
          message: `${kind}s adds the tag ${show(key)} to the Auto Scaling group for Cluster Autoscaler, but AWS rejects tag keys longer than ${TAG_LIMITS.keyLength} characters.`,
          fix: `Reduce the length of the ${kind}'s key by ${key.length - TAG_LIMITS.keyLength}.`,
        };
      }
      if (keys.length > TAG_LIMITS.count)
        yield {
          option: "labels",
          message: `labels, taints and tags add up to ${keys.length} tags on the Auto Scaling group, but AWS allows at most ${TAG_LIMITS.count}. Each label and taint becomes a tag for Cluster Autoscaler.`,
          fix: `Remove ${keys.length - TAG_LIMITS.count} of them.`,
        };
    },
  },
]);
