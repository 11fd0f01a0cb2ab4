import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { AddonRecord, ComputeRecord, needsCni, TaintRecord } from "../../cluster-base/inventory";
import { COREDNS_POD, selects, selectsPod } from "../../cluster-base/scheduling";
import { isSettings, Settings, valueAt } from "../../core/merge";
import { holds, isKnown } from "../../core/text";
import { KNOWN_ADDONS } from "../../facts/addons";
import { podCapacity } from "../../nodes/pod-limit";
import { selectorMiss } from "../../nodes/rules/selector";
import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

/** Add-ons put their tolerations at different depths of their configuration. */
function tolerationsIn(value: unknown): Settings[] {
  if (!isSettings(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === "tolerations" && Array.isArray(inner) ? inner.filter(isSettings) : tolerationsIn(inner),
  );
}

function tolerates({ key, operator, value = "", effect }: Settings, taint: TaintRecord): boolean {
  const matches =
    operator === "Exists" ? !key || key === taint.key : key === taint.key && String(value) === (taint.value ?? "");
  return matches && (!effect || effect === taint.effect);
}

/** Add-ons whose built-in tolerations are known, and which are reported to stay DEGRADED on tainted nodes. */
const STOPPED_BY_TAINTS = ["coredns", "aws-ebs-csi-driver"];

/** Why some compute cannot run an add-on's Deployment, if it cannot. */
function obstacle(compute: ComputeRecord, addon: AddonRecord, cluster: Construct): string | undefined {
  const [here, there] = [TerraformStack.of(addon.owner), TerraformStack.of(compute.owner)];
  // Compute in another stack than the cluster's always comes after it.
  if (there !== here && there !== TerraformStack.of(cluster) && !here.dependsOn(there)) return "is in a later stack";
  if (compute.selectors) {
    const namespace = KNOWN_ADDONS.get(addon.name)?.namespace ?? "kube-system";
    const selected =
      addon.name === "coredns"
        ? selectsPod(compute.selectors, COREDNS_POD)
        : compute.selectors?.some((one) => selects(one.namespace, namespace));
    return selected || holds(compute.selectors, (value) => typeof value === "string" && !isKnown(value))
      ? undefined
      : `does not select its pods in ${namespace}`;
  }
  if (compute.platform === "windows") return "runs Windows";
  if (!compute.startsWithNodes) return "starts with no nodes";
  return STOPPED_BY_TAINTS.includes(addon.name) ? untolerated(compute, addon) : undefined;
}

function untolerated(compute: ComputeRecord, addon: AddonRecord): string | undefined {
  const configuration = addon.configuration();
  if (holds(configuration, (value) => value !== undefined && !isKnown(value))) return undefined;
  // It speaks of a DaemonSet, but the Mountpoint driver before 2.0 has nothing else.
  if (addon.name.includes("mountpoint") && valueAt(configuration, "node", "tolerateAllTaints") === true)
    return undefined;
  const tolerations = [{ key: "CriticalAddonsOnly", operator: "Exists" }, ...tolerationsIn(configuration)];
  const taint = compute.taints?.find(
    (one) =>
      one.effect !== "PreferNoSchedule" &&
      !LIFTED_TAINT.test(one.key) &&
      !tolerations.some((toleration) => tolerates(toleration, one)),
  );
  return taint && `has the taint ${show(taint.key)}`;
}

/** The add-ons with a Deployment that none of the declared compute can run. */
function* homeless({ cluster, settings, inventory }: ClusterSubject): Iterable<{ addon: AddonRecord; why: string }> {
  for (const addon of settings.made ? inventory.addons.filter(({ name }) => KNOWN_ADDONS.get(name)?.deployment) : []) {
    if (inventory.compute.some((compute) => !obstacle(compute, addon, cluster))) continue;
    const reasons = inventory.compute.slice(0, 5).map((one) => `${one.name} ${obstacle(one, addon, cluster)}`);
    yield { addon, why: reasons.join("; ") || "the cluster has no compute" };
  }
}

/** The add-ons whose `nodeSelector` misses all the compute that could otherwise run them. */
function* selectorProblems({ cluster, settings, inventory }: ClusterSubject, certain: boolean): Iterable<Problem> {
  // Auto Mode's and Karpenter's nodes get labels from node pools, which the library does not see.
  const hasPools = settings.made?.autoMode !== undefined || inventory.compute.some(({ hasNodePools }) => hasNodePools);
  for (const addon of settings.made ? inventory.addons : []) {
    const at = KNOWN_ADDONS.get(addon.name)?.podsAt;
    if (!at) continue;
    const selector = valueAt(addon.configuration(), ...at, "nodeSelector");
    const hosts = inventory.compute.filter((compute) => !obstacle(compute, addon, cluster));
    const misses = hosts.flatMap((compute) => selectorMiss(selector, compute) ?? []);
    if (hosts.length === 0 || misses.length < hosts.length) continue;
    if (certain !== (!hasPools && misses.every((miss) => miss.certain))) continue;
    const reasons = misses.slice(0, 5).map(({ why }) => why);
    yield {
      at: addon.owner,
      option: ["configuration", ...at, "nodeSelector"].join("."),
      message: `The nodeSelector of ${addon.name} matches nothing that can run it (${reasons.join("; ")}); ${certain ? "the apply would fail" : "unless a node gets those labels some other way, the apply fails"} after 20 minutes.`,
      fix: "Select a Linux group that starts with a node, and tolerate its taints. Each group has the label nodegroup.",
    };
  }
}

/** Taints that a CNI or storage driver takes off a node once it runs there. */
const LIFTED_TAINT = /\/agent-not-ready$/;

const COREDNS_REPLICAS = 2;

const TOLERATION_CHOICES = {
  operator: ["Equal", "Exists", "Gt", "Lt"],
  effect: ["NoSchedule", "PreferNoSchedule", "NoExecute"],
};

export const HOST_RULES = defineRules<ClusterSubject>([
  {
    id: "addon-nowhere-to-run",
    severity: "error",
    summary:
      "An add-on with a Deployment when all compute is Windows, at zero or in a later stack; or tainted, for CoreDNS and the EBS driver.",
    awsError: "timeout while waiting for state to become 'ACTIVE' (last state: 'DEGRADED'",
    *check(subject) {
      for (const { addon, why } of subject.settings.made?.autoMode ? [] : homeless(subject))
        yield {
          at: addon.owner,
          option: "addons",
          message: `Nothing can run ${addon.name} (${why}); the apply would fail after 20 minutes.`,
          fix: "Add a Linux group that starts with a node, put tolerations in the add-on's configuration, or set its enabled to false.",
        };
    },
  },
  {
    id: "addon-waits-for-node-pool",
    severity: "warning",
    summary: "The same under Auto Mode with no built-in pool, where a NodePool of your own may run it.",
    awsError: "last state: 'DEGRADED'",
    *check(subject) {
      for (const { addon, why } of subject.settings.made?.autoMode ? homeless(subject) : [])
        yield {
          at: addon.owner,
          option: "autoMode.nodePools",
          message: `Only a NodePool of your own can run ${addon.name} (${why}); unless one comes first, the apply fails after 20 minutes.`,
          fix: 'Add "system" to autoMode.nodePools, or call cluster.nodesReady.join on the resource that makes your NodePool.',
        };
    },
  },
  {
    id: "addon-may-not-tolerate",
    severity: "warning",
    summary: "Any other add-on with a Deployment, when all nodes have a taint that it is not told to tolerate.",
    awsError: "last state: 'DEGRADED'",
    *check({ cluster, settings, inventory }) {
      if (!settings.made) return;
      for (const addon of inventory.addons.filter(({ name }) => KNOWN_ADDONS.get(name)?.deployment)) {
        const hosts = inventory.compute.filter((compute) => !obstacle(compute, addon, cluster));
        const [first] = hosts;
        if (!first || hosts.some((compute) => !untolerated(compute, addon))) continue;
        yield {
          at: addon.owner,
          option: "addons",
          message: `Every group that could run ${addon.name} is tainted (${first.name} ${untolerated(first, addon)}); unless its version tolerates that, the apply fails after 20 minutes.`,
          fix: "Put tolerations in the add-on's configuration, or add a group with no taint.",
        };
      }
    },
  },
  {
    id: "addon-selects-no-node",
    severity: "error",
    summary: "An add-on's `nodeSelector` that the labels of every group that could run it contradict.",
    awsError: "last state: 'DEGRADED'",
    check: (subject) => selectorProblems(subject, true),
  },
  {
    id: "addon-may-select-no-node",
    severity: "warning",
    summary:
      "An add-on's `nodeSelector` for a label that no group declares, and that only user data or a node pool could add.",
    awsError: "last state: 'DEGRADED'",
    check: (subject) => selectorProblems(subject, false),
  },
  {
    id: "toleration-syntax",
    severity: "error",
    summary: "A toleration in an add-on's configuration whose operator or effect Kubernetes does not have.",
    *check({ inventory }) {
      for (const addon of inventory.addons)
        for (const toleration of tolerationsIn(addon.configuration()))
          for (const [field, choices] of Object.entries(TOLERATION_CHOICES)) {
            const value = toleration[field];
            if (typeof value !== "string" || value === "" || !isKnown(value) || choices.includes(value)) continue;
            yield {
              at: addon.owner,
              option: "configuration",
              message: `A toleration of ${addon.name} has the ${field} ${show(value)}; Kubernetes would refuse its pods.`,
              fix: `Use one of ${choices.join(", ")}.`,
            };
          }
    },
  },
  {
    id: "too-few-pod-slots",
    severity: "warning",
    summary: "Nodes so small that the system's own pods do not fit on them.",
    awsError: "Too many pods",
    *check({ settings, inventory }) {
      const groups = inventory.compute.filter(({ platform }) => platform === "linux");
      if (!settings.made || settings.ipFamily === "ipv6" || !inventory.addons.some(({ name }) => name === "coredns"))
        return;
      const daemons = inventory.addons.filter(({ beforeNodes }) => beforeNodes).length;
      const slotsOf = ({ instanceTypes = [], initialSize, maxPods }: ComputeRecord): number => {
        const limit = maxPods ?? Math.min(...instanceTypes.map((type) => podCapacity(type, {}) ?? Infinity));
        return isKnown(initialSize) ? initialSize && initialSize * Math.max(0, limit - daemons) : Infinity;
      };
      const slots = groups.reduce((sum, group) => sum + slotsOf(group), 0);
      if (slots >= COREDNS_REPLICAS || !groups.some(({ startsWithNodes }) => startsWithNodes)) return;
      const types = groups.flatMap(({ instanceTypes = [] }) => instanceTypes);
      yield {
        option: "instanceTypes",
        message: `instanceTypes ${show(types)} leave room for ${slots} pods beside the DaemonSets, and CoreDNS needs ${COREDNS_REPLICAS}; it would stay DEGRADED.`,
        fix: "Use a larger type, more nodes or a higher maxPods.",
      };
    },
  },
  {
    id: "no-network-plugin",
    severity: "warning",
    summary: "vpc-cni disabled, so that no node turns ready until another CNI is installed.",
    awsError: "cni plugin not initialized",
    *check({ settings, inventory }) {
      const waiting = inventory.compute.find((compute) => compute.startsWithNodes && needsCni(compute));
      if (
        !settings.made ||
        !waiting ||
        inventory.addons.some(({ name, beforeNodes }) => name === "vpc-cni" && (beforeNodes || waiting.blocksApply))
      )
        return;
      yield {
        option: "addons",
        message: `vpc-cni is not installed before the nodes, so ${waiting.name} turns ready only if another CNI is.`,
        fix: "Install yours with dependsOn: [cluster.apiReady] and without waiting for its pods, and call cluster.readyForNodes.join on it.",
      };
    },
  },
]);
