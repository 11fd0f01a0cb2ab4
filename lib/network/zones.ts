// A VPC has a numbered slot for each Availability Zone. A `terraform_data` resource records each slot's zone in the
// state.
import type { DataAwsAvailabilityZonesConfig } from "@cdktf/provider-aws/lib/data-aws-availability-zones";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { DataSource } from "../core/data-source";
import { Expr } from "../core/expr";
import { FrozenValue, TerraformData } from "../core/terraform-data";
import { expr } from "../core/text";
import { ZONES_WITHOUT_EKS } from "../facts/partitions";
import { declareGuard, defineGuard } from "../preflight/guard";
import { VpcSpec } from "./vpc-spec";

const ZONE_CHANGED = defineGuard(
  "zone-changed",
  "Another Availability Zone in a position of `zones` that already has subnets.",
);

export interface ZoneSlot {
  readonly slot: number;
  readonly name: string;
  readonly record: TerraformData;
  /** The Availability Zones that it was chosen from, unless the user named it. */
  readonly candidates?: Expr<string[]>;
}

export function declareZoneSlots(scope: Construct, env: Environment, spec: VpcSpec): ZoneSlot[] {
  const key = [env.region, spec.cidr];
  if (!spec.zones) return chooseZones(scope, env, spec.zoneCount, key);
  return spec.zones.slice(0, spec.zoneCount).map((name, slot) => guardZone(scope, slot, name, key));
}

/** A slot keeps the Availability Zone that it first got, whichever ones AWS adds later. */
function chooseZones(scope: Construct, { provider }: Environment, count: number, key: unknown): ZoneSlot[] {
  const names = new DataSource<DataAwsAvailabilityZonesConfig>(scope, "zones", "aws_availability_zones", {
    provider,
    excludeZoneIds: ZONES_WITHOUT_EKS,
    filter: [{ name: "opt-in-status", values: ["opt-in-not-required"] }],
  }).getListAttribute("names");
  const slots: ZoneSlot[] = [];
  for (let slot = 0; slot < count; slot++) {
    const taken = slots.map(({ name }) => name);
    const unused = expr`try([for name in ${names} : name if !contains(${taken}, name)][0], "")`;
    const record = new FrozenValue(scope, `zone-${slot}`, unused, key);
    slots.push({ slot, name: record.value, record, candidates: Expr.of(names) });
  }
  return slots;
}

/**
 * An Availability Zone from `zones` is recorded at the same address as one that Terraform selects, so that a stack can
 * switch between `zones` and `zoneCount`. The subnets depend on those records, so the guard cannot wait for the
 * subnets. The `zone-unusable` check prevents an invalid name from being recorded.
 */
function guardZone(scope: Construct, slot: number, name: string, key: unknown): ZoneSlot {
  const record = declareGuard(scope, `zone-${slot}`, {
    rule: ZONE_CHANGED,
    owner: scope,
    value: name,
    unless: key,
    after: [],
    message: (recorded) =>
      `zones[${slot}] was "${recorded}" and is now "${name}". The new subnets would collide with the CIDR blocks of the old ones. Undo the edit. To change the Availability Zone on purpose, remove the old one, apply, and then add the new one; or give the network a new cidr, which replaces the VPC.`,
  });
  return { slot, name, record };
}
