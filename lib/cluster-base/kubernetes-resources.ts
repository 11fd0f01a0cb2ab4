import { TerraformResource } from "cdktf";
import { resourcesOf } from "../core/introspection";
import { ClusterBase } from "./cluster-base";

/** The resources of the cluster's own stack that Terraform manages through its Kubernetes API. Ask at synth. */
export function kubernetesResourcesOf(cluster: ClusterBase): TerraformResource[] {
  const provider = cluster.kubernetesProvider;
  return resourcesOf(cluster, /^(kubernetes_|helm_release$)/).filter(
    (one) => one.terraformResourceType === "helm_release" || (provider !== undefined && one.provider === provider),
  );
}

/** Whether Terraform must call the cluster's Kubernetes API, for the library or for the user. Ask at synth. */
export function usesKubernetesApi(cluster: ClusterBase): boolean {
  return cluster._inventory.has("kubernetes") || kubernetesResourcesOf(cluster).length > 0;
}
