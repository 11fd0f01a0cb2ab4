import { isKnown, knownItems } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ZONE_SLOTS } from "../vpc-spec";
import { VpcSubject } from "./subject";

const ZONE_ID = /^[a-z]+\d+(-[a-z]+\d+)?-az\d+$/;
const ZONE_NAME = /^([a-z]{2,4}(?:-[a-z]+)+-\d+)([a-z]|-.+)$/;

export const ZONE_RULES = defineRules<VpcSubject>([
  {
    id: "zone-count",
    severity: "error",
    summary: "Fewer than two zones, more than six, or a control plane in more zones than the VPC has.",
    awsError: "Subnets specified must be in at least two different AZs",
    *check({ given, zoneCount, controlPlaneZoneCount }) {
      const [option, value] = given.zones ? ["zones", given.zones] : ["zoneCount", given.zoneCount];
      const count = given.zones?.length ?? given.zoneCount ?? zoneCount;
      if (count < 2 || count > ZONE_SLOTS) {
        const message = `${option} is ${show(value)}; EKS needs two zones, and the VPC has room for ${ZONE_SLOTS}.`;
        yield { option, message, fix: `Use 2 to ${ZONE_SLOTS} zones. To keep nodes in one, set zones on their group.` };
      } else if (controlPlaneZoneCount < 2 || controlPlaneZoneCount > count) {
        const message = `controlPlaneZoneCount is ${controlPlaneZoneCount}; EKS needs two zones, and the VPC has ${count}.`;
        yield { option: "controlPlaneZoneCount", message, fix: `Use a number from 2 to ${count}.` };
      }
    },
  },
  {
    id: "zones-and-count",
    severity: "error",
    summary: "`zones` beside a `zoneCount` that says otherwise.",
    *check({ given: { zones, zoneCount } }) {
      if (!zones || zoneCount === undefined || zoneCount === zones.length) return;
      yield {
        option: "zoneCount",
        message: `zoneCount is ${zoneCount}, but zones names ${zones.length}; zoneCount would be ignored.`,
        fix: "Remove zoneCount, or zones.",
      };
    },
  },
  {
    id: "zone-repeated",
    severity: "error",
    summary: "A zone that `zones` names twice.",
    awsError: "Subnets specified must be in at least two different AZs",
    *check({ zones }) {
      for (const [zone] of repeats(knownItems(zones), String)) {
        yield {
          option: "zones",
          message: `zones has ${show(zone)} twice; the control plane, endpoints and load balancers need each subnet in a zone of its own.`,
          fix: "Name each zone once.",
        };
      }
    },
  },
  {
    id: "zone-outside-region",
    severity: "error",
    summary: "A zone of another region, or a zone's id in place of its name.",
    awsError: "for parameter availabilityZone is invalid",
    *check({ zones, region }) {
      for (const zone of knownItems(zones)) {
        const home = ZONE_NAME.exec(zone)?.[1];
        if (ZONE_ID.test(zone)) {
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, which is a zone's id; EC2 would find no zone of that name.`,
            fix: `Use its name in your account: aws ec2 describe-availability-zones --zone-ids ${zone}`,
          };
        } else if (home && isKnown(region) && home !== region) {
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, but the region is ${region}; EC2 would refuse its subnets.`,
            fix: `Name zones of ${region}, or remove zones to have them looked up.`,
          };
        }
      }
    },
  },
  {
    id: "control-plane-local-zone",
    severity: "warning",
    summary: "A Local Zone or Wavelength Zone among the control plane's zones.",
    awsError: "UnsupportedAvailabilityZoneException",
    *check({ zones = [], controlPlaneZoneCount }) {
      for (const zone of knownItems(zones.slice(0, controlPlaneZoneCount))) {
        if (!ZONE_NAME.exec(zone)?.[2]?.startsWith("-")) continue;
        yield {
          option: "zones",
          message: `zones has ${show(zone)} among its first ${controlPlaneZoneCount}, which hold the control plane; EKS is likely to refuse a Local Zone or Wavelength Zone for it.`,
          fix: "Put the region's own zones first.",
        };
      }
    },
  },
]);
