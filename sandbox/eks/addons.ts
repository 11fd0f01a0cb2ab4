import { randomUUID } from "node:crypto";
import { parseDocument, isMap } from "yaml";
import { AwsError } from "../aws/calls";
import { arnIn } from "../aws/scope";
import { type AddonKind, CATALOG, defaultVersion, isCompatible } from "./addon-catalog";
import { refreshHealth } from "./addon-health";
import { demand, demandOneOf, finishUpdate, found, now, refuseInUse } from "./common";
import { newPodIdentity } from "./pod-identity";
import { checkCniConfiguration } from "./pod-network";
import { checkedTags } from "./tags";
import type { Addon, Cluster, ClusterContext, PodIdentity } from "./types";

interface AddonInput extends Partial<Omit<Addon, "podIdentityAssociations">> {
  addonName: string;
  resolveConflicts?: string;
  podIdentityAssociations?: { serviceAccount: string; roleArn: string }[];
  preserve?: string;
}

const addonOf = (cluster: Cluster, name: string): Addon => found(cluster.addons.get(name), `add-on named ${name}`);

function kindOf(name: string): AddonKind {
  const kind = CATALOG.get(name);
  demand(kind, `The add-on ${name} is not supported.`);
  return kind;
}

function removePodIdentities({ podIdentities }: Cluster, { addonArn }: Addon): void {
  for (const [id, { ownerArn }] of podIdentities) if (ownerArn === addonArn) podIdentities.delete(id);
}

/** Validates the whole input before changing anything. Settings that the input omits keep their values, but for the IRSA role. */
async function configure(context: ClusterContext, addon: Addon, input: AddonInput): Promise<void> {
  const { cluster, iam } = context;
  const { addonVersion, configurationValues, serviceAccountRoleArn, podIdentityAssociations } = input;
  const { namespace = "kube-system", serviceAccounts = [] } = kindOf(addon.addonName);
  demand(
    !addonVersion || isCompatible(addon.addonName, addonVersion, cluster.api.version),
    `The add-on version ${addonVersion} is not supported on Kubernetes ${cluster.api.version}.`,
  );
  if (configurationValues) {
    const { errors, contents } = parseDocument(configurationValues);
    demand(errors.length === 0 && isMap(contents), "configurationValues must be an object in JSON or YAML.");
    if (addon.addonName === "vpc-cni") checkCniConfiguration(configurationValues);
  }
  if (serviceAccountRoleArn === "")
    throw new AwsError(403, "AccessDeniedException", "Cross-account pass role is not allowed.");
  demand(
    !serviceAccountRoleArn || (await iam.principal(serviceAccountRoleArn)),
    `This account has no role ${serviceAccountRoleArn}.`,
  );
  const pods: PodIdentity[] = [];
  for (const { serviceAccount, roleArn } of podIdentityAssociations ?? []) {
    demand(serviceAccounts.includes(serviceAccount), `${addon.addonName} has no service account ${serviceAccount}.`);
    pods.push(await newPodIdentity(context, { namespace, serviceAccount, roleArn }, addon.addonArn));
  }

  addon.modifiedAt = now();
  addon.addonVersion = addonVersion || addon.addonVersion;
  if (configurationValues !== undefined) addon.configurationValues = configurationValues || undefined;
  addon.serviceAccountRoleArn = serviceAccountRoleArn;
  if (podIdentityAssociations) {
    removePodIdentities(cluster, addon);
    for (const pod of pods) cluster.podIdentities.set(pod.associationId, pod);
    addon.podIdentityAssociations = pods.map(({ associationArn }) => associationArn);
  }
  await refreshHealth(context, addon);
}

export async function createAddon(context: ClusterContext, input: AddonInput): Promise<object> {
  const { cluster, scope } = context;
  const { addonName } = input;
  const kind = kindOf(addonName);
  refuseInUse(cluster.addons.has(addonName), "Addon already exists.");
  demandOneOf("resolveConflicts", input.resolveConflicts ?? "NONE", ["NONE", "OVERWRITE"]);
  demand(!kind.requires || cluster.addons.has(kind.requires), `${addonName} needs ${kind.requires} first.`);
  const addon: Addon = {
    addonName,
    addonArn: arnIn(scope, "eks", `addon/${cluster.api.name}/${addonName}/${randomUUID()}`),
    clusterName: cluster.api.name,
    createdAt: now(),
    modifiedAt: now(),
    status: "CREATING",
    addonVersion: defaultVersion(kind, cluster.api.version),
    podIdentityAssociations: [],
    health: { issues: [] },
    tags: checkedTags(input.tags),
  };
  await configure(context, addon, input);
  cluster.addons.set(addonName, addon);
  return { addon: { ...addon, status: "CREATING" } };
}

export async function describeAddon(context: ClusterContext, { addonName }: AddonInput): Promise<object> {
  return { addon: await refreshHealth(context, addonOf(context.cluster, addonName)) };
}

export async function updateAddon(context: ClusterContext, input: AddonInput): Promise<object> {
  const addon = addonOf(context.cluster, input.addonName);
  demandOneOf("resolveConflicts", input.resolveConflicts ?? "NONE", ["NONE", "OVERWRITE", "PRESERVE"]);
  await configure(context, addon, input);
  return finishUpdate(context.cluster, "AddonUpdate");
}

export function deleteAddon({ cluster }: ClusterContext, { addonName, preserve }: AddonInput): object {
  const addon = addonOf(cluster, addonName);
  removePodIdentities(cluster, addon);
  cluster.addons.delete(addonName);
  if (addonName === "vpc-cni") cluster.selfManagedCni = preserve === "true";
  return { addon: { ...addon, status: "DELETING" } };
}
