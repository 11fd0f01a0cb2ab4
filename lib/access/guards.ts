import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { declareGuard, defineGuard } from "../preflight/guard";
import { AwsAuthProps } from "./options";

const ADOPT_CHANGED = defineGuard(
  "aws-auth-adopt-changed",
  "Another value for `adopt` once aws-auth is deployed, which would delete or empty the ConfigMap.",
);

export function guardAwsAuth(
  scope: Construct,
  configMap: TerraformResource,
  { cluster, adopt = false }: AwsAuthProps,
): void {
  const guard = declareGuard(scope, "adopt-guard", {
    rule: ADOPT_CHANGED,
    owner: scope,
    value: String(adopt),
    unless: cluster._settings.name,
    after: [configMap],
    message: (recorded) =>
      `adopt was ${recorded} and is now ${adopt}. That would delete or empty the aws-auth ConfigMap, and lock the nodes out of the cluster. Undo the edit: adopt matters only when aws-auth is first added.`,
  });
  cluster.readyForNodes.join(guard);
}
