import { withoutPath } from "../aws/scope";
import { editRoles, readAwsAuth } from "../kube/aws-auth";
import { addEntry, removeEntry } from "./access-entries";
import { NODE_IDENTITIES, type NodeIdentity } from "./node-identities";
import type { Cluster, ClusterContext } from "./types";

const modeOf = ({ api }: Cluster): string => api.accessConfig.authenticationMode;

/** Creates a role's access entry and aws-auth mapping if they are missing. An incorrect one is not repaired. */
export async function mapRole(context: ClusterContext, roleArn: string, identity: NodeIdentity): Promise<void> {
  const { cluster } = context;
  if (modeOf(cluster) !== "CONFIG_MAP" && !cluster.accessEntries.has(roleArn)) {
    addEntry(context, { principalArn: roleArn, type: identity.entryType });
  }
  if (modeOf(cluster) === "API") return;
  const row = { groups: identity.groups, rolearn: withoutPath(roleArn), username: identity.username };
  await editRoles(cluster.kube, (rows) =>
    rows.some(({ rolearn }) => rolearn === row.rolearn) ? undefined : [...rows, row],
  );
}

/**
 * Deletes a role's access entry and aws-auth mapping once no managed node group or Fargate profile uses the role, even
 * if EKS did not create them.
 */
export async function unmapRole(cluster: Cluster, roleArn: string): Promise<void> {
  if ([...cluster.nodegroups.values()].some(({ nodeRole }) => nodeRole === roleArn)) return;
  if ([...cluster.fargateProfiles.values()].some(({ podExecutionRoleArn }) => podExecutionRoleArn === roleArn)) return;
  if (cluster.accessEntries.get(roleArn)?.type !== "STANDARD") removeEntry(cluster, roleArn);
  if (modeOf(cluster) === "API") return;
  await editRoles(cluster.kube, (rows) => {
    const kept = rows.filter(({ rolearn }) => rolearn !== withoutPath(roleArn));
    return kept.length < rows.length ? kept : undefined;
  });
}

/** Whether the API server would accept an instance with this role as a node. An access entry overrides aws-auth. */
export async function isMapped(cluster: Cluster, roleArn: string, needed: NodeIdentity): Promise<boolean> {
  const suffices = (mapping?: { username?: string; groups?: string[] }): boolean =>
    mapping?.username === needed.username && needed.groups.every((group) => mapping.groups?.includes(group));
  const entry = cluster.accessEntries.get(roleArn);
  if (entry) return suffices(NODE_IDENTITIES.find(({ entryType }) => entryType === entry.type));
  if (modeOf(cluster) === "API") return false;
  return suffices((await readAwsAuth(cluster.kube)).roles.find(({ rolearn }) => rolearn === withoutPath(roleArn)));
}
