import { isKnown } from "../../core/text";
import { isXen, mayHaveLocalDisks } from "../../facts/instances";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { NodeGroupSubject } from "./subject";

export const CAPACITY_RULES = defineRules<NodeGroupSubject>([
  {
    id: "reservation-mismatch",
    severity: "error",
    summary: "A capacity block with no reservation, or a reservation with spot or several instance types.",
    awsError: "supplied instance types do not exist",
    *check({ props: { capacity, capacityReservationId, instanceTypes } }) {
      const option = "capacityReservationId";
      if (capacityReservationId === undefined) {
        if (capacity === "capacity-block")
          yield {
            option,
            message: 'capacity is "capacity-block", but capacityReservationId is missing; no node would launch.',
            fix: "Add the block's id.",
          };
      } else if (capacity === "spot") {
        yield {
          option,
          message: "capacityReservationId is set, but spot instances use no reservation.",
          fix: 'Use capacity "on-demand", or remove it.',
        };
      } else if (instanceTypes.length > 1) {
        yield {
          option: "instanceTypes",
          message: `instanceTypes is ${show(instanceTypes)}, but a reservation is for one type.`,
          fix: "Name only the reserved type.",
        };
      }
    },
  },
  {
    id: "reservation-across-zones",
    severity: "warning",
    summary: "A group with a reservation, which lies in one zone, in the subnets of several.",
    *check({ props, placement }) {
      const places = placement.zones ?? placement.subnetIds;
      if (props.capacityReservationId === undefined || !isKnown(places) || places.length < 2) return;
      yield {
        option: "zones",
        message: `The group spans ${places.length} subnets, but a reservation lies in one zone; launches elsewhere fail.`,
        fix: "Set zones to the reservation's zone.",
      };
    },
  },
  {
    id: "no-local-disks",
    severity: "error",
    summary: "`localDisks` on Windows, or where no instance type has any.",
    *check({ props: { localDisks, os, instanceTypes } }) {
      if (!localDisks || (os !== "windows" && instanceTypes.some(mayHaveLocalDisks))) return;
      const why = os === "windows" ? "Windows's image cannot set them up" : `none of ${show(instanceTypes)} has any`;
      yield {
        option: "localDisks",
        message: `localDisks is set, but ${why}.`,
        fix: 'Use Linux on a type with a "d", such as "m6id.large", or remove localDisks.',
      };
    },
  },
  {
    id: "no-fips-image",
    severity: "error",
    summary: "`fips` where AWS publishes no FIPS image, or beside an image that the user chose.",
    *check({ props, image }) {
      if (!props.fips || (image?.fips && props.imageId === undefined)) return;
      yield {
        option: "fips",
        message: `fips is set, but the image ${show(props.imageId ?? props.amiType ?? image?.amiType)} is not one of AWS's FIPS images.`,
        fix: 'Use os "bottlerocket" with no amiType or imageId, or remove fips.',
      };
    },
  },
  {
    id: "ipv6-needs-nitro",
    severity: "error",
    summary: "IPv6 with instance types from before Nitro.",
    awsError: "failed to assign an IP address to container",
    *check({ props: { cluster, instanceTypes } }) {
      const { ipFamily } = cluster._settings;
      const old = instanceTypes.filter(isXen);
      if (old.length === 0 || ipFamily !== "ipv6") return;
      yield {
        option: "instanceTypes",
        message: `instanceTypes has ${show(old)}, which cannot hold IPv6 prefixes; the nodes would not turn ready.`,
        fix: "Use Nitro types, such as t3, m5 or later.",
      };
    },
  },
  {
    id: "no-pod-security-groups",
    severity: "warning",
    summary: "Security groups for pods on instance types that cannot have them.",
    awsError: "Insufficient vpc.amazonaws.com/pod-eni",
    *check({ props: { cluster, instanceTypes } }) {
      const unable = instanceTypes.filter((type) => isXen(type) || /^t\d/.test(type));
      if (!cluster._settings.made?.podNetworking?.securityGroupsForPods || unable.length === 0) return;
      yield {
        option: "instanceTypes",
        message: `instanceTypes has ${show(unable)}, which will run no pod that has security groups.`,
        fix: "Use Nitro types outside the t families for such pods.",
      };
    },
  },
]);
