import { randomUUID } from "node:crypto";
import { sessionArn } from "../aws/identities";
import { arnIn, parseIamArn, partitionOf } from "../aws/scope";
import { ACCESS_POLICIES } from "../kube/access-policies";
import { demand, demandOneOf, demandState, found, now, refuseInUse } from "./common";
import { FARGATE, identityFor, NODE_IDENTITIES } from "./node-identities";
import { checkedTags } from "./tags";
import type { AccessEntry, AssociatedPolicy, Cluster, ClusterContext } from "./types";

type EntryInput = Partial<AccessEntry> & { principalArn: string };
type PolicyInput = Pick<AssociatedPolicy, "policyArn" | "accessScope"> & { principalArn: string };

const RESERVED = /^(system|eks|aws|amazon|iam):/;

const policyPrefix = (region: string): string => `arn:${partitionOf(region)}:eks::aws:cluster-access-policy/`;

function demandEntriesOn({ api }: Cluster): void {
  demandState(
    api.accessConfig.authenticationMode !== "CONFIG_MAP",
    "The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP] to perform this operation.",
  );
}

function entryOf(cluster: Cluster, principalArn: string): AccessEntry {
  demandEntriesOn(cluster);
  return found(cluster.accessEntries.get(principalArn), `access entry for ${principalArn}`);
}

function defaultUsername(arn: string): string {
  return arn.includes(":role/") ? sessionArn({ arn, session: "{{SessionName}}" }) : arn;
}

function checkNames(type: string, { username, kubernetesGroups = [] }: EntryInput): void {
  const names = [...(username ? [username] : []), ...kubernetesGroups];
  demand(type === "STANDARD" || names.length === 0, `An entry of type ${type} takes no username or groups.`);
  for (const name of names) demand(!RESERVED.test(name), `The name ${name} starts with a reserved prefix.`);
  demand(!/^[^:]*\{\{SessionName(Raw)?\}\}/.test(username ?? ""), "A username needs a colon before {{SessionName}}.");
}

/** Adds an access entry without the validation that an API request gets. */
export function addEntry({ cluster, scope }: ClusterContext, input: EntryInput): AccessEntry {
  const { principalArn, type = "STANDARD" } = input;
  const node = NODE_IDENTITIES.find(({ entryType }) => entryType === type);
  const { kind, account, name } = parseIamArn(principalArn) ?? {};
  const entry: AccessEntry = {
    principalArn,
    accessEntryArn: arnIn(scope, "eks", `access-entry/${cluster.api.name}/${kind}/${account}/${name}/${randomUUID()}`),
    clusterName: cluster.api.name,
    createdAt: now(),
    modifiedAt: now(),
    type,
    username: node?.username ?? (input.username || defaultUsername(principalArn)),
    kubernetesGroups: node ? ["system:nodes"] : (input.kubernetesGroups ?? []),
    tags: checkedTags(input.tags),
  };
  cluster.accessEntries.set(principalArn, entry);
  cluster.accessPolicies.set(principalArn, new Map());
  return entry;
}

export function removeEntry(cluster: Cluster, principalArn: string): void {
  cluster.accessEntries.delete(principalArn);
  cluster.accessPolicies.delete(principalArn);
}

export function grantPolicy(context: ClusterContext, principalArn: string, name: string): void {
  const policyArn = policyPrefix(context.scope.region) + name;
  associateAccessPolicy(context, { principalArn, policyArn, accessScope: { type: "cluster" } });
}

/** Adds the access entries that EKS creates by itself when access entries are first enabled on a cluster. */
export function grantImplicitEntries(context: ClusterContext): void {
  const { creator, nodegroups, fargateProfiles } = context.cluster;
  if (creator) {
    addEntry(context, { principalArn: creator });
    grantPolicy(context, creator, "AmazonEKSClusterAdminPolicy");
  }
  for (const { nodeRole, amiType } of nodegroups.values()) {
    addEntry(context, { principalArn: nodeRole, type: identityFor(amiType).entryType });
  }
  for (const { podExecutionRoleArn } of fargateProfiles.values()) {
    addEntry(context, { principalArn: podExecutionRoleArn, type: FARGATE.entryType });
  }
}

export async function createAccessEntry(context: ClusterContext, input: EntryInput): Promise<object> {
  const { cluster, scope, iam } = context;
  const { principalArn, type = "STANDARD" } = input;
  demandEntriesOn(cluster);
  demandOneOf("type", type, ["STANDARD", ...NODE_IDENTITIES.map(({ entryType }) => entryType)]);
  const principal = parseIamArn(principalArn);
  demand(principal?.partition === partitionOf(scope.region), `${principalArn} is not an IAM user or role.`);
  demand(!principal.path.startsWith("/aws-service-role/"), "A service-linked role can't have an access entry.");
  const isLocal = principal.account === scope.account;
  demand(!isLocal || (await iam.principal(principalArn)), `This account has no principal ${principalArn}.`);
  demand(
    type === "STANDARD" || (isLocal && principal.kind === "role"),
    `An entry of type ${type} needs a role in the cluster's account.`,
  );
  checkNames(type, input);
  refuseInUse(
    cluster.accessEntries.has(principalArn),
    "The specified access entry resource is already in use on this cluster.",
  );
  return { accessEntry: addEntry(context, input) };
}

export function listAccessEntries({ cluster }: ClusterContext): object {
  demandEntriesOn(cluster);
  return { accessEntries: [...cluster.accessEntries.keys()] };
}

export function describeAccessEntry({ cluster }: ClusterContext, { principalArn }: EntryInput): object {
  return { accessEntry: entryOf(cluster, principalArn) };
}

export function updateAccessEntry({ cluster }: ClusterContext, input: EntryInput): object {
  const entry = entryOf(cluster, input.principalArn);
  checkNames(entry.type, input);
  if (entry.type === "STANDARD") {
    entry.username = input.username || defaultUsername(entry.principalArn);
    entry.kubernetesGroups = input.kubernetesGroups ?? [];
  }
  entry.modifiedAt = now();
  return { accessEntry: entry };
}

export function deleteAccessEntry({ cluster }: ClusterContext, { principalArn }: EntryInput): object {
  removeEntry(cluster, entryOf(cluster, principalArn).principalArn);
  return {};
}

export function associateAccessPolicy({ cluster, scope }: ClusterContext, input: PolicyInput): object {
  const { principalArn, policyArn, accessScope } = input;
  const { type } = entryOf(cluster, principalArn);
  const known = Object.keys(ACCESS_POLICIES).map((name) => policyPrefix(scope.region) + name);
  found(
    known.find((arn) => arn === policyArn),
    `access policy ${policyArn}`,
  );
  const isAutoNode = type === "EC2" && policyArn.endsWith("/AmazonEKSAutoNodePolicy");
  demand(type === "STANDARD" || isAutoNode, `An entry of type ${type} takes no access policy.`);
  demandOneOf("The scope's type", accessScope.type, ["cluster", "namespace"]);
  const { namespaces = [] } = accessScope;
  demand(
    (accessScope.type === "namespace") === namespaces.length > 0,
    "A namespace scope needs namespaces, and a cluster scope takes none.",
  );
  const policy = { policyArn, accessScope: { ...accessScope, namespaces }, associatedAt: now(), modifiedAt: now() };
  cluster.accessPolicies.get(principalArn)?.set(policyArn, policy);
  return { clusterName: cluster.api.name, principalArn, associatedAccessPolicy: policy };
}

export function listAssociatedAccessPolicies({ cluster }: ClusterContext, input: EntryInput): object {
  const { clusterName, principalArn } = entryOf(cluster, input.principalArn);
  const associatedAccessPolicies = [...(cluster.accessPolicies.get(principalArn)?.values() ?? [])];
  return { clusterName, principalArn, associatedAccessPolicies };
}

export function disassociateAccessPolicy({ cluster }: ClusterContext, input: PolicyInput): object {
  const policies = cluster.accessPolicies.get(entryOf(cluster, input.principalArn).principalArn);
  policies?.delete(found(policies.get(input.policyArn), `association with ${input.policyArn}`).policyArn);
  return {};
}
