import { isAwsAuth, readAwsAuth } from "../aws-auth";
import { Change } from "../change";
import { Cluster, EksResources, Group, lastSegment } from "../eks-resources";
import { ADMIN, Grant, grantsOf, isNodeRight, NODE, Permission, SIGN_IN } from "../grants";
import { indexBy } from "../plan";
import { Report } from "../report";
import { MODE } from "./cluster";

const SOURCES = { row: "aws-auth row", entry: "access entry", policy: "access policy" };

export function accessChanges({ plan }: EksResources): Change[] {
  const entries = plan.ofType("aws_eks_access_entry", "aws_eks_access_policy_association");
  return [...entries, ...plan.changes.filter(isAwsAuth)];
}

/** Compares what each principal may do before and after, whichever resources grant it. */
export function reviewAccess(eks: EksResources, report: Report): void {
  const sources = indexBy(accessChanges(eks), (change) => [eks.clusterOf(change)]);
  const groups = indexBy(eks.groups, ({ cluster }) => [cluster]);
  for (const cluster of eks.clusters) {
    if (cluster.change?.action === "create") continue;
    const changes = sources.get(cluster) ?? [];
    reviewUnseenRows(cluster, changes, report);
    reviewPrincipals(cluster, changes, groups.get(cluster) ?? [], report);
  }
}

function reviewUnseenRows({ name, change: plane }: Cluster, changes: Change[], report: Report): void {
  if (plane?.destroys) return;
  const maps = changes.filter(({ type }) => !type.startsWith("aws_eks_"));
  const add = (change: Change, title: string): void => {
    const advice = "Compare with `kubectl -n kube-system get configmap aws-auth -o yaml` first.";
    report.add({ rule: "access-unknown", severity: "warning", change, title, advice });
  };
  if (plane?.changes(MODE) && plane.before.at(MODE).text !== "API") {
    const mode = plane.after.at(MODE);
    if (mode.unknown) add(plane, `Whether cluster ${name} still reads aws-auth is unknown until apply`);
    else if (mode.text === "API" && maps.length === 0) {
      add(plane, `Cluster ${name} stops reading aws-auth, whose rows are not in this plan`);
    }
  }
  const seen = maps.some(({ action }) => action !== "create");
  for (const change of maps) {
    if (!seen && (change.after.get("force").raw === true || change.type === "kubectl_manifest")) {
      add(change, "aws-auth is overwritten, and the plan does not show the rows that it has now");
    }
    if (change.action !== "keep" && readAwsAuth(change.type, change.after).malformed) {
      const title = "aws-auth gets text that is not a YAML list, so its rows stop working";
      report.add({ rule: "access-lost", severity: "danger", change, title });
    }
  }
}

/** An entry overrides a row, and in the mode API no row counts. */
function inForce(grants: Grant[], mode: string | undefined): Grant[] {
  const rowsCount = mode !== "API" && !grants.some(({ via }) => via === "entry");
  return rowsCount ? grants : grants.filter(({ via }) => via !== "row");
}

function keepsRole({ change, kind, template }: Group): boolean {
  if (change.action !== "replace") return change.action !== "delete";
  return !(kind.role ? change.changes(kind.role) : template?.changes("iam_instance_profile"));
}

function unknownAttributes({ type, after }: Change): string[] {
  if (!type.startsWith("aws_eks_")) return readAwsAuth(type, after).unknown;
  const deciding = ["principal_arn", "policy_arn", "access_scope", "kubernetes_groups"];
  return deciding.filter((key) => after.get(key).unknown);
}

function reviewPrincipals(cluster: Cluster, changes: Change[], groups: Group[], report: Report): void {
  const [oldMode, newMode] = [cluster.change?.before.at(MODE).text, cluster.change?.after.at(MODE).text];
  const grants = (side: "before" | "after"): Map<string, Grant[]> =>
    indexBy(
      changes.flatMap((change) => grantsOf(change, change[side])),
      ({ key }) => [key],
    );
  const after = grants("after");
  const byRole = indexBy(groups, ({ role }) => [role]);
  const unknown = new Map(changes.map((change) => [change, unknownAttributes(change)]));
  const rewrite = changes.find((change) => !change.type.startsWith("aws_eks_") && unknown.get(change)?.length);
  const newcomer = changes.find((change) => change.action === "create" && change.after.get("principal_arn").unknown);
  const doubts = new Map<Change, string[]>();

  for (const [key, had] of grants("before")) {
    const all = after.get(key) ?? [];
    // Deleting an entry deletes its policies, also those that Terraform means to keep.
    const entryGoes = had.some(({ via, change }) => via === "entry" && change.destroys);
    const has = inForce(all, newMode).filter(({ via, change }) => !(entryGoes && via === "policy" && change.lasts));
    const held = new Set(has.flatMap(({ rights }) => rights.map(({ id }) => id)));
    const users = key.includes(":role/") ? (byRole.get(lastSegment(key) ?? "") ?? []) : [];
    const staying = users.filter(keepsRole);
    // EKS makes the entries of managed groups and Fargate profiles itself.
    const eksGrants = (newMode ?? "CONFIG_MAP") !== "CONFIG_MAP" && staying.some(({ kind }) => kind.role);
    const keeps = (one: Permission, { via }: Grant): boolean =>
      held.has(one.id) ||
      (via === "row" && eksGrants && (one.id === SIGN_IN || isNodeRight(one))) ||
      (held.has(ADMIN) && !isNodeRight(one)) ||
      (via === "policy" && held.has(one.id.replace(/ in .*/, "")));
    const losses = inForce(had, oldMode)
      .map((grant) => ({ grant, lost: grant.rights.filter((one) => !keeps(one, grant)) }))
      .filter(({ lost }) => lost.length > 0);
    const first = losses[0]?.grant;
    if (!first) continue;

    const who = (had.find(({ principal }) => principal.sensitive) ?? first).principal.show();
    const overridden = first.via === "row" && all.some(({ via }) => via === "entry");
    const undecided = (grant: Grant): Change | undefined => {
      if (grant.via !== "row") return unknown.get(grant.change)?.length ? grant.change : undefined;
      const section = key.includes(":role/") ? "mapRoles" : key.startsWith("arn:") ? "mapUsers" : "mapAccounts";
      return newMode !== "API" && rewrite && unknown.get(rewrite)?.includes(section) ? rewrite : undefined;
    };
    const doubt = losses.every(({ grant }) => undecided(grant)) ? undecided(first) : undefined;
    if (doubt) {
      if (!doubts.has(doubt)) doubts.set(doubt, []);
      doubts.get(doubt)?.push(who);
      continue;
    }

    const lost = losses.flatMap((loss) => loss.lost);
    const loses = (id: string): boolean => lost.some((one) => one.id === id);
    const labels = [...new Set(lost.filter(({ id }) => id !== SIGN_IN).map(({ label }) => label))];
    const retired = loses(NODE) && users.length > 0 && staying.length === 0;
    const total = loses(SIGN_IN) || (held.size <= 1 && !held.has(ADMIN));
    const modeEnds = first.via === "row" && newMode === "API";
    report.add({
      rule: "access-lost",
      severity: !retired && (total || loses(ADMIN) || loses(NODE)) ? "danger" : "warning",
      change: losses.find(({ grant }) => grant.change.action !== "keep")?.grant.change ?? first.change,
      title: `${who} loses ${total ? "its access" : "some of its access"}`,
      details: [
        labels.length > 0 && `Lost with its ${SOURCES[first.via]}: ${labels.join(", ")}.`,
        modeEnds && "The authentication mode becomes API, so aws-auth no longer counts.",
        overridden && !modeEnds && "Its new access entry overrides the row, and grants less.",
        entryGoes && first.change.lasts && "Its access entry is deleted, which takes its policies along.",
        loses(NODE) && (retired ? "The nodes that use this role go too." : "Nodes with this role become NotReady."),
        !retired && newcomer && `${newcomer.address} is created for a principal that is unknown until apply.`,
      ],
      advice: retired || cluster.change?.destroys ? undefined : "If it still needs access, grant that first.",
      causes: [retired ? users[0]?.change : undefined, cluster.change],
    });
  }

  for (const [change, principals] of doubts) {
    report.add({
      rule: "access-unknown",
      severity: "warning",
      change,
      title: "Who keeps access is unknown until apply",
      details: [`Unknown: ${unknown.get(change)?.join(", ")}.`, `At stake: ${principals.join(", ")}.`],
      advice: "Apply what the values depend on first, then plan again.",
      causes: [cluster.change],
    });
  }
}
