import { tf } from "../../core/functions";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";
import { PlacementSubject } from "./subject";

export const PLACEMENT_ZONE_CHECKS = definePlanChecks<PlacementSubject>([
  {
    id: "zone-without-subnet",
    summary: "An Availability Zone in `zones` in which none of the subnets turns out to be.",
    when: "always",
    check: ({ placement: { zones = [], zonesWithSubnets } }) =>
      zonesWithSubnets &&
      failIfAny(tf.setsubtract(zones, zonesWithSubnets), (missing) => ({
        message: `zones has ${missing}, but the subnets are in ${tf.join(", ", tf.distinct(zonesWithSubnets))}.`,
        fix: "Name only those Availability Zones.",
      })),
  },
]);
