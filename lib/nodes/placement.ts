import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { placeInExisting } from "../network/existing-subnets";
import { Placement, PlacementRequest } from "../network/network-base";

/** The subnets for some compute. An existing cluster may have no network, and then only subnet ids will do. */
export function place(scope: Construct, cluster: ClusterBase, request: PlacementRequest): Placement {
  const { network, env } = cluster._settings;
  return network?._place(scope, request) ?? placeInExisting(scope, env, request.subnetIds ?? [], request);
}
