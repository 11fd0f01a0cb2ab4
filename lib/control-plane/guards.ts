import { Lazy, TerraformLocal, TerraformResource, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { ClusterOptions } from "../cluster-base/options";
import { folder } from "../core/names";
import { NetworkBase } from "../network/network-base";
import { declareGuard, defineGuard } from "../preflight/guard";
import { guardedValues } from "./guarded-values";

const SAME_NAME = defineGuard(
  "generation-without-new-name",
  "A raised `generation` for a cluster that keeps its `name`.",
);

/** Stops, at plan, every change that would replace or strand the cluster. `apiReady` follows, so Kubernetes is not even called. */
export function declareGuards(
  cluster: ClusterBase,
  resource: TerraformResource,
  network: NetworkBase,
  options: ClusterOptions,
): void {
  const { generation = 1, name } = options;
  const home = folder(cluster, "guards");
  const newName = "To replace the cluster on purpose, give it a new name and raise generation.";
  const forget = new TerraformLocal(
    home,
    "state-rm-advice",
    Lazy.stringValue({ produce: () => forgetKubernetes(cluster) }),
  ).asString;
  const guards: TerraformResource[] = [];

  for (const { id, rule, option, value, harm, isSet, ofNetwork } of guardedValues(
    cluster,
    cluster._settings,
    network,
    options,
  )) {
    const message = (recorded: string): string =>
      `${option} was "${recorded}" and is now "${value}". ${harm} Undo the edit. ${newName}`;
    const config = { rule, owner: cluster, value, unless: generation, isSet };
    guards.push(
      declareGuard(home, id, { ...config, after: [resource], message: (recorded) => message(recorded) + forget }),
    );
    // A network in an earlier stack would be replaced before the cluster's own guards were even planned.
    if (ofNetwork && network._spec && TerraformStack.of(network) !== TerraformStack.of(cluster)) {
      declareGuard(folder(folder(network, "guards"), cluster.node.path.replaceAll("/", "_")), id, {
        ...config,
        after: [network.networkReady],
        message,
      });
    }
  }
  const sameName = (recorded: string): string =>
    `generation was ${recorded} and is now ${generation}, but name is still "${name}". The new cluster is created before the old one is deleted, so it needs a new name.${forget}`;
  guards.push(
    declareGuard(home, "generation", {
      rule: SAME_NAME,
      owner: cluster,
      value: String(generation),
      unless: name,
      after: [resource],
      message: sameName,
    }),
  );
  for (const guard of guards) cluster.apiReady.join(guard);
}

/** While a cluster's address is unknown, the Kubernetes provider cannot refresh what is in the old one. */
function forgetKubernetes(cluster: ClusterBase): string {
  const provider = cluster.kubernetesProvider;
  const isInCluster = (one: Construct): one is TerraformResource =>
    TerraformResource.isTerraformResource(one) &&
    ((provider !== undefined && one.provider === provider) || one.terraformResourceType === "helm_release");
  const addresses = TerraformStack.of(cluster)
    .node.findAll()
    .filter(isInCluster)
    .map((one) => `${one.terraformResourceType}.${one.friendlyUniqueId}`);
  return addresses.length > 0
    ? ` Before that, take its Kubernetes resources out of the state: terraform state rm ${addresses.sort().join(" ")}`
    : "";
}
