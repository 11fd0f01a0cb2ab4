import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { AddonRecord, ComputeRecord } from "../../cluster-base/inventory";
import { COREDNS_POD, selects, selectsPod } from "../../cluster-base/scheduling";
import { Settings, valueAt } from "../../core/merge";
import { holds, isKnown } from "../../core/text";
import { KNOWN_ADDONS } from "../../facts/addons";
import { selectorMiss } from "../../nodes/rules/selector";
import { defineRules } from "../../preflight/catalog";
import { RuleInfo, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";
import { tolerationsIn, untoleratedTaint } from "./tolerations";

/** The add-ons whose default tolerations are known, and which are reported to stay DEGRADED on tainted nodes. */
const BLOCKED_BY_TAINTS = ["coredns", "aws-ebs-csi-driver"];

const MAX_REASONS_SHOWN = 5;
const TIMES_OUT = "terraform apply would time out after 20 minutes";
const DEGRADED = "last state: 'DEGRADED'";

const TOLERATION_CHOICES = {
  operator: ["Equal", "Exists", "Gt", "Lt"],
  effect: ["NoSchedule", "PreferNoSchedule", "NoExecute"],
};

/** An add-on that has a Deployment, and where its pods can be scheduled. */
interface Scheduling {
  readonly addon: AddonRecord;
  readonly configuration: Settings;
  /** The compute that can run its pods, leaving its nodeSelector aside. */
  readonly candidates: ComputeRecord[];
  /** Why the rest of the compute cannot. */
  readonly reasons: string[];
}

function* schedulingOf({ cluster, settings, inventory }: ClusterSubject): Iterable<Scheduling> {
  // An existing cluster has nodes that the library does not see.
  if (!settings.created) return;
  for (const addon of inventory.addons.filter(({ name }) => KNOWN_ADDONS.get(name)?.deployment)) {
    const configuration = addon.configuration();
    const [candidates, reasons]: [ComputeRecord[], string[]] = [[], []];
    for (const compute of inventory.compute) {
      const reason = isInLaterStack(compute, addon, cluster)
        ? "is in a stack that is applied later"
        : whyUnschedulable(compute, addon.name, configuration);
      if (reason) reasons.push(`${compute.name} ${reason}`);
      else candidates.push(compute);
    }
    yield { addon, configuration, candidates, reasons };
  }
}

// Compute in another stack than the cluster's is applied after it, so an add-on has to depend on that stack to use it.
function isInLaterStack(compute: ComputeRecord, addon: AddonRecord, cluster: Construct): boolean {
  const [addonStack, stack] = [TerraformStack.of(addon.owner), TerraformStack.of(compute.owner)];
  return stack !== addonStack && stack !== TerraformStack.of(cluster) && !addonStack.dependsOn(stack);
}

function whyUnschedulable(compute: ComputeRecord, addon: string, configuration: Settings): string | undefined {
  const { selectors } = compute;
  if (selectors) {
    const namespace = KNOWN_ADDONS.get(addon)?.namespace ?? "kube-system";
    const isSelected =
      addon === "coredns"
        ? selectsPod(selectors, COREDNS_POD)
        : selectors.some((selector) => selects(selector.namespace, namespace));
    const hasToken = holds(selectors, (value) => typeof value === "string" && !isKnown(value));
    return isSelected || hasToken ? undefined : `does not select its pods in the namespace ${namespace}`;
  }
  if (compute.platform === "windows") return "runs Windows";
  if (!compute.startsWithNodes) return "starts with no nodes";
  const taint = BLOCKED_BY_TAINTS.includes(addon) ? untoleratedTaint(compute, addon, configuration) : undefined;
  return taint && `has the taint ${show(taint.key)}`;
}

const WAITS_FOR_NODE_POOL: RuleInfo = {
  id: "addon-waits-for-node-pool",
  severity: "warning",
  summary: "In an Auto Mode cluster, only a NodePool that you create yourself could run an add-on's Deployment.",
  awsError: DEGRADED,
};

const MAY_NOT_TOLERATE: RuleInfo = {
  id: "addon-may-not-tolerate",
  severity: "warning",
  summary:
    "Every node that could run an add-on's Deployment has a taint for which the add-on's `configuration` has no toleration.",
  awsError: DEGRADED,
};

const MAY_SELECT_NO_NODE: RuleInfo = {
  id: "addon-may-select-no-node",
  severity: "warning",
  summary:
    "An add-on's `nodeSelector` matches no node group, and only user data or a NodePool could add the missing label.",
  awsError: DEGRADED,
};

export const ADDON_SCHEDULING_RULES = defineRules<ClusterSubject>([
  {
    id: "addon-nowhere-to-run",
    severity: "error",
    summary:
      "No node can run an add-on's Deployment: all nodes run Windows, start at size zero or are in a later stack, or have a taint that CoreDNS or the EBS CSI driver does not tolerate.",
    awsError: "timeout while waiting for state to become 'ACTIVE' (last state: 'DEGRADED'",
    related: [WAITS_FOR_NODE_POOL, MAY_NOT_TOLERATE],
    *check(subject) {
      for (const { addon, configuration, candidates, reasons } of schedulingOf(subject)) {
        const { name, owner: at } = addon;
        const why =
          reasons.slice(0, MAX_REASONS_SHOWN).join("; ") || "the cluster has no node group or Fargate profile";
        const [first] = candidates;
        if (first) {
          const taints = candidates.map((compute) => untoleratedTaint(compute, name, configuration));
          if (!taints.every(Boolean)) continue;
          yield {
            rule: MAY_NOT_TOLERATE,
            at,
            option: "addons",
            message: `Every node that could run the add-on ${name} is tainted (${first.name} has the taint ${show(taints[0]?.key)}). Unless this version of the add-on tolerates that by default, ${TIMES_OUT}.`,
            fix: "Add tolerations to the add-on's configuration, or add a node group without taints.",
          };
        } else if (subject.settings.created?.autoMode) {
          yield {
            rule: WAITS_FOR_NODE_POOL,
            at,
            option: "autoMode.nodePools",
            message: `Only a NodePool that you create can run the add-on ${name} (${why}). Unless that NodePool is created first, ${TIMES_OUT}.`,
            fix: 'Add "system" to autoMode.nodePools, or pass the resource that creates your NodePool to cluster.nodesReady.join.',
          };
        } else {
          yield {
            at,
            option: "addons",
            message: `No node can run the add-on ${name} (${why}), so it would stay DEGRADED and ${TIMES_OUT}.`,
            fix: "Add a Linux node group that starts with at least one node, add tolerations to the add-on's configuration, or set the add-on's enabled to false.",
          };
        }
      }
    },
  },
  {
    id: "addon-selects-no-node",
    severity: "error",
    summary: "An add-on's `nodeSelector` contradicts the labels of every node group that could run the add-on.",
    awsError: DEGRADED,
    related: [MAY_SELECT_NO_NODE],
    *check(subject) {
      const { settings, inventory } = subject;
      // The nodes of Auto Mode and Karpenter get labels from NodePools, which the library does not see.
      const hasNodePools =
        settings.created?.autoMode !== undefined || inventory.compute.some((one) => one.hasNodePools);
      for (const { addon, configuration, candidates } of schedulingOf(subject)) {
        const path = KNOWN_ADDONS.get(addon.name)?.podsAt;
        if (!path) continue;
        const selector = valueAt(configuration, ...path, "nodeSelector");
        const misses = candidates.flatMap((compute) => selectorMiss(selector, compute) ?? []);
        if (candidates.length === 0 || misses.length < candidates.length) continue;
        const isCertain = !hasNodePools && misses.every((miss) => miss.certain);
        const reasons = misses.slice(0, MAX_REASONS_SHOWN).map(({ why }) => why);
        const outcome = isCertain ? ", so" : ". Unless a node gets those labels in another way,";
        yield {
          rule: isCertain ? undefined : MAY_SELECT_NO_NODE,
          at: addon.owner,
          option: ["configuration", ...path, "nodeSelector"].join("."),
          message: `The nodeSelector of the add-on ${addon.name} matches no node that can run it (${reasons.join("; ")})${outcome} ${TIMES_OUT}.`,
          fix: "Select a Linux node group that starts with at least one node, and tolerate its taints. Each node group has the label nodegroup, set to its name.",
        };
      }
    },
  },
  {
    id: "toleration-syntax",
    severity: "error",
    summary: "A toleration in an add-on's `configuration` has an operator or effect that Kubernetes does not support.",
    *check({ inventory }) {
      for (const addon of inventory.addons)
        for (const toleration of tolerationsIn(addon.configuration()))
          for (const [field, choices] of Object.entries(TOLERATION_CHOICES)) {
            const value = toleration[field];
            if (typeof value !== "string" || value === "" || !isKnown(value) || choices.includes(value)) continue;
            yield {
              at: addon.owner,
              option: "configuration",
              message: `A toleration in the configuration of ${addon.name} has the ${field} ${show(value)}, so Kubernetes would refuse the add-on's pods.`,
              fix: `Set the ${field} to one of ${choices.join(", ")}.`,
            };
          }
    },
  },
]);
