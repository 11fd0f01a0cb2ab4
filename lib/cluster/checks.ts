import { TerraformDataSource, TerraformResource } from "cdktf";
import { Admins } from "../access/admins";
import { ClusterBase } from "../cluster-base/cluster-base";
import { ClusterOptions } from "../cluster-base/options";
import { nodePoolsOf } from "../control-plane/auto-mode";
import { attachControlPlaneChecks } from "../control-plane/checks";
import { CommonOptions } from "../core/options";
import { attachSharedChecks } from "../iam/checks";
import { NetworkBase } from "../network/network-base";
import { attachPlacementChecks } from "../nodes/checks";
import { DEPLOYER_CHECKS } from "./plan-checks/deployer";
import { EXISTING_CLUSTER_CHECKS } from "./plan-checks/existing-cluster";
import { CLUSTER_RULES } from "./rules";
import { OIDC_PROVIDER_RULES } from "./rules/oidc-provider";
import { ClusterSubject } from "./rules/subject";

interface ClusterParts {
  readonly resource: TerraformResource;
  readonly network: NetworkBase;
  readonly admins: Admins;
}

export function attachClusterChecks(cluster: ClusterBase, options: ClusterOptions, parts: ClusterParts): void {
  const { resource, network, admins } = parts;
  const checks = attachControlPlaneChecks(cluster, resource, network, options)
    .rules(CLUSTER_RULES, () => subjectOf(cluster))
    .preconditions(resource, DEPLOYER_CHECKS, { cluster, admins })
    .preconditions(resource, OIDC_PROVIDER_RULES, cluster);
  // Auto Mode's built-in node pools run in the control plane's subnets.
  if (network._spec || nodePoolsOf(options.autoMode).length === 0) return;
  const { controlPlaneSubnetIds: subnetIds } = network;
  const placement = { subnetIds, existingSubnetIds: subnetIds };
  attachPlacementChecks(checks, resource, { scope: cluster, cluster, placement, kind: "auto-mode" });
}

export function attachExistingClusterChecks(
  cluster: ClusterBase,
  options: CommonOptions & Pick<ClusterOptions, "iam" | "ipFamily" | "authenticationMode">,
  dataSource: TerraformDataSource,
): void {
  attachSharedChecks({ scope: cluster, cluster }, options)
    .rules(CLUSTER_RULES, () => subjectOf(cluster))
    .postconditions(dataSource, EXISTING_CLUSTER_CHECKS, options);
}

function subjectOf(cluster: ClusterBase): ClusterSubject {
  return { cluster, settings: cluster._settings, inventory: cluster._inventory };
}
