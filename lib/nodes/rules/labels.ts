import { isSettings, valueAt } from "../../core/merge";
import { isKnown, withoutTokens } from "../../core/text";
import { EKS_RESERVED_PREFIXES, isLabelKey, isLabelValue, kubeletRefuses } from "../../facts/labels";
import { defineRules } from "../../preflight/catalog";
import { Problem, repeats, show } from "../../preflight/rule";
import { autoScalingGroupTags } from "../group-tags";
import { bottlerocketDocument } from "../os/bottlerocket";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

const MANAGED = { keyLength: 63, taints: 50 };
const TAGS = { keyLength: 128, count: 50 };
const NAME = "at most 63 letters, digits and any of -_. with a letter or digit at each end";

function* syntaxProblems(option: string, key: string, value: string, managed: boolean): Iterable<Problem> {
  const outcome = managed ? "EKS would refuse the group" : "the kubelet would not start";
  if (isKnown(key) && !isLabelKey(key))
    yield {
      option,
      message: `${option} has the key ${show(key)}, which is not valid; ${outcome}.`,
      fix: `Use ${NAME}. A lower-case domain and one slash may come first.`,
    };
  else if (managed && isKnown(key) && key.length > MANAGED.keyLength)
    yield {
      option,
      message: `${option} has the key ${show(key)}, of ${key.length} characters; ${outcome}.`,
      fix: `Keep it to ${MANAGED.keyLength} characters, its domain included.`,
    };
  if (isKnown(value) && !isLabelValue(value))
    yield {
      option,
      message: `${option} gives ${show(key)} the value ${show(value)}, which is not valid; ${outcome}.`,
      fix: `Use ${NAME}.`,
    };
}

function keysInFlags(flags: unknown): string[] {
  const words = Array.isArray(flags) ? flags.filter((flag) => typeof flag === "string").join(" ") : "";
  const lists = [...words.matchAll(/--node-labels[= ]["']?([^\s"']*)/g)];
  return lists.flatMap(([, list = ""]) => list.split(",").map((label) => label.split("=")[0] ?? ""));
}

/** The keys that reach the kubelet, by the option that gives them. */
function labelKeys(spec: NodeGroupSpec): Record<string, string[]> {
  const { os, labels = {}, al2023 } = spec.props;
  const own = { labels: Object.keys(labels) };
  if (os === "al2023")
    return { ...own, "al2023.nodeConfig": keysInFlags(valueAt(al2023?.nodeConfig, "kubelet", "flags")) };
  if (os !== "bottlerocket") return { ...own, [`${os}.kubeletArgs`]: keysInFlags(spec.props[os]?.kubeletArgs) };
  const table = valueAt(
    bottlerocketDocument({ ...setupOf(spec), labels: {} }),
    "settings",
    "kubernetes",
    "node-labels",
  );
  return { ...own, bottlerocket: isSettings(table) ? Object.keys(table) : [] };
}

export const LABEL_RULES = defineRules<NodeGroupSubject>([
  {
    id: "label-syntax",
    severity: "error",
    summary: "A label whose key or value Kubernetes or EKS refuses.",
    awsError: "field must consist of alphanumeric characters",
    *check({ props: { labels = {} }, managed }) {
      for (const [key, value] of Object.entries(labels)) {
        yield* syntaxProblems("labels", key, value, managed);
        if (managed && value === "")
          yield {
            option: "labels",
            message: `labels gives ${show(key)} an empty value; EKS would refuse the group.`,
            fix: 'Give it one, such as "true".',
          };
      }
    },
  },
  {
    id: "reserved-label",
    severity: "error",
    summary: "A label in a domain that the kubelet or EKS keeps for itself, such as `node-role.kubernetes.io`.",
    awsError: "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels",
    *check(spec) {
      for (const [option, keys] of Object.entries(labelKeys(spec))) {
        for (const key of keys.filter(isKnown)) {
          const byEks =
            spec.managed && option === "labels" && EKS_RESERVED_PREFIXES.some((prefix) => key.startsWith(prefix));
          if (!byEks && !kubeletRefuses(key)) continue;
          yield {
            option,
            message: `${option} has the label ${show(key)}, whose domain is reserved; ${byEks ? "EKS would refuse the group" : "the kubelet would exit, and no node would join"}.`,
            fix: 'Use a domain of your own, or "node.kubernetes.io/".',
          };
        }
      }
    },
  },
  {
    id: "taint-syntax",
    severity: "error",
    summary: "A taint whose key or value Kubernetes or EKS refuses.",
    check: ({ taints, managed }) =>
      taints.flatMap(({ key, value = "" }) => [...syntaxProblems("taints", key, value, managed)]),
  },
  {
    id: "taint-list",
    severity: "error",
    summary: `Two taints with one key and effect, or over ${MANAGED.taints} taints on a managed group.`,
    *check({ taints, managed }) {
      const option = "taints";
      for (const [{ key, effect }] of repeats(taints, (taint) => `${taint.key}:${taint.effect}`))
        yield {
          option,
          message: `taints has ${show(key)} twice with the effect ${effect}; Kubernetes would refuse the node.`,
          fix: "Keep one of them.",
        };
      if (managed && taints.length > MANAGED.taints)
        yield {
          option,
          message: `taints has ${taints.length} items, and EKS takes at most ${MANAGED.taints}.`,
          fix: "Remove some.",
        };
    },
  },
  {
    id: "node-template-tags",
    severity: "error",
    summary: "Labels and taints of a self-managed group that do not fit the tags by which the autoscaler learns them.",
    *check(spec) {
      if (spec.managed) return;
      const keys = Object.keys(autoScalingGroupTags(spec));
      for (const key of keys.filter((one) => withoutTokens(one).length > TAGS.keyLength)) {
        const kind = /\/node-template\/(label|taint)\//.exec(key)?.[1];
        if (!kind) continue;
        yield {
          option: `${kind}s`,
          message: `${kind}s gives the Auto Scaling group the tag ${show(key)}, which is over ${TAGS.keyLength} characters; AWS would refuse it.`,
          fix: `Shorten the ${kind}'s key by ${key.length - TAGS.keyLength}.`,
        };
      }
      if (keys.length > TAGS.count)
        yield {
          option: "labels",
          message: `labels, taints and tags give the Auto Scaling group ${keys.length} tags, and AWS takes at most ${TAGS.count}.`,
          fix: `Remove ${keys.length - TAGS.count} of them.`,
        };
    },
  },
]);
