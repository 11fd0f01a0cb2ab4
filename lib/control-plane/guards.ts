import { Lazy, TerraformLocal, TerraformResource, TerraformStack } from "cdktf";
import { ClusterBase } from "../cluster-base/cluster-base";
import { kubernetesResourcesOf } from "../cluster-base/kubernetes-resources";
import { ClusterOptions } from "../cluster-base/options";
import { Expr } from "../core/expr";
import { addressOf } from "../core/introspection";
import { folder, idForConstruct } from "../core/names";
import { guardRemoval } from "../core/removal-guard";
import { isKnown } from "../core/text";
import { NetworkBase } from "../network/network-base";
import { declareGuard, defineGuard } from "../preflight/guard";
import { guardedValues } from "./guarded-values";
import { guardReplacement } from "./replacement-guards";

const SAME_NAME = defineGuard(
  "generation-without-new-name",
  "A raised `generation` for a cluster that keeps its `name`.",
);

/**
 * Fails the plan for any change that would replace the cluster or drop it from the state. `apiReady` waits for the
 * guards, so Terraform does not call the Kubernetes API when one fails.
 */
export function declareGuards(
  cluster: ClusterBase,
  resource: TerraformResource,
  network: NetworkBase,
  options: ClusterOptions,
): void {
  const { generation = 1, name } = options;
  const parent = folder(cluster, "guards");
  const newName = "To replace the cluster on purpose, give it a new name and raise generation.";
  const advice = new TerraformLocal(
    parent,
    "state-rm-advice",
    Lazy.stringValue({ produce: () => stateRmAdvice(cluster) }),
  ).asString;
  const guards: TerraformResource[] = [];
  const stoppedByGuard: Expr<boolean>[] = [];

  for (const { id, rule, option, value, harm, isSet, ofNetwork } of guardedValues(
    cluster,
    cluster._settings,
    network,
    options,
  )) {
    const message = (recorded: string): string =>
      `${option} was "${recorded}" and is now "${value}". ${harm} Undo the edit. ${newName}`;
    const config = { rule, owner: cluster, value, unless: generation, isSet };
    const guard = declareGuard(parent, id, {
      ...config,
      after: [resource],
      message: (recorded) => message(recorded) + advice,
    });
    guards.push(guard);
    if (isKnown(value)) stoppedByGuard.push(Expr.of(guard.getStringAttribute("input")).isNot(value));
    // A network in an earlier stack would be replaced before the cluster's own guards were even planned.
    if (ofNetwork && network._spec && TerraformStack.of(network) !== TerraformStack.of(cluster)) {
      declareGuard(folder(folder(network, "guards"), idForConstruct(cluster)), id, {
        ...config,
        after: [network.networkReady],
        message,
      });
    }
  }
  const sameName = (recorded: string): string =>
    `generation was ${recorded} and is now ${generation}, but name is still "${name}". The new cluster is created before the old one is deleted, so it needs a new name.${advice}`;
  guards.push(
    declareGuard(parent, "generation", {
      rule: SAME_NAME,
      owner: cluster,
      value: String(generation),
      unless: name,
      after: [resource],
      message: sameName,
    }),
  );
  for (const guard of guards) cluster.apiReady.join(guard);
  guardRemoval(cluster, { noun: "cluster", allowRemoval: options.allowRemoval, generation });
  guardReplacement(parent, { cluster, resource, network, stoppedByGuard, fix: `Undo the edit. ${newName}${advice}` });
}

/**
 * The advice to remove Kubernetes resources from the state. While the new cluster's endpoint is unknown, the Kubernetes
 * provider cannot refresh the resources in the old cluster.
 */
function stateRmAdvice(cluster: ClusterBase): string {
  const addresses = kubernetesResourcesOf(cluster).map((one) => addressOf(one));
  return addresses.length > 0
    ? ` Before that, take its Kubernetes resources out of the state: terraform state rm ${addresses.sort().join(" ")}`
    : "";
}
