import { Subnet } from "../../aws/data-sources";
import { ClusterPart } from "../../cluster-base/checks";
import { Expr } from "../../core/expr";
import { RoutedSubnet, withRoutes } from "../../network/existing-routes";
import { sampleSubnets } from "../../network/existing-subnets";
import { Placement } from "../../network/network-base";
import { DataSources } from "../../preflight/data-sources";
import { NodeGroupSpec } from "../spec";

/** A node group, a Fargate profile or Auto Mode's built-in node pools, with the subnets that it runs in. */
export interface PlacementSubject extends ClusterPart {
  readonly kind: "managed" | "self-managed" | "fargate" | "auto-mode";
  readonly placement: Placement;
  /** Of a node group. */
  readonly spec?: NodeGroupSpec;
}

export interface NodeGroupPlanSubject extends PlacementSubject {
  readonly spec: NodeGroupSpec;
}

/** The existing subnets that it chooses from, as AWS describes them. */
export function candidateSubnets({ scope, cluster, placement }: PlacementSubject): Expr<Subnet[]> {
  return sampleSubnets(scope, cluster._settings.env, placement.existingSubnetIds ?? []);
}

/** Those of the subnets that are in the Availability Zones that it is held to. */
export function inPlacedZones<Item extends Pick<Subnet, "availability_zone">>(
  subnets: Expr<Item[]>,
  { placement: { zones } }: PlacementSubject,
): Expr<Item[]> {
  return zones
    ? subnets.where((subnet) => Expr.of<string>(zones).contains(subnet.get("availability_zone") as Expr<string>))
    : subnets;
}

export function placedSubnets(subject: PlacementSubject): Expr<Subnet[]> {
  return inPlacedZones(candidateSubnets(subject), subject);
}

export function routedSubnets(subject: PlacementSubject, aws: DataSources): Expr<RoutedSubnet[]> {
  return inPlacedZones(withRoutes(aws, candidateSubnets(subject)), subject);
}
