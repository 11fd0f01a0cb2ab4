import type { DataAwsAvailabilityZonesConfig } from "@cdktf/provider-aws/lib/data-aws-availability-zones";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { DataSource } from "../core/data-source";
import { declareGuard } from "../core/guard";
import { addPreconditions, freeze } from "../core/terraform-data";
import { expr } from "../core/text";
import { ZONES_WITHOUT_EKS } from "../facts/partitions";
import { planCheck } from "../preflight/plan-check";
import { errorRule } from "../preflight/rule";
import { VpcContext } from "./vpc-context";
import { VpcSpec } from "./vpc-spec";

const TOO_MANY = errorRule(
  "zones-not-available",
  "A `zoneCount` above the number of zones that EKS can use in the region.",
);
const UNUSABLE = errorRule(
  "zone-unusable",
  "A zone that the account lacks, or one for the control plane that EKS refuses.",
  "UnsupportedAvailabilityZoneException",
);

export const ZONE_PLAN_CHECKS = [TOO_MANY, UNUSABLE];

/** The zone of each slot. A slot keeps the zone that it first got, whatever zones AWS adds later. */
export function lookUpZones(scope: Construct, env: Environment, spec: VpcSpec): string[] {
  const names = new DataSource<DataAwsAvailabilityZonesConfig>(scope, "zones", "aws_availability_zones", {
    provider: env.provider,
    excludeZoneIds: ZONES_WITHOUT_EKS,
    filter: [{ name: "opt-in-status", values: ["opt-in-not-required"] }],
  }).getListAttribute("names");
  const zones: string[] = [];
  for (let slot = 0; slot < spec.zoneCount; slot++) {
    const unused = expr`try([for name in ${names} : name if !contains(${[...zones]}, name)][0], "")`;
    const enough = planCheck(scope, TOO_MANY, () => ({
      condition: expr`length(${names}) > ${slot}`,
      errorMessage: `zoneCount is ${spec.zoneCount}, but ${env.region} has only ${expr`length(${names})`} zones that EKS can use. Lower zoneCount.`,
    }));
    zones.push(freeze(scope, `zone-${slot}`, unused, [env.region, spec.cidr], enough));
  }
  return zones;
}

/**
 * Keeps zones that the user names in the same records as those that are looked up, so that a stack can go from one to
 * the other. Subnets depend on those records, so these cannot follow the subnets; a bad zone fails before it is recorded.
 */
export function guardZones({ scope, env, spec, provider }: VpcContext, zones: string[]): void {
  const all = new DataSource<DataAwsAvailabilityZonesConfig>(scope, "zones", "aws_availability_zones", { provider });
  const [names, zoneIds] = ["names", "zone_ids"].map((attribute) => all.getListAttribute(attribute));
  const forEks = expr`[for index, name in ${names} : name if !contains(${ZONES_WITHOUT_EKS}, ${zoneIds}[index])]`;
  zones.forEach((zone, slot) => {
    const guard = declareGuard(scope, `zone-${slot}`, {
      value: zone,
      unless: [env.region, spec.cidr],
      after: [],
      message: (recorded) =>
        `${scope.node.path}: zones[${slot}] was "${recorded}" and is now "${zone}". Its new subnets would collide with the ranges of the old ones. Undo the edit; or remove the zone, apply, and add the new one; or give the network a new cidr, which replaces it.`,
    });
    const usable = slot < spec.controlPlaneZoneCount ? forEks : names;
    const errorMessage = `zones[${slot}] is "${zone}", which this account lacks or which cannot hold a control plane. Use one of ${expr`join(", ", ${usable})`}.`;
    addPreconditions(
      guard,
      ...planCheck(scope, UNUSABLE, () => ({ condition: expr`contains(${usable}, ${zone})`, errorMessage })),
    );
  });
}
