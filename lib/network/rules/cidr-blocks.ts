import { toBlock } from "../../core/cidr";
import { NON_VPC_RANGES, PRIVATE_RANGES, RESTRICTED_ASSOCIATIONS } from "../../facts/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { quotaRule } from "../../preflight/quota-rule";
import { show } from "../../preflight/rule";
import { cidrContaining, cidrOverlapping } from "../cidr-blocks";
import { VpcSpec } from "../vpc-spec";
import { VpcSubject } from "./subject";

/** Every pair of CIDR blocks is compared, so their number is capped, above the highest quota that AWS grants. */
const MAX_CHECKED_BLOCKS = 64;

/** Each CIDR block of the VPC once, starting with the primary. */
function cidrBlocksOf({ cidr, secondaryCidrs, podCidr }: VpcSpec): { option: string; block: string }[] {
  const secondary = [...new Set(secondaryCidrs)].slice(0, MAX_CHECKED_BLOCKS);
  return [
    { option: "cidr", block: cidr },
    ...secondary.map((block) => ({ option: block === podCidr ? "podCidr" : "secondaryCidrs", block })),
  ];
}

/** The address range around `secondary` that EC2 does not associate with a VPC that has this primary CIDR block. */
function restrictedRange(primary: string, secondary: string): string | undefined {
  const privateRange = cidrContaining(secondary, PRIVATE_RANGES);
  if (privateRange && privateRange !== cidrContaining(primary, PRIVATE_RANGES)) return privateRange;
  return RESTRICTED_ASSOCIATIONS.find(
    (pair) => cidrContaining(primary, [pair.primary]) && cidrContaining(secondary, [pair.added]),
  )?.added;
}

export const CIDR_BLOCK_RULES = defineRules<VpcSubject>([
  {
    id: "vpc-range-size",
    severity: "error",
    summary: "A CIDR block of the VPC is larger than /16 or smaller than /28.",
    awsError: "InvalidVpc.Range",
    *check(spec) {
      for (const { option, block } of cidrBlocksOf(spec)) {
        const { prefix } = toBlock(block);
        if (prefix >= 16 && prefix <= 28) continue;
        yield {
          option,
          message: `${option} has the CIDR block ${show(block)}, but EC2 accepts only sizes from /16 to /28 for a VPC.`,
          fix:
            prefix < 16
              ? "Use a /16. For more IP addresses, add further CIDR blocks in secondaryCidrs."
              : "Use a CIDR block of size /28 or larger.",
        };
      }
    },
  },
  {
    id: "vpc-range-reserved",
    severity: "error",
    summary: "A CIDR block of the VPC is in a loopback, link-local or multicast address range.",
    awsError: "InvalidVpc.Range",
    *check(spec) {
      for (const { option, block } of cidrBlocksOf(spec)) {
        const reserved = cidrContaining(block, NON_VPC_RANGES);
        if (!reserved) continue;
        yield {
          option,
          message: `${option} has the CIDR block ${show(block)}, but ${reserved} is reserved, and EC2 does not allow it in a VPC.`,
          fix: `Use a CIDR block within ${PRIVATE_RANGES.join(", ")} or 100.64.0.0/10.`,
        };
      }
    },
  },
  {
    id: "vpc-ranges-overlap",
    severity: "error",
    summary: "A secondary CIDR block or `podCidr` overlaps another CIDR block of the VPC.",
    *check(spec) {
      const earlier: string[] = [];
      for (const { option, block } of cidrBlocksOf(spec)) {
        const other = cidrOverlapping(block, earlier);
        earlier.push(block);
        if (!other) continue;
        yield {
          option,
          message: `${option} has ${show(block)}, which overlaps the VPC's CIDR block ${other}, so EC2 would refuse to associate it.`,
          fix: "Use a CIDR block outside the VPC's other blocks, such as one within 100.64.0.0/10.",
        };
      }
    },
  },
  {
    id: "vpc-range-restricted",
    severity: "error",
    summary: "A secondary CIDR block or `podCidr` cannot be combined with the VPC's primary CIDR block.",
    awsError: "Use a CIDR from the same private address range as the current VPC CIDR",
    *check(spec) {
      for (const { option, block } of cidrBlocksOf(spec)) {
        const restricted = restrictedRange(spec.cidr, block);
        if (!restricted || cidrOverlapping(block, [spec.cidr])) continue;
        yield {
          option,
          message: `${option} has ${show(block)}, but EC2 does not associate a CIDR block within ${restricted} with a VPC whose primary CIDR block (cidr) is ${show(spec.cidr)}.`,
          fix: "Use a CIDR block within 100.64.0.0/10.",
        };
      }
    },
  },
  quotaRule(
    {
      id: "vpc-range-quota",
      summary: "The VPC has more IPv4 CIDR blocks than the default quota of 5.",
      awsError: "CidrLimitExceeded",
    },
    [
      {
        service: "Amazon VPC",
        name: "IPv4 CIDR blocks per VPC",
        defaultValue: 5,
        option: "secondaryCidrs",
        count: ({ secondaryCidrs }) => new Set(secondaryCidrs).size + 1,
        describe: (count) => `With secondaryCidrs, the VPC has ${count} CIDR blocks`,
        fix: "Use fewer CIDR blocks",
      },
    ],
  ),
]);
