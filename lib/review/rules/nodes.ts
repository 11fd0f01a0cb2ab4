import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { Change } from "../change";
import { Compute, EksResources, MIXED_TEMPLATE, nameOf } from "../eks-resources";
import { indexBy, Plan } from "../plan";
import { reasonsForDeletion, upstreamCauses } from "../replacement";
import { Report } from "../report";
import { Value } from "../value";

const ROLLING_UPDATE_TRIGGERS = [
  "version",
  "release_version",
  "launch_template.0.id",
  "launch_template.0.version",
  "launch_configuration",
  `${MIXED_TEMPLATE}.launch_template_id`,
  `${MIXED_TEMPLATE}.version`,
];
const COMPUTED_TEMPLATE_ATTRIBUTES = ["id", "arn", "latest_version", "default_version", "tags_all"];

function titleOf({ kind, change }: Compute): string {
  return `${kind.noun.charAt(0).toUpperCase()}${kind.noun.slice(1)} ${nameOf(change, kind.name)}`;
}

function sizeOf({ kind }: Compute, side: Value): number | undefined {
  if (!kind.desired) return undefined;
  const [desired, max] = [side.at(kind.desired).number, side.at(`${kind.sizePrefix}max_size`).number];
  return desired === undefined ? undefined : Math.min(desired, max ?? desired);
}

export function reviewCompute({ compute, plan }: EksResources, report: Report): void {
  const running = compute.filter((group) => group.change.isKept && sizeOf(group, group.change.after) !== 0);
  const runningByCluster = indexBy(running, ({ cluster }) => [cluster]);
  const created = compute.filter(({ change }) => change.action === "create");
  const createdByCluster = indexBy(created, ({ cluster }) => [cluster]);
  const identities = ({ change, kind }: Compute): (string | undefined)[] =>
    [kind.name, `${kind.name}_prefix`].map((key) => {
      const name = change.current.get(key).text;
      return name && `${change.type} ${change.current.get("cluster_name").text} ${name}`;
    });
  const createdByName = indexBy(created, identities);

  for (const group of compute) {
    const { change, cluster } = group;
    const hasOtherCapacity =
      runningByCluster.has(cluster) || cluster.change?.after.at("compute_config.0.enabled").raw === true;
    if (change.destroys) {
      const successorKeys = change.action === "delete" && !change.deposed ? identities(group) : [];
      const successor = successorKeys.map((key) => createdByName.get(key ?? "")?.[0]).find(Boolean);
      if (change.action === "replace" || successor) reportReplaced(group, successor?.change, plan, report);
      else reportRemoved(group, hasOtherCapacity, createdByCluster.get(cluster)?.[0]?.change, report);
    }
    if (change.action === "update") reviewRollingUpdate(group, report);
    if (change.action === "update" || change.action === "replace") reviewSize(group, hasOtherCapacity, report);
    if (change.isKept) reviewSkew(group, report);
  }
}

function reportReplaced(group: Compute, successor: Change | undefined, plan: Plan, report: Report): void {
  const { change, kind, cluster } = group;
  const empty = sizeOf(group, change.before) === 0;
  const losesCapacity = !empty && (!change.createsFirst || sizeOf(group, change.after) === 0);
  const nameConflict = change.createsFirst && !change.changes(kind.name) && !change.changes("cluster_name");
  const clusterIsKept = !cluster.change?.destroys;
  const order = change.createsFirst
    ? `Terraform creates the new ${kind.noun} first. Deleting the old one then evicts all of its pods at once.`
    : `Terraform deletes the old ${kind.noun} before the new one is ready.`;
  report.add({
    rule: "node-group-replaced",
    severity: losesCapacity ? "danger" : "warning",
    change,
    title:
      `${titleOf(group)} will be ` +
      `replaced${losesCapacity ? ", and its capacity will temporarily drop to zero" : ""}`,
    details: [
      ...reasonsForDeletion(change),
      ...upstreamCauses(change, plan),
      successor && `It will be created again at ${successor.address}.`,
      clusterIsKept && (empty ? "Its desired size is zero, so no pods are affected." : order),
      nameConflict && `AWS will reject the new ${kind.noun}, because the old one has the same name and still exists.`,
      kind.desired && change.after.at(kind.desired).unknown
        ? "The new desired size is unknown until apply."
        : undefined,
    ],
    advice: successor
      ? `If only the Terraform address has changed, add a moved block to keep the ${kind.noun}.`
      : clusterIsKept
        ? `To control when pods move, add a second ${kind.noun}, drain this one's nodes, and then remove it.`
        : undefined,
    causes: [cluster.change],
  });
}

function reportRemoved(group: Compute, hasOtherCapacity: boolean, created: Change | undefined, report: Report): void {
  const { change, cluster } = group;
  const last = !hasOtherCapacity && sizeOf(group, change.before) !== 0;
  const clusterIsKept = !cluster.change?.destroys;
  report.add({
    rule: "node-group-removed",
    severity: last ? "danger" : "warning",
    change,
    title: `${titleOf(group)} will be deleted`,
    details: [
      ...reasonsForDeletion(change),
      clusterIsKept &&
        last &&
        "The plan keeps no other running node group or Fargate profile in this cluster, " +
          "so its capacity may drop to zero.",
      clusterIsKept &&
        created &&
        `${created.address} will be created, but the plan does not show that it will be ready before this deletion.`,
      clusterIsKept &&
        change.type === "aws_autoscaling_group" &&
        "EC2 Auto Scaling terminates instances without draining their pods.",
    ],
    advice: clusterIsKept
      ? "Check that other nodes have capacity for its pods, and drain its nodes before you apply."
      : undefined,
    causes: [cluster.change],
  });
}

function reviewRollingUpdate(group: Compute, report: Report): void {
  const { change, template } = group;
  const refresh = change.after.at("instance_refresh.0");
  const details = ROLLING_UPDATE_TRIGGERS.filter((path) => change.changes(path)).map((path) => change.describe(path));
  if (details.length > 0 && template && template.action !== "keep") {
    const edited = template.after.keys.filter(
      (key) => !COMPUTED_TEMPLATE_ATTRIBUTES.includes(key) && template.changes(key),
    );
    if (edited.length > 0)
      details.push(`The cause is ${template.address}, in which these attributes change: ${edited.join(", ")}.`);
  }
  const triggers = [...(details.length === 0 ? ["mixed_instances_policy"] : []), ...refresh.get("triggers").texts];
  for (const trigger of new Set(triggers)) {
    if (change.changes(trigger)) details.push(`${refresh.get("triggers").show(trigger)} changes`);
  }
  if (details.length === 0) return;
  if (change.type === "aws_autoscaling_group" && !refresh.raw) {
    report.notes.push(
      `${titleOf(group)} has no instance refresh configured, ` +
        "so its new settings will apply only to nodes that launch later.",
    );
    return;
  }
  const managed =
    "Check your PodDisruptionBudgets: if a pod cannot be evicted, the update fails with PodEvictionFailure.";
  const forced =
    "force_update_version is true, so pods are terminated even if that violates a PodDisruptionBudget. " +
    "Set it to false to prevent that.";
  report.add({
    rule: "nodes-roll",
    severity: "warning",
    change,
    title: `${titleOf(group)} will replace its nodes in a rolling update`,
    details,
    advice: refresh.raw
      ? "An instance refresh does not drain nodes. " +
        "Check that a handler such as AWS Node Termination Handler is installed to drain them."
      : change.after.get("force_update_version").raw === true
        ? forced
        : managed,
  });
}

function reviewSize(group: Compute, hasOtherCapacity: boolean, report: Report): void {
  const { change, kind } = group;
  if (!kind.desired) return;
  const [min, max] = [`${kind.sizePrefix}min_size`, `${kind.sizePrefix}max_size`];
  const [from, to] = [sizeOf(group, change.before), sizeOf(group, change.after)];
  const details = [kind.desired, min, max].filter((path) => change.changes(path)).map((path) => change.describe(path));
  if (from !== undefined && to !== undefined && to < from) {
    report.add({
      rule: "size-set-back",
      severity: to === 0 && !hasOtherCapacity ? "danger" : "warning",
      change,
      title: `${titleOf(group)} will be scaled down`,
      details: [
        ...details,
        change.action === "update" && "Scaling down terminates nodes without respecting PodDisruptionBudgets.",
      ],
      advice:
        change.action === "replace"
          ? "To keep the same capacity, set the new desired size to the current number of nodes before you apply."
          : "If an autoscaler manages this node group, keep the maximum size at or above the current number of " +
            "nodes, and add the desired size to ignore_changes.",
      causes: [change],
    });
  } else if (to === undefined && change.action === "update" && change.after.at(kind.desired).unknown) {
    report.notes.push(`${titleOf(group)} has a new desired size that is unknown until apply.`);
  }
  if (change.type === "aws_eks_node_group" && to !== undefined && (change.after.at(min).number ?? 0) > to) {
    const title = `${titleOf(group)} would have a minimum size above its desired size, which EKS rejects`;
    report.add({
      rule: "size-refused",
      severity: "warning",
      change,
      title,
      details,
      advice: "Raise the desired size to at least the new minimum size first.",
    });
  }
}

function reviewSkew(group: Compute, report: Report): void {
  const clusterChange = group.cluster.change;
  if (clusterChange?.action !== "update" || !clusterChange.changes("version")) return;
  const [nodeVersion, clusterVersion] = [group.change.after.get("version"), clusterChange.after.get("version")];
  if (minorOf(clusterVersion.text ?? "") - minorOf(nodeVersion.text ?? "") > MAX_NODE_SKEW) {
    report.add({
      rule: "version-skew",
      severity: "warning",
      change: group.change,
      title: `${titleOf(group)} would be more than ${MAX_NODE_SKEW} Kubernetes minor versions behind the control plane`,
      details: [
        `The nodes would run Kubernetes ${nodeVersion.show()}, and the control plane ${clusterVersion.show()}.`,
      ],
      advice: "Upgrade the node group before you upgrade the control plane.",
    });
  }
}
