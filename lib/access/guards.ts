import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { childOf, folder, idFor } from "../core/names";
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

const PERMISSION_SET_MOVED = defineGuard(
  "permission-set-moved",
  "An IAM Identity Center permission set that moves between `admins` and `accessEntries` in one edit.",
);

/** A principal with a literal ARN moves by itself. Terraform has no `moved` block for a key that a data source gives. */
export function guardPermissionSet(
  owner: Construct,
  cluster: ClusterBase,
  permissionSet: string,
  option: string,
): void {
  const parent = folder(cluster._scopeIn(owner), "permission-sets");
  childOf(parent, idFor(owner, permissionSet), (id) =>
    declareGuard(parent, id, {
      rule: PERMISSION_SET_MOVED,
      owner,
      value: option,
      unless: cluster._settings.name,
      after: [],
      message: (recorded) =>
        `The permission set "${permissionSet}" was in ${recorded} and is now in ${option}. Terraform would create its access entry before it deletes the old one, and EKS allows only one. Undo the edit, or remove the permission set in one apply and add it in the next.`,
    }),
  );
}
