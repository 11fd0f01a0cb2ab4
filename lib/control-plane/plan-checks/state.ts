import { TerraformResource } from "cdktf";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { Expr } from "../../core/expr";
import { isImported } from "../../core/introspection";
import { definePlanChecks, failIf } from "../../preflight/plan-check";
import { isAcknowledged } from "../../preflight/registry";

const NOT_IN_STATE = "cluster-not-in-state";

/** Whether the user has said that the cluster exists already and is being imported. Ask at synth. */
export function isBeingImported(cluster: ClusterBase): boolean {
  const resource = cluster.node.tryFindChild("Resource");
  return (
    isAcknowledged(cluster, NOT_IN_STATE) || (TerraformResource.isTerraformResource(resource) && isImported(resource))
  );
}

/** The subject is whether the cluster existed in AWS before the state had any record of it. */
export const LOST_STATE_CHECKS = definePlanChecks<{
  readonly cluster: ClusterBase;
  readonly predatesState: Expr<boolean>;
}>([
  {
    id: NOT_IN_STATE,
    summary: "A cluster that exists in AWS, but not in the stack's Terraform state.",
    awsError: "Cluster already exists with name",
    when: "always",
    check: ({ cluster, predatesState }) =>
      failIf(predatesState, {
        message: `A cluster named "${cluster._settings.name}" already runs in this account and region, but this stack's state does not know it. The stack's ID or backend may have changed, or the state may be lost. The apply would build a second copy of everything around the cluster, and then fail.`,
        fix: "Restore the stack's ID, backend or state, or give this cluster another name. To import the running cluster on purpose, acknowledge this rule until the import is applied.",
      }),
  },
]);
