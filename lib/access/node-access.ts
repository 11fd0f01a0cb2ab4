import { EksAccessEntry } from "@cdktf/provider-aws/lib/eks-access-entry";
import { Lazy } from "cdktf";
import { Construct } from "constructs";
import { RoleRef } from "../aws/role";
import { ClusterBase } from "../cluster-base/cluster-base";
import { NodeRoleRecord } from "../cluster-base/inventory";
import { childOf, folder, idFor } from "../core/names";

/** The access entry of a role whose nodes EKS does not manage. Under `CONFIG_MAP`, `AwsAuth` maps the role instead. */
export function declareNodeAccess(scope: Construct, cluster: ClusterBase, role: RoleRef): EksAccessEntry[] {
  const { env, authenticationMode } = cluster._settings;
  if (authenticationMode === "CONFIG_MAP") return [];
  const home = cluster._homeIn(scope);
  const uses = (): NodeRoleRecord[] => cluster._inventory.nodeRoles.filter(({ arn }) => arn === role.arn);
  // A role has one entry. EKS makes it if a managed group shares the role; otherwise the first stack to use it does.
  const isOurs = (): boolean =>
    !uses().some(({ mappedByEks }) => mappedByEks) && cluster._homeIn(uses()[0]?.owner ?? scope) === home;
  const entries = folder(home, "node-access");
  const entry = childOf(entries, idFor(scope, role.arn), (id) => {
    return new EksAccessEntry(entries, id, {
      provider: env.provider,
      count: role.made ? undefined : Lazy.numberValue({ produce: () => Number(isOurs()) }),
      clusterName: cluster.clusterName,
      principalArn: role.arn,
      type: Lazy.stringValue({
        produce: () => (uses().some(({ type }) => type === "EC2_WINDOWS") ? "EC2_WINDOWS" : "EC2_LINUX"),
      }),
    });
  });
  return [entry];
}
