import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { Expr } from "../core/expr";
import { isKnown } from "../core/text";
import { Checks } from "../preflight/checks";
import { ClusterBase } from "./cluster-base";
import { LiveCluster } from "./live-cluster";

/** A construct that belongs to a cluster, such as a node group or an add-on, as its checks see it. */
export interface ClusterPart {
  /** The construct that is checked. */
  readonly scope: Construct;
  readonly cluster: ClusterBase;
}

/** @param isNew whether the plan creates the construct. By default, it counts as new while its cluster is new. */
export function checksOf({ scope, cluster }: ClusterPart, isNew?: () => Expr<boolean>): Checks {
  const { env, created, name } = cluster._settings;
  const isClusterNew = created && ((): Expr<boolean> => LiveCluster.of(scope, cluster).isNew);
  // A token for an existing cluster's name may have no value until apply.
  return new Checks(scope, { provider: env.provider, isNew: (isKnown(name) ? isNew : undefined) ?? isClusterNew });
}

/** The account that the part is deployed to. */
export function accountIdOf({ scope, cluster }: ClusterPart): string {
  return Environment.of(scope, cluster._settings.env.provider).accountId;
}
