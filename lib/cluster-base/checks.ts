import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { Expr } from "../core/expr";
import { isKnown } from "../core/text";
import { Checks } from "../preflight/checks";
import { ClusterBase } from "./cluster-base";
import { LiveCluster } from "./live-cluster";

/** What every check of a cluster's part can rely on. */
export interface ClusterPart {
  /** The construct that is checked. */
  readonly scope: Construct;
  readonly cluster: ClusterBase;
}

/** @param isNew for a part that can tell whether it is new itself. Any other counts as new while its cluster is. */
export function checksOf({ scope, cluster }: ClusterPart, isNew?: () => Expr<boolean>): Checks {
  const { env, made, name } = cluster._settings;
  const isClusterNew = made && ((): Expr<boolean> => LiveCluster.of(scope, cluster).isNew);
  // A token for an existing cluster's name may have no value until apply.
  return new Checks(scope, { provider: env.provider, isNew: (isKnown(name) ? isNew : undefined) ?? isClusterNew });
}

/** The account that the part is deployed to. */
export function accountIdOf({ scope, cluster }: ClusterPart): string {
  return Environment.of(scope, cluster._settings.env.provider).accountId;
}
