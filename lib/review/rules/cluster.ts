import { minorOf } from "../../facts/versions";
import { Change } from "../change";
import { EksResources } from "../eks-resources";
import { indexBy } from "../plan";
import { upstreamCauses, whyDestroyed } from "../replacement";
import { Report } from "../report";
import { RuleId } from "../rule-ids";
import { reviewEndpoint } from "./endpoint";

export const MODE = "access_config.0.authentication_mode";
export const SECRETS_KEY = "encryption_config.0.provider.0.key_arn";
export const SUBNETS = "vpc_config.0.subnet_ids";

const MODES = ["CONFIG_MAP", "API_AND_CONFIG_MAP", "API"];
const LOSS = "Every Kubernetes object in it is lost, and its endpoint and OIDC issuer go with it.";
const LEFTOVERS =
  "Delete its LoadBalancer Services and Ingresses first: their load balancers outlive it and block the VPC's deletion. " +
  "Leftovers are tagged kubernetes.io/cluster/NAME or elbv2.k8s.aws/cluster.";

export function reviewClusters({ clusters, plan }: EksResources, report: Report): void {
  const all = plan.ofType("aws_eks_cluster");
  const created = all.filter(({ action }) => action === "create");
  const createdByName = indexBy(created, ({ after }) => [after.get("name").text]);
  const onePair = created.length === 1 && all.filter(({ action }) => action === "delete").length === 1;

  for (const { name, change } of clusters) {
    if (change?.action === "update") {
      reviewVersion(name, change, report);
      reviewSettings(name, change, report);
      reviewEndpoint(name, change, report);
    }
    if (!change?.destroys) continue;
    const namesake = createdByName.get(change.before.get("name").text ?? "")?.[0];
    const heir = change.action === "delete" && !change.deposed && (namesake ?? (onePair && created[0]));
    const replaced = change.action === "replace" || Boolean(heir);
    const clash = change.createsFirst && !change.changes("name") && !change.changes("region");
    report.add({
      rule: replaced ? "cluster-replaced" : "cluster-destroyed",
      severity: "danger",
      change,
      title: `Cluster ${name} is ${replaced ? "replaced by an empty one" : "destroyed"}`,
      details: [
        ...whyDestroyed(change),
        ...upstreamCauses(change, plan),
        heir && `A cluster named ${heir.after.get("name").show()} is created at ${heir.address}.`,
        LOSS,
        clash && "The new cluster is created first under the same name, which EKS refuses.",
        change.before.get("deletion_protection").raw === true && "Deletion protection stops this, but only part-way.",
      ],
      advice:
        heir && namesake
          ? "If only the address changed, add a moved block."
          : `${replaced ? "To keep the cluster, undo the cause. Otherwise back it up. " : ""}${LEFTOVERS}`,
    });
  }
}

function reviewVersion(name: string, change: Change, report: Report): void {
  if (!change.changes("version")) return;
  const step = minorOf(change.after.get("version").text ?? "") - minorOf(change.before.get("version").text ?? "");
  const add = (rule: RuleId, title: string, advice: string): void =>
    report.add({ rule, severity: "warning", change, title, details: [change.describe("version")], advice });
  if (step > 1) {
    add("version-skipped", `Cluster ${name} skips a version, which EKS refuses`, "Raise it by one minor per apply.");
  } else if (step < 0) {
    const advice = "EKS goes back only one minor, within 7 days of an upgrade, and nodes must go first.";
    add("version-lowered", `Cluster ${name} goes back to an older version`, advice);
  } else if (step === 1) {
    report.notes.push(`Cluster ${name} is upgraded in place (${change.describe("version")}).`);
  } else {
    add("version-unknown", `The next version of cluster ${name} cannot be checked`, "Write it out, such as 1.36.");
  }
}

function reviewSettings(name: string, change: Change, report: Report): void {
  const { before, after } = change;
  if (before.at(SECRETS_KEY).text && change.changes(SECRETS_KEY)) {
    report.add({
      rule: "key-changed",
      severity: "danger",
      change,
      title: `Cluster ${name} ${after.at(SECRETS_KEY).unknown ? "may be" : "is"} given another secrets key`,
      details: [change.describe(SECRETS_KEY), "EKS keeps the old key. If that is deleted, the cluster is lost."],
      advice: "Put the old key back.",
    });
  }
  const [from, to] = [MODES.indexOf(before.at(MODE).text ?? ""), MODES.indexOf(after.at(MODE).text ?? "")];
  if (from >= 0 && to >= 0 && to !== from && to !== from + 1) {
    report.add({
      rule: "authentication-mode-refused",
      severity: "warning",
      change,
      title: `The authentication mode of cluster ${name} ${to < from ? "steps back" : "skips a step"}, which EKS refuses`,
      details: [change.describe(MODE)],
      advice: `It moves one step per apply, one way: ${MODES.join(" → ")}.`,
    });
  }
  const sorted = (ids: string[]): string => ids.sort().join();
  if (after.at(SUBNETS).unknown || sorted(before.at(SUBNETS).texts) !== sorted(after.at(SUBNETS).texts)) {
    report.add({
      rule: "cluster-subnets-changed",
      severity: "warning",
      change,
      title: `The control plane of cluster ${name} ${after.at(SUBNETS).unknown ? "may change" : "changes"} subnets`,
      details: [change.describe(SUBNETS)],
      advice: "EKS refuses this unless they are in the same VPC and in exactly the zones that the cluster began with.",
    });
  }
  const autoMode = "compute_config.0.enabled";
  if (before.at(autoMode).raw === true && after.at(autoMode).raw !== true && !after.at(autoMode).unknown) {
    report.add({
      rule: "auto-mode-disabled",
      severity: "danger",
      change,
      title: `Auto Mode is switched off in cluster ${name}`,
      details: ["EKS deletes the nodes and load balancers that Auto Mode manages."],
    });
  }
}
