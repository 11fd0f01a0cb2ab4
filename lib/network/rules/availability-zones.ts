import { isKnown, knownItems } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { repeatedItemRule } from "../../preflight/repeated-item-rule";
import { show } from "../../preflight/rule";
import { ZONE_SLOTS } from "../vpc-spec";
import { VpcSubject } from "./subject";

const ZONE_ID = /^[a-z]+\d+(-[a-z]+\d+)?-az\d+$/;

/** The Region, then a letter for an Availability Zone, or a hyphenated suffix for a Local Zone or Wavelength Zone. */
const ZONE_NAME = /^([a-z]{2,4}(?:-[a-z]+)+-\d+)([a-z]|-.+)$/;

const NEEDS_TWO_ZONES = "EKS requires subnets in at least two Availability Zones";

export const AVAILABILITY_ZONE_RULES = defineRules<VpcSubject>([
  {
    id: "zone-count",
    severity: "error",
    summary: `The VPC has fewer than 2 or more than ${ZONE_SLOTS} Availability Zones, or \`controlPlaneZoneCount\` is below 2 or above their number.`,
    awsError: "Subnets specified must be in at least two different AZs",
    *check({ given, zoneCount, controlPlaneZoneCount }) {
      const [option, value] = given.zones ? ["zones", given.zones] : ["zoneCount", given.zoneCount];
      const count = given.zones?.length ?? given.zoneCount ?? zoneCount;
      if (count < 2) {
        yield {
          option,
          message: `${option} is ${show(value)}, but ${NEEDS_TWO_ZONES}.`,
          fix: `Use 2 to ${ZONE_SLOTS} Availability Zones. To keep nodes in a single one, set zones on their node group.`,
        };
      } else if (count > ZONE_SLOTS) {
        yield {
          option,
          message: `${option} is ${show(value)}, but the library creates subnets in at most ${ZONE_SLOTS} Availability Zones.`,
          fix: `Use 2 to ${ZONE_SLOTS} Availability Zones.`,
        };
      } else if (controlPlaneZoneCount < 2 || controlPlaneZoneCount > count) {
        const limit = controlPlaneZoneCount < 2 ? NEEDS_TWO_ZONES : `the VPC has only ${count} Availability Zones`;
        yield {
          option: "controlPlaneZoneCount",
          message: `controlPlaneZoneCount is ${controlPlaneZoneCount}, but ${limit}.`,
          fix: `Use a number from 2 to ${count}.`,
        };
      }
    },
  },
  {
    id: "zones-and-count",
    severity: "error",
    summary: "`zoneCount` differs from the number of Availability Zones in `zones`.",
    *check({ given: { zones, zoneCount } }) {
      if (!zones || zoneCount === undefined || zoneCount === zones.length) return;
      yield {
        option: "zoneCount",
        message: `zoneCount is ${zoneCount}, but zones lists ${zones.length} Availability Zones, so zoneCount would be ignored.`,
        fix: "Remove either zoneCount or zones.",
      };
    },
  },
  repeatedItemRule(
    {
      id: "zone-repeated",
      severity: "error",
      summary: "The VPC's `zones` has the same Availability Zone more than once.",
      awsError: "Subnets specified must be in at least two different AZs",
    },
    ({ zones }) => [
      {
        option: "zones",
        items: zones,
        noun: "Availability Zone",
        outcome:
          "The control plane, VPC endpoints and load balancers need their subnets in different Availability Zones.",
      },
    ],
  ),
  {
    id: "zone-outside-region",
    severity: "error",
    summary: "The VPC's `zones` has an Availability Zone of another Region, or an AZ ID in place of a name.",
    awsError: "for parameter availabilityZone is invalid",
    *check({ zones, region }) {
      for (const zone of knownItems(zones)) {
        const zoneRegion = ZONE_NAME.exec(zone)?.[1];
        if (ZONE_ID.test(zone)) {
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, which is an AZ ID, not the name of an Availability Zone, so EC2 would refuse its subnets.`,
            fix: `Use the name that it has in your account. To find it, run: aws ec2 describe-availability-zones --zone-ids ${zone}`,
          };
        } else if (zoneRegion && isKnown(region) && zoneRegion !== region) {
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, but the Region is ${region}, so EC2 would refuse its subnets.`,
            fix: `List Availability Zones of ${region}, or remove zones to have them chosen for you.`,
          };
        }
      }
    },
  },
  {
    id: "control-plane-local-zone",
    severity: "warning",
    summary: "A control plane subnet would be in a Local Zone or Wavelength Zone.",
    awsError: "UnsupportedAvailabilityZoneException",
    *check({ zones = [], controlPlaneZoneCount }) {
      for (const zone of knownItems(zones.slice(0, controlPlaneZoneCount))) {
        if (!ZONE_NAME.exec(zone)?.[2]?.startsWith("-")) continue;
        yield {
          option: "zones",
          message: `The control plane uses the first ${controlPlaneZoneCount} entries of zones, and ${show(zone)} is a Local Zone or Wavelength Zone, which EKS is likely to refuse for a control plane.`,
          fix: "List the Region's Availability Zones first in zones.",
        };
      }
    },
  },
]);
