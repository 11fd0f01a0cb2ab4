import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { LiveCluster } from "../cluster-base/live-cluster";
import { declareGuard } from "../core/guard";
import { TerraformData } from "../core/terraform-data";
import { expr } from "../core/text";
import { planCheck } from "../preflight/plan-check";
import { errorRule } from "../preflight/rule";
import { AwsAuthProps } from "./options";

const EXISTS = errorRule(
  "aws-auth-exists",
  "aws-auth added, without `adopt`, to a cluster whose managed groups have made the ConfigMap.",
  'configmaps "aws-auth" already exists',
);

export const AWS_AUTH_PLAN_CHECKS = [EXISTS];

export function guardAwsAuth(
  scope: Construct,
  configMap: TerraformResource,
  { cluster, adopt = false }: AwsAuthProps,
): void {
  const { name } = cluster._settings;
  const guard = declareGuard(scope, "adopt-guard", {
    value: String(adopt),
    unless: name,
    after: [configMap],
    message: (recorded) =>
      `${scope.node.path}: adopt was ${recorded} and is now ${adopt}. That would delete or empty the ConfigMap, and lock the nodes out. Undo the edit: it only matters when aws-auth is first added.`,
  });
  cluster.readyForNodes.join(guard);
  if (adopt) return;
  // The record keeps what the first plan saw, from before the library's own groups existed.
  const postcondition = planCheck(scope, EXISTS, () => ({
    condition: expr`!self.input`,
    errorMessage:
      "The cluster has managed node groups, so EKS has made aws-auth already, and creating it would fail. Set adopt to true.",
  }));
  const input = expr`length(${LiveCluster.of(scope, cluster).nodeGroups}) > 0`;
  new TerraformData(scope, "found-nodes", {
    input,
    triggersReplace: name,
    lifecycle: { ignoreChanges: ["input"], postcondition },
  });
}
