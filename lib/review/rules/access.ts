import { isAwsAuth, readAwsAuth } from "../aws-auth";
import { Change } from "../change";
import { Cluster, Compute, EksResources, lastSegment } from "../eks-resources";
import { ADMIN, AUTHENTICATE, Grant, grantsOf, isNodePermission, NODE, Permission } from "../grants";
import { indexBy } from "../plan";
import { Report } from "../report";
import { AUTHENTICATION_MODE } from "./cluster";

const SOURCES = { "aws-auth": "aws-auth mapping", entry: "access entry", policy: "access policy" };

export function accessChanges({ plan }: EksResources): Change[] {
  const entries = plan.ofType("aws_eks_access_entry", "aws_eks_access_policy_association");
  return [...entries, ...plan.changes.filter(isAwsAuth)];
}

/** Compares each IAM principal's permissions before and after the apply, across aws-auth and access entries. */
export function reviewAccess(eks: EksResources, report: Report): void {
  const sources = indexBy(accessChanges(eks), (change) => [eks.clusterOf(change)]);
  const compute = indexBy(eks.compute, ({ cluster }) => [cluster]);
  for (const cluster of eks.clusters) {
    if (cluster.change?.action === "create") continue;
    const changes = sources.get(cluster) ?? [];
    reviewUnseenMappings(cluster, changes, report);
    reviewPrincipals(cluster, changes, compute.get(cluster) ?? [], report);
  }
}

function reviewUnseenMappings({ name, change: clusterChange }: Cluster, changes: Change[], report: Report): void {
  if (clusterChange?.destroys) return;
  const configMaps = changes.filter(({ type }) => !type.startsWith("aws_eks_"));
  const add = (change: Change, title: string): void => {
    const advice =
      "Before you apply, list the current mappings with `kubectl -n kube-system get configmap aws-auth -o " +
      "yaml`, and check that each IAM principal keeps its access.";
    report.add({ rule: "access-unknown", severity: "warning", change, title, advice });
  };
  if (clusterChange?.changes(AUTHENTICATION_MODE) && clusterChange.before.at(AUTHENTICATION_MODE).text !== "API") {
    const mode = clusterChange.after.at(AUTHENTICATION_MODE);
    if (mode.unknown)
      add(
        clusterChange,
        `The authentication mode of cluster ${name} is unknown until apply, ` +
          "so it may stop using the aws-auth ConfigMap",
      );
    else if (mode.text === "API" && configMaps.length === 0) {
      add(clusterChange, `Cluster ${name} will stop using the aws-auth ConfigMap, whose mappings are not in this plan`);
    }
  }
  const seen = configMaps.some(({ action }) => action !== "create");
  for (const change of configMaps) {
    if (!seen && (change.after.get("force").raw === true || change.type === "kubectl_manifest")) {
      add(change, "The aws-auth ConfigMap will be overwritten, and the plan does not show its current mappings");
    }
    if (change.action !== "keep" && readAwsAuth(change.type, change.after).malformed) {
      const title =
        "The aws-auth ConfigMap will contain a value that is not a valid YAML list, so its mappings will stop working";
      report.add({
        rule: "access-lost",
        severity: "danger",
        change,
        title,
        advice: "Write each of mapRoles, mapUsers and mapAccounts as a YAML list.",
      });
    }
  }
}

/** An access entry overrides the principal's aws-auth mapping, and the API authentication mode ignores aws-auth. */
function effectiveGrants(grants: Grant[], mode: string | undefined): Grant[] {
  const mappingsApply = mode !== "API" && !grants.some(({ via }) => via === "entry");
  return mappingsApply ? grants : grants.filter(({ via }) => via !== "aws-auth");
}

function keepsRole({ change, kind, template }: Compute): boolean {
  if (change.action !== "replace") return change.action !== "delete";
  return !(kind.role ? change.changes(kind.role) : template?.changes("iam_instance_profile"));
}

function unknownAttributes({ type, after }: Change): string[] {
  if (!type.startsWith("aws_eks_")) return readAwsAuth(type, after).unknown;
  const deciding = ["principal_arn", "policy_arn", "access_scope", "kubernetes_groups"];
  return deciding.filter((key) => after.get(key).unknown);
}

function reviewPrincipals(cluster: Cluster, changes: Change[], compute: Compute[], report: Report): void {
  const [oldMode, newMode] = [
    cluster.change?.before.at(AUTHENTICATION_MODE).text,
    cluster.change?.after.at(AUTHENTICATION_MODE).text,
  ];
  const grants = (side: "before" | "after"): Map<string, Grant[]> =>
    indexBy(
      changes.flatMap((change) => grantsOf(change, change[side])),
      ({ key }) => [key],
    );
  const after = grants("after");
  const byRole = indexBy(compute, ({ role }) => [role]);
  const unknown = new Map(changes.map((change) => [change, unknownAttributes(change)]));
  const rewrite = changes.find((change) => !change.type.startsWith("aws_eks_") && unknown.get(change)?.length);
  const created = changes.find((change) => change.action === "create" && change.after.get("principal_arn").unknown);
  const unknownUntilApply = new Map<Change, string[]>();

  for (const [key, had] of grants("before")) {
    const all = after.get(key) ?? [];
    // Deleting an access entry also deletes its access policy associations, including those that the plan keeps.
    const entryIsDeleted = had.some(({ via, change }) => via === "entry" && change.destroys);
    const has = effectiveGrants(all, newMode).filter(
      ({ via, change }) => !(entryIsDeleted && via === "policy" && change.isKept),
    );
    const held = new Set(has.flatMap(({ permissions }) => permissions.map(({ id }) => id)));
    const users = key.includes(":role/") ? (byRole.get(lastSegment(key) ?? "") ?? []) : [];
    const remainingUsers = users.filter(keepsRole);
    // EKS creates the access entries for managed node groups and Fargate profiles itself.
    const eksGrants = (newMode ?? "CONFIG_MAP") !== "CONFIG_MAP" && remainingUsers.some(({ kind }) => kind.role);
    const keeps = (one: Permission, { via }: Grant): boolean =>
      held.has(one.id) ||
      (via === "aws-auth" && eksGrants && (one.id === AUTHENTICATE || isNodePermission(one))) ||
      (held.has(ADMIN) && !isNodePermission(one)) ||
      (via === "policy" && held.has(one.id.replace(/ in .*/, "")));
    const losses = effectiveGrants(had, oldMode)
      .map((grant) => ({ grant, lost: grant.permissions.filter((one) => !keeps(one, grant)) }))
      .filter(({ lost }) => lost.length > 0);
    const first = losses[0]?.grant;
    if (!first) continue;

    const who = (had.find(({ principal }) => principal.sensitive) ?? first).principal.show();
    const overridden = first.via === "aws-auth" && all.some(({ via }) => via === "entry");
    const undecided = (grant: Grant): Change | undefined => {
      if (grant.via !== "aws-auth") return unknown.get(grant.change)?.length ? grant.change : undefined;
      const section = key.includes(":role/") ? "mapRoles" : key.startsWith("arn:") ? "mapUsers" : "mapAccounts";
      return newMode !== "API" && rewrite && unknown.get(rewrite)?.includes(section) ? rewrite : undefined;
    };
    const undecidedBy = losses.every(({ grant }) => undecided(grant)) ? undecided(first) : undefined;
    if (undecidedBy) {
      if (!unknownUntilApply.has(undecidedBy)) unknownUntilApply.set(undecidedBy, []);
      unknownUntilApply.get(undecidedBy)?.push(who);
      continue;
    }

    const lost = losses.flatMap((loss) => loss.lost);
    const loses = (id: string): boolean => lost.some((one) => one.id === id);
    const labels = [...new Set(lost.filter(({ id }) => id !== AUTHENTICATE).map(({ label }) => label))];
    const retired = loses(NODE) && users.length > 0 && remainingUsers.length === 0;
    const total = loses(AUTHENTICATE) || (held.size <= 1 && !held.has(ADMIN));
    const awsAuthIsIgnored = first.via === "aws-auth" && newMode === "API";
    report.add({
      rule: "access-lost",
      severity: !retired && (total || loses(ADMIN) || loses(NODE)) ? "danger" : "warning",
      change: losses.find(({ grant }) => grant.change.action !== "keep")?.grant.change ?? first.change,
      title: `${who} will lose ${total ? "its access to the cluster" : "some of its Kubernetes permissions"}`,
      details: [
        labels.length > 0 && `It loses what its ${SOURCES[first.via]} grants: ${labels.join(", ")}.`,
        awsAuthIsIgnored && "The authentication mode changes to API, so EKS will ignore the aws-auth ConfigMap.",
        overridden &&
          !awsAuthIsIgnored &&
          "Its new access entry overrides its aws-auth mapping, and grants fewer permissions.",
        entryIsDeleted &&
          first.change.isKept &&
          "Deleting its access entry also deletes its access policy associations.",
        loses(NODE) &&
          (retired
            ? "The nodes that use this IAM role will be deleted too."
            : "The nodes that use this IAM role will become NotReady."),
        !retired &&
          created &&
          `${created.address} will be created for a principal that is unknown until apply, and which may be this one.`,
      ],
      advice:
        retired || cluster.change?.destroys
          ? undefined
          : "If this IAM principal still needs access, " +
            "grant it with an access entry or an aws-auth mapping before you apply.",
      causes: [retired ? users[0]?.change : undefined, cluster.change],
    });
  }

  for (const [change, principals] of unknownUntilApply) {
    report.add({
      rule: "access-unknown",
      severity: "warning",
      change,
      title: "The plan does not show which IAM principals will keep their access to the cluster",
      details: [
        `These values are unknown until apply: ${unknown.get(change)?.join(", ")}.`,
        `These principals may lose access: ${principals.join(", ")}.`,
      ],
      advice: "Apply the resources that these values depend on first, then plan and review again.",
      causes: [cluster.change],
    });
  }
}
