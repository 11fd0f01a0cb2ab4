// EKS allows a principal one access entry, and one association with each access policy. Whichever option declares them,
// Terraform must therefore see the same objects, or create the new ones only after it has deleted the old.
import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { childOf, idFor } from "../core/names";
import { TerraformData } from "../core/terraform-data";
import { deferred } from "../core/text";
import { CLUSTER_ADMIN_POLICY } from "./principals";

export const ADMINS_ID = "admins";
export const ENTRIES_ID = "access";

type Part = "entry" | "association";

/** The IDs, below the cluster, of the resource that has an instance for each of `admins`. */
export function adminPath(part: Part): string[] {
  return [ADMINS_ID, part === "entry" ? "entries" : "grants"];
}

/** The IDs, below the cluster, of an `AccessEntry`'s resource or of its cluster-wide `AmazonEKSClusterAdminPolicy`. */
export function entryPath(scope: Construct, principal: string, part: Part): string[] {
  return [ENTRIES_ID, idFor(scope, principal), part === "entry" ? "Resource" : idFor(scope, CLUSTER_ADMIN_POLICY)];
}

/**
 * Lists the principals whose `AmazonEKSClusterAdminPolicy` is limited to namespaces. Every association with that policy
 * depends on it. When one is widened to the cluster, Terraform updates this resource after it has deleted the narrow
 * association, and before it creates the wide one.
 */
export function scopeChanges(scope: Construct, cluster: ClusterBase): TerraformResource {
  const home = cluster._scopeIn(scope);
  const narrow = (): string[] =>
    cluster._inventory.principals
      .filter(({ owner, isNamespaceAdmin }) => isNamespaceAdmin && cluster._scopeIn(owner) === home)
      .map(({ principal }) => idFor(home, principal))
      .sort();
  return childOf(home, "namespace-admins", (id) => new TerraformData(home, id, { input: deferred(narrow) }));
}
