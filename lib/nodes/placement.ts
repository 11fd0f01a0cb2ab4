import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { Condition } from "../core/terraform-data";
import { placeInExisting } from "../network/existing-subnets";
import { NetworkBase, Placement, PlacementRequest } from "../network/network-base";
import { egressConditions } from "./plan-checks/egress";
import { ComputeKind, placementConditions } from "./plan-checks/subnets";

/** The subnets for some compute. An existing cluster may have no network, and then only ids will do. */
export function place(scope: Construct, cluster: ClusterBase, request: PlacementRequest, kind: ComputeKind): Placement {
  const { network, env } = cluster._settings;
  const placement = network?._place(scope, request) ?? placeInExisting(scope, env, request.subnetIds ?? [], request);
  const conditions = [
    ...placement.conditions,
    ...placementConditions(scope, cluster, placement, kind),
    ...egressConditions(scope, cluster, placement, request),
  ];
  return { ...placement, conditions };
}

/** Auto Mode's built-in pools run in the control plane's subnets. */
export function poolConditions(cluster: ClusterBase, network: NetworkBase): Condition[] {
  const placement = { existingSubnetIds: network._spec ? undefined : network.controlPlaneSubnetIds };
  return [
    ...placementConditions(cluster, cluster, placement, "auto-mode"),
    ...egressConditions(cluster, cluster, placement),
  ];
}
