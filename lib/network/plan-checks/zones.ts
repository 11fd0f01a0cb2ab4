import { AVAILABILITY_ZONES } from "../../aws/data-sources";
import { tf } from "../../core/functions";
import { ZONES_WITHOUT_EKS } from "../../facts/partitions";
import { definePlanChecks, failIf } from "../../preflight/plan-check";
import { VpcSpec } from "../vpc-spec";
import { ZoneSlot } from "../zones";

export interface ZoneSubject extends ZoneSlot {
  readonly spec: VpcSpec;
  readonly region: string;
}

export const ZONE_CHECKS = definePlanChecks<ZoneSubject>([
  {
    id: "zones-not-available",
    summary: "A `zoneCount` above the number of Availability Zones that EKS can use in the region.",
    when: "always",
    check: ({ spec, region, slot, candidates }) =>
      candidates &&
      failIf(candidates.length().isLessThan(slot + 1), {
        message: `zoneCount is ${spec.zoneCount}, but ${region} has only ${candidates.length()} Availability Zones that EKS can use.`,
        fix: "Lower zoneCount.",
      }),
  },
  {
    id: "zone-unusable",
    summary:
      "An Availability Zone that the account does not have, or one for the control plane that EKS does not support.",
    awsError: "UnsupportedAvailabilityZoneException",
    when: "always",
    check({ spec, slot, name, candidates }, aws) {
      if (candidates) return undefined;
      const excludeZoneIds = slot < spec.controlPlaneZoneCount ? ZONES_WITHOUT_EKS : undefined;
      const usable = tf.flatten(aws.read(AVAILABILITY_ZONES, { excludeZoneIds }).pluck("names"));
      return failIf(usable.contains(name).not(), {
        message: `zones[${slot}] is "${name}". This account has no such Availability Zone, or EKS cannot put a control plane in it.`,
        fix: `Use one of ${tf.join(", ", usable)}.`,
      });
    },
  },
]);
