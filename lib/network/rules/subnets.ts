import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { rangeAround, rangeOverlapping } from "../cidr-blocks";
import { SMALLEST_SUBNET, VpcSpec } from "../vpc-spec";
import { VpcSubject } from "./subject";

/** The ranges that the user chose, and that become subnets. */
function chosenRanges({ subnets, subnetCidrs }: VpcSpec): { option: string; range: string }[] {
  return subnets.flatMap(({ tier, cidr }) =>
    cidr && subnetCidrs?.[`${tier}Cidrs`] ? [{ option: `subnetCidrs.${tier}Cidrs`, range: cidr }] : [],
  );
}

export const SUBNET_RULES = defineRules<VpcSubject>([
  {
    id: "subnet-range-missing",
    severity: "error",
    summary:
      "A list in `subnetCidrs` with fewer ranges than the VPC has zones or, for `intraCidrs`, than the control plane has.",
    *check({ tiers, subnetCidrs, subnets }) {
      for (const tier of tiers) {
        const [option, ranges] = [`subnetCidrs.${tier}Cidrs`, subnetCidrs?.[`${tier}Cidrs`]];
        const needed = subnets.filter((subnet) => subnet.tier === tier).length;
        if (!ranges || ranges.length >= needed) continue;
        const dropsIntra = tier === "intra" && ranges.length === 0;
        yield {
          option,
          message: `${option} is ${show(ranges)}, but the ${tier === "intra" ? "control plane" : "VPC"} has ${needed} zones; a subnet would have no range.`,
          fix: dropsIntra
            ? 'To do without intra subnets, set controlPlaneSubnets to "private".'
            : "Give one range for each zone, or use fewer zones in zoneCount or zones.",
        };
      }
    },
  },
  {
    id: "private-subnets-needed",
    severity: "error",
    summary:
      "An empty `subnetCidrs.privateCidrs`, where the control plane or pods go there, or no public tier is left.",
    *check({ tiers, controlPlaneSubnets, podCidr }) {
      if (tiers.includes("private")) return;
      const needs = [
        controlPlaneSubnets === "private" && 'controlPlaneSubnets is "private"',
        podCidr !== undefined && "podCidr's subnets share their routes",
        !tiers.includes("public") && "publicCidrs is empty too",
      ].filter(Boolean);
      if (needs.length === 0) return;
      yield {
        option: "subnetCidrs.privateCidrs",
        message: `subnetCidrs.privateCidrs is [], so there are no private subnets, but ${needs.join(" and ")}.`,
        fix: "Give one range for each zone, or leave privateCidrs out.",
      };
    },
  },
  {
    id: "subnet-option-unused",
    severity: "warning",
    summary: "Ranges or tags for subnets that the VPC does not have.",
    *check({ tiers, subnetCidrs, subnetTags, zoneCount }) {
      for (const tier of tiers) {
        const [option, spare] = [`subnetCidrs.${tier}Cidrs`, subnetCidrs?.[`${tier}Cidrs`]?.slice(zoneCount)];
        if (!spare?.length) continue;
        yield {
          option,
          message: `${option} has more ranges than the VPC's ${zoneCount} zones; ${show(spare)} would get no subnet.`,
          fix: "Give one range for each zone, or use more zones in zoneCount or zones.",
        };
      }
      const noIntra = 'Remove it, or set controlPlaneSubnets to "intra".';
      for (const [tier, option, values, fix] of [
        ["intra", "subnetCidrs.intraCidrs", subnetCidrs?.intraCidrs ?? [], noIntra],
        ["intra", "subnetTags.intraTags", Object.keys(subnetTags?.intraTags ?? {}), noIntra],
        ...(["private", "public"] as const).map(
          (one) =>
            [
              one,
              `subnetTags.${one}Tags`,
              Object.keys(subnetTags?.[`${one}Tags`] ?? {}),
              `Remove it, or the empty subnetCidrs.${one}Cidrs.`,
            ] as const,
        ),
      ] as const) {
        if (tiers.includes(tier) || values.length === 0) continue;
        yield {
          option,
          message: `${option} has ${show(values)}, but the VPC has no ${tier} subnets; it would be ignored.`,
          fix,
        };
      }
    },
  },
  {
    id: "subnet-outside-vpc",
    severity: "error",
    summary: "A subnet's range that lies in none of the VPC's ranges.",
    awsError: "InvalidSubnet.Range",
    *check(spec) {
      const ranges = [spec.cidr, ...spec.secondaryCidrs];
      for (const { option, range } of chosenRanges(spec)) {
        if (rangeAround(range, ranges)) continue;
        yield {
          option,
          message: `${option} has ${show(range)}, which is not inside the VPC's ${show(ranges)}; EC2 would refuse the subnet.`,
          fix: "Use a range inside the VPC, or set cidr or secondaryCidrs to hold it.",
        };
      }
    },
  },
  {
    id: "subnets-overlap",
    severity: "error",
    summary: "Two subnets whose ranges overlap, the pod subnets included.",
    awsError: "conflicts with another subnet",
    *check(spec) {
      const earlier = spec.podCidrs.filter(isLargeEnough);
      for (const { option, range } of chosenRanges(spec)) {
        const other = rangeOverlapping(range, earlier);
        earlier.push(range);
        if (!other) continue;
        yield {
          option,
          message: `${option} has ${show(range)}, which overlaps the ${spec.podCidrs.includes(other) ? "pod subnet" : "subnet"} ${other}; EC2 would refuse one of them.`,
          fix: "Give each subnet a range of its own.",
        };
      }
    },
  },
  {
    id: "subnet-size",
    severity: "warning",
    summary: "A subnet smaller than /28, in `subnetCidrs` or as a share of `podCidr`.",
    awsError: "InvalidSubnet.Range",
    *check(spec) {
      const outcome = `EC2 makes no subnet smaller than /${SMALLEST_SUBNET}`;
      for (const { option, range } of chosenRanges(spec)) {
        if (isLargeEnough(range)) continue;
        yield { option, message: `${option} has ${show(range)}; ${outcome}.`, fix: "Use a larger range." };
      }
      if (spec.podCidrs.every(isLargeEnough)) return;
      yield {
        option: "podCidr",
        message: `podCidr is ${show(spec.podCidr)}, of which each zone gets an eighth; ${outcome}.`,
        fix: 'Use a /25 at the least. "100.64.0.0/16" is usual.',
      };
    },
  },
  {
    id: "vpc-out-of-room",
    severity: "error",
    summary: "A VPC with no free space for a tier of subnets.",
    *check({ cidr, subnets, subnetCidrs, tiers, zoneCount }) {
      const homeless = tiers.filter(
        (tier) => !subnetCidrs?.[`${tier}Cidrs`] && subnets.some((subnet) => subnet.tier === tier && !subnet.cidr),
      );
      if (homeless.length === 0) return;
      yield {
        option: "cidr",
        message: `cidr is ${show(cidr)}, which has no room left for ${homeless.join(" and ")} subnets in ${zoneCount} zones.`,
        fix: 'Use a larger cidr or smaller subnetCidrs. With controlPlaneSubnets "private" there are no intra subnets.',
      };
    },
  },
]);

// An eighth of a tiny podCidr has a prefix beyond 32, which cannot be parsed as a range.
function isLargeEnough(range: string): boolean {
  return Number(range.split("/")[1]) <= SMALLEST_SUBNET;
}
