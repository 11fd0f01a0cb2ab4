import { DataAwsSubnet } from "@cdktf/provider-aws/lib/data-aws-subnet";
import { TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { childOf, folder, idFor } from "../core/names";
import { expr, isKnown } from "../core/text";
import { Placement, PlacementRequest, SubnetsInZones } from "./network-base";
import { placeInZones } from "./zone-filter";

/** A token for the list of these subnets as AWS describes them. A stack looks each list up once. */
export function lookUpSubnets(scope: Construct, env: Environment, subnetIds: string[]): string {
  const home = folder(Environment.of(TerraformStack.of(scope), env.provider), "subnets");
  // `count`, unlike `for_each`, can do with ids that are only known at apply.
  const count = Token.asNumber(expr`length(${subnetIds})`);
  const subnetId = expr`tolist(${subnetIds})[count.index]`;
  return childOf(
    home,
    idFor(scope, expr`${subnetIds}`),
    (id) => new DataAwsSubnet(home, id, { provider: env.provider, count, id: subnetId }),
  ).fqn;
}

/** How many subnets of a list token `sampleSubnets` reads. */
export const SAMPLE_SIZE = 8;

/**
 * As `lookUpSubnets`, for checks. A list token may have no length until apply, which `count` refuses; so a fixed
 * number of its subnets are read, some of them twice if it is short.
 */
export function sampleSubnets(scope: Construct, env: Environment, subnetIds: string[]): string {
  if (isKnown(subnetIds)) return lookUpSubnets(scope, env, subnetIds);
  const home = folder(Environment.of(TerraformStack.of(scope), env.provider), "subnet-samples");
  const subnetId = expr`element(tolist(${subnetIds}), count.index)`;
  return childOf(
    home,
    idFor(scope, expr`${subnetIds}`),
    (id) => new DataAwsSubnet(home, id, { provider: env.provider, count: SAMPLE_SIZE, id: subnetId }),
  ).fqn;
}

/** Places compute in subnets that the library did not make. */
export function placeInExisting(
  scope: Construct,
  env: Environment,
  subnetIds: string[],
  request: PlacementRequest,
): Placement {
  if (!request.zones) return { subnetIds, existingSubnetIds: subnetIds, conditions: [] };
  return { ...placeInZones(withZones(scope, env, subnetIds), request.zones), existingSubnetIds: subnetIds };
}

export function withZones(scope: Construct, env: Environment, subnetIds: string[]): SubnetsInZones {
  const subnets = lookUpSubnets(scope, env, subnetIds);
  return {
    subnetIds: Token.asList(expr`${subnets}[*].id`),
    zones: Token.asList(expr`${subnets}[*].availability_zone`),
  };
}
