import type { DataAwsSubnetConfig } from "@cdktf/provider-aws/lib/data-aws-subnet";
import { Token } from "cdktf";
import { Construct } from "constructs";
import { Subnet } from "../aws/data-sources";
import { Environment } from "../aws/environment";
import { DataSource } from "../core/data-source";
import { Expr, Value } from "../core/expr";
import { childOf, folder, idFor } from "../core/names";
import { expr, isKnown } from "../core/text";
import { Placement, PlacementRequest, SubnetsInZones } from "./network-base";
import { placeInZones } from "./zone-filter";

/** How many subnets of a list token are read for checks. */
const SAMPLE_SIZE = 8;

/** A stack reads each list once. Unlike `for_each`, `count` works with IDs that are not known until apply. */
function readSubnets(scope: Construct, env: Environment, subnetIds: string[], isSample: boolean): Expr<Subnet[]> {
  const parent = folder(Environment.of(scope, env.provider), isSample ? "subnet-samples" : "subnets");
  const config = isSample
    ? { count: SAMPLE_SIZE, id: expr`element(tolist(${subnetIds}), count.index)` }
    : { count: Token.asNumber(expr`length(${subnetIds})`), id: expr`tolist(${subnetIds})[count.index]` };
  const { fqn } = childOf(
    parent,
    idFor(scope, expr`${subnetIds}`),
    (id) => new DataSource<DataAwsSubnetConfig>(parent, id, "aws_subnet", { provider: env.provider, ...config }),
  );
  return Expr.token(fqn);
}

/**
 * Reads subnets from AWS for plan checks. The length of a list token may be unknown until apply, which `count` does not
 * allow. For such a list a fixed number of subnets is read, some of them twice if the list is short.
 */
export function sampleSubnets(scope: Construct, env: Environment, subnetIds: string[]): Expr<Subnet[]> {
  return readSubnets(scope, env, subnetIds, !isKnown(subnetIds));
}

/** Whether `sampleSubnets` reads every subnet in the list, so that a check can rely on having seen them all. */
export function sampleIsComplete(subnetIds: string[]): Value<boolean> {
  return isKnown(subnetIds) || Expr.of(subnetIds).length().isGreaterThan(SAMPLE_SIZE).not();
}

/** Places compute in subnets that the library did not create. */
export function placeInExisting(
  scope: Construct,
  env: Environment,
  subnetIds: string[],
  request: PlacementRequest,
): Placement {
  if (!request.zones) return { subnetIds, existingSubnetIds: subnetIds };
  return { ...placeInZones(withZones(scope, env, subnetIds), request.zones), existingSubnetIds: subnetIds };
}

export function withZones(scope: Construct, env: Environment, subnetIds: string[]): SubnetsInZones {
  const subnets = readSubnets(scope, env, subnetIds, false);
  return { subnetIds: Token.asList(subnets.pluck("id")), zones: Token.asList(subnets.pluck("availability_zone")) };
}
