import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { UnusedOption, unusedOptionRule } from "../../preflight/unused-option-rule";
import { cidrContaining, cidrOverlapping } from "../cidr-blocks";
import { SMALLEST_SUBNET, Tier, VpcSpec } from "../vpc-spec";
import { VpcSubject } from "./subject";

/** The CIDR blocks in `subnetCidrs` that become subnets. */
function userSuppliedBlocks({ subnets, subnetCidrs }: VpcSpec): { option: string; block: string }[] {
  return subnets.flatMap(({ tier, cidr }) =>
    cidr && subnetCidrs?.[`${tier}Cidrs`] ? [{ option: `subnetCidrs.${tier}Cidrs`, block: cidr }] : [],
  );
}

// An eighth of a very small podCidr has a prefix length above 32, which the CIDR parser refuses.
function isLargeEnough(block: string): boolean {
  return Number(block.split("/")[1]) <= SMALLEST_SUBNET;
}

function unusedOptionsOf({ tiers, subnetCidrs, subnetTags, zoneCount }: VpcSpec, tier: Tier): UnusedOption[] {
  const [cidrsOption, cidrs] = [`subnetCidrs.${tier}Cidrs`, subnetCidrs?.[`${tier}Cidrs`] ?? []];
  if (tiers.includes(tier))
    return cidrs.slice(zoneCount).map((value, index) => ({
      option: `${cidrsOption}[${zoneCount + index}]`,
      value,
      isUnused: true,
      because: `the VPC has only ${zoneCount} Availability Zones`,
      fix: "List one CIDR block for each Availability Zone, or add Availability Zones with zoneCount or zones.",
    }));
  const toCreateTier = tier === "intra" ? 'set controlPlaneSubnets to "intra"' : `remove the empty ${cidrsOption}`;
  const tags = subnetTags?.[`${tier}Tags`] ?? {};
  return [
    { option: cidrsOption, value: cidrs, isUnused: true },
    { option: `subnetTags.${tier}Tags`, value: tags, isUnused: Object.keys(tags).length > 0 },
  ].map((row) => ({
    ...row,
    because: `the VPC has no ${tier} subnets`,
    fix: `Remove ${row.option}, or ${toCreateTier}.`,
  }));
}

export const SUBNET_RULES = defineRules<VpcSubject>([
  {
    id: "subnet-range-missing",
    severity: "error",
    summary:
      "A list in `subnetCidrs` has fewer CIDR blocks than the VPC has Availability Zones. `intraCidrs` needs only as many as the control plane uses.",
    *check({ tiers, subnetCidrs, subnets }) {
      for (const tier of tiers) {
        const [option, blocks] = [`subnetCidrs.${tier}Cidrs`, subnetCidrs?.[`${tier}Cidrs`]];
        const needed = subnets.filter((subnet) => subnet.tier === tier).length;
        if (!blocks || blocks.length >= needed) continue;
        yield {
          option,
          message: `${option} is ${show(blocks)}, but the ${tier === "intra" ? "control plane" : "VPC"} uses ${needed} Availability Zones, so a subnet would have no CIDR block.`,
          fix:
            tier === "intra" && blocks.length === 0
              ? 'To create no intra subnets, set controlPlaneSubnets to "private".'
              : "List one CIDR block for each Availability Zone, or use fewer Availability Zones in zoneCount or zones.",
        };
      }
    },
  },
  {
    id: "private-subnets-needed",
    severity: "error",
    summary:
      "`subnetCidrs.privateCidrs` is empty, although the control plane or `podCidr` needs private subnets, or there are no public subnets either.",
    *check({ tiers, controlPlaneSubnets, podCidr }) {
      if (tiers.includes("private")) return;
      const reasons = [
        controlPlaneSubnets === "private" && 'controlPlaneSubnets is "private"',
        podCidr !== undefined && "the pod subnets of podCidr use their route tables",
        !tiers.includes("public") && "publicCidrs is empty too",
      ].filter(Boolean);
      if (reasons.length === 0) return;
      yield {
        option: "subnetCidrs.privateCidrs",
        message: `subnetCidrs.privateCidrs is empty, but the VPC needs private subnets because ${reasons.join(" and ")}.`,
        fix: "List one CIDR block for each Availability Zone, or remove privateCidrs to use the default blocks.",
      };
    },
  },
  unusedOptionRule(
    {
      id: "subnet-option-unused",
      severity: "warning",
      summary: "`subnetCidrs` or `subnetTags` has entries for subnets that the VPC does not have.",
    },
    (spec) => (["private", "public", "intra"] as const).flatMap((tier) => unusedOptionsOf(spec, tier)),
  ),
  {
    id: "subnet-outside-vpc",
    severity: "error",
    summary: "A subnet's CIDR block is not within any CIDR block of the VPC.",
    awsError: "InvalidSubnet.Range",
    *check(spec) {
      const vpcBlocks = [spec.cidr, ...spec.secondaryCidrs];
      for (const { option, block } of userSuppliedBlocks(spec)) {
        if (cidrContaining(block, vpcBlocks)) continue;
        yield {
          option,
          message: `${option} has ${show(block)}, which is not within the VPC's CIDR blocks ${show(vpcBlocks)}, so EC2 would refuse the subnet.`,
          fix: "Use a CIDR block within the VPC, or change cidr or secondaryCidrs to contain it.",
        };
      }
    },
  },
  {
    id: "subnets-overlap",
    severity: "error",
    summary: "The CIDR blocks of two subnets overlap. Pod subnets count too.",
    awsError: "conflicts with another subnet",
    *check(spec) {
      const earlier = spec.podCidrs.filter(isLargeEnough);
      for (const { option, block } of userSuppliedBlocks(spec)) {
        const other = cidrOverlapping(block, earlier);
        earlier.push(block);
        if (!other) continue;
        yield {
          option,
          message: `${option} has ${show(block)}, which overlaps the ${spec.podCidrs.includes(other) ? "pod subnet" : "subnet"} ${other}, so EC2 would refuse one of the two.`,
          fix: "Give each subnet a CIDR block that overlaps no other.",
        };
      }
    },
  },
  {
    id: "subnet-size",
    severity: "error",
    summary: `A subnet in \`subnetCidrs\`, or a pod subnet from \`podCidr\`, is smaller than /${SMALLEST_SUBNET}.`,
    awsError: "InvalidSubnet.Range",
    *check(spec) {
      const limit = `EC2 does not create subnets smaller than /${SMALLEST_SUBNET}`;
      for (const { option, block } of userSuppliedBlocks(spec)) {
        if (isLargeEnough(block)) continue;
        yield { option, message: `${option} has ${show(block)}, but ${limit}.`, fix: "Use a larger CIDR block." };
      }
      if (spec.podCidrs.every(isLargeEnough)) return;
      yield {
        option: "podCidr",
        message: `podCidr is ${show(spec.podCidr)}, and the pod subnet of each Availability Zone gets an eighth of it, but ${limit}.`,
        fix: 'Use a CIDR block of size /25 or larger. "100.64.0.0/16" is the usual choice.',
      };
    },
  },
  {
    id: "vpc-out-of-room",
    severity: "error",
    summary: "The VPC's CIDR block has too few available IP addresses for the private, public or intra subnets.",
    *check({ cidr, subnets, subnetCidrs, tiers, zoneCount }) {
      const unallocated = tiers.filter(
        (tier) => !subnetCidrs?.[`${tier}Cidrs`] && subnets.some((subnet) => subnet.tier === tier && !subnet.cidr),
      );
      if (unallocated.length === 0) return;
      yield {
        option: "cidr",
        message: `cidr is ${show(cidr)}, which has too few available IP addresses for ${unallocated.join(" and ")} subnets in ${zoneCount} Availability Zones.`,
        fix: 'Use a larger cidr, or smaller CIDR blocks in subnetCidrs. Setting controlPlaneSubnets to "private" removes the intra subnets.',
      };
    },
  },
]);
