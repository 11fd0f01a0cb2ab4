import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { Change } from "../change";
import { EksResources, Group, MIXED_TEMPLATE, nameOf } from "../eks-resources";
import { indexBy, Plan } from "../plan";
import { upstreamCauses, whyDestroyed } from "../replacement";
import { Report } from "../report";
import { Value } from "../value";

const ROLLS = [
  "version",
  "release_version",
  "launch_template.0.id",
  "launch_template.0.version",
  "launch_configuration",
  `${MIXED_TEMPLATE}.launch_template_id`,
  `${MIXED_TEMPLATE}.version`,
];
const TEMPLATE_BOOKKEEPING = ["id", "arn", "latest_version", "default_version", "tags_all"];

function titleOf({ kind, change }: Group): string {
  return `${kind.label} ${nameOf(change, kind.name)}`;
}

function sizeOf({ kind }: Group, side: Value): number | undefined {
  if (!kind.desired) return undefined;
  const [desired, max] = [side.at(kind.desired).number, side.at(`${kind.bounds}max_size`).number];
  return desired === undefined ? undefined : Math.min(desired, max ?? desired);
}

export function reviewGroups({ groups, plan }: EksResources, report: Report): void {
  const running = groups.filter((group) => group.change.lasts && sizeOf(group, group.change.after) !== 0);
  const lasting = indexBy(running, ({ cluster }) => [cluster]);
  const created = groups.filter(({ change }) => change.action === "create");
  const arriving = indexBy(created, ({ cluster }) => [cluster]);
  const identities = ({ change, kind }: Group): (string | undefined)[] =>
    [kind.name, `${kind.name}_prefix`].map((key) => {
      const name = change.current.get(key).text;
      return name && `${change.type} ${change.current.get("cluster_name").text} ${name}`;
    });
  const namesakes = indexBy(created, identities);

  for (const group of groups) {
    const { change, cluster } = group;
    const othersRun = lasting.has(cluster) || cluster.change?.after.at("compute_config.0.enabled").raw === true;
    if (change.destroys) {
      const heirs = change.action === "delete" && !change.deposed ? identities(group) : [];
      const heir = heirs.map((key) => namesakes.get(key ?? "")?.[0]).find(Boolean);
      if (change.action === "replace" || heir) reportReplaced(group, heir?.change, plan, report);
      else reportRemoved(group, othersRun, arriving.get(cluster)?.[0]?.change, report);
    }
    if (change.action === "update") reviewRoll(group, report);
    if (change.action === "update" || change.action === "replace") reviewSize(group, othersRun, report);
    if (change.lasts) reviewSkew(group, report);
  }
}

function reportReplaced(group: Group, heir: Change | undefined, plan: Plan, report: Report): void {
  const { change, kind, cluster } = group;
  const empty = sizeOf(group, change.before) === 0;
  const gap = !empty && (!change.createsFirst || sizeOf(group, change.after) === 0);
  const clash = change.createsFirst && !change.changes(kind.name) && !change.changes("cluster_name");
  const ownCause = !cluster.change?.destroys;
  const order = change.createsFirst
    ? "The new one comes up first; then all pods of the old one are evicted together."
    : "The old one is deleted before the new one is ready.";
  report.add({
    rule: "node-group-replaced",
    severity: gap ? "danger" : "warning",
    change,
    title: `${titleOf(group)} is replaced${gap ? ", and its capacity drops to zero meanwhile" : ""}`,
    details: [
      ...whyDestroyed(change),
      ...upstreamCauses(change, plan),
      heir && `It is created again at ${heir.address}.`,
      ownCause && (empty ? "It has no nodes now." : order),
      clash && "The new one has the old one's name, which AWS refuses while both exist.",
      kind.desired && change.after.at(kind.desired).unknown ? "The new size is unknown until apply." : undefined,
    ],
    advice: heir
      ? "If only the address changed, add a moved block."
      : ownCause
        ? "To move pods at your own pace, add a second group, drain this one, then remove it."
        : undefined,
    causes: [cluster.change],
  });
}

function reportRemoved(group: Group, othersRun: boolean, newcomer: Change | undefined, report: Report): void {
  const { change, cluster } = group;
  const last = !othersRun && sizeOf(group, change.before) !== 0;
  const ownCause = !cluster.change?.destroys;
  report.add({
    rule: "node-group-removed",
    severity: last ? "danger" : "warning",
    change,
    title: `${titleOf(group)} is removed`,
    details: [
      ...whyDestroyed(change),
      ownCause && last && "No other running group of this cluster stays in the plan, so capacity may drop to zero.",
      ownCause && newcomer && `${newcomer.address} is created, but the plan does not show that it is ready first.`,
      ownCause && change.type === "aws_autoscaling_group" && "Auto Scaling ends instances without draining them.",
    ],
    advice: ownCause ? "Check that its pods have somewhere to go, and drain it first." : undefined,
    causes: [cluster.change],
  });
}

function reviewRoll(group: Group, report: Report): void {
  const { change, template } = group;
  const refresh = change.after.at("instance_refresh.0");
  const details = ROLLS.filter((path) => change.changes(path)).map((path) => change.describe(path));
  if (details.length > 0 && template && template.action !== "keep") {
    const edited = template.after.keys.filter((key) => !TEMPLATE_BOOKKEEPING.includes(key) && template.changes(key));
    if (edited.length > 0) details.push(`This follows from ${template.address}, which changes ${edited.join(", ")}.`);
  }
  const triggers = [...(details.length === 0 ? ["mixed_instances_policy"] : []), ...refresh.get("triggers").texts];
  for (const trigger of new Set(triggers)) {
    if (change.changes(trigger)) details.push(`${refresh.get("triggers").show(trigger)} changes`);
  }
  if (details.length === 0) return;
  if (change.type === "aws_autoscaling_group" && !refresh.raw) {
    report.notes.push(`${titleOf(group)} has no instance refresh: only nodes launched later get its new settings.`);
    return;
  }
  const managed = "A pod that cannot be evicted fails the update with PodEvictionFailure. Check disruption budgets.";
  const forced = "The update is forced, so pods are ended whatever their disruption budgets say.";
  report.add({
    rule: "nodes-roll",
    severity: "warning",
    change,
    title: `${titleOf(group)} replaces its nodes in a rolling update`,
    details,
    advice: refresh.raw
      ? "An instance refresh does not drain nodes unless a termination handler does."
      : change.after.get("force_update_version").raw === true
        ? forced
        : managed,
  });
}

function reviewSize(group: Group, othersRun: boolean, report: Report): void {
  const { change, kind } = group;
  if (!kind.desired) return;
  const [min, max] = [`${kind.bounds}min_size`, `${kind.bounds}max_size`];
  const [from, to] = [sizeOf(group, change.before), sizeOf(group, change.after)];
  const details = [kind.desired, min, max].filter((path) => change.changes(path)).map((path) => change.describe(path));
  if (from !== undefined && to !== undefined && to < from) {
    report.add({
      rule: "size-set-back",
      severity: to === 0 && !othersRun ? "danger" : "warning",
      change,
      title: `${titleOf(group)} is set back to a smaller size`,
      details: [...details, change.action === "update" && "Nodes go without regard to disruption budgets."],
      advice: "If an autoscaler sets the size, leave the desired size to it.",
      causes: [change],
    });
  } else if (to === undefined && change.action === "update" && change.after.at(kind.desired).unknown) {
    report.notes.push(`${titleOf(group)} gets a size that is unknown until apply.`);
  }
  if (change.type === "aws_eks_node_group" && to !== undefined && (change.after.at(min).number ?? 0) > to) {
    const title = `${titleOf(group)} gets a minimum above its desired size, which EKS refuses`;
    report.add({ rule: "size-refused", severity: "warning", change, title, details, advice: "Scale it up first." });
  }
}

function reviewSkew(group: Group, report: Report): void {
  const plane = group.cluster.change;
  if (plane?.action !== "update" || !plane.changes("version")) return;
  const [ours, theirs] = [group.change.after.get("version"), plane.after.get("version")];
  if (minorOf(theirs.text ?? "") - minorOf(ours.text ?? "") > MAX_NODE_SKEW) {
    report.add({
      rule: "version-skew",
      severity: "warning",
      change: group.change,
      title: `${titleOf(group)} falls more than ${MAX_NODE_SKEW} minors behind the control plane`,
      details: [`Nodes: ${ours.show()}. Control plane: ${theirs.show()}.`],
      advice: "Upgrade the group first.",
    });
  }
}
