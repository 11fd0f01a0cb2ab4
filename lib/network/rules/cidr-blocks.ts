import { toBlock } from "../../core/cidr";
import { NON_VPC_RANGES, PRIVATE_RANGES, RESTRICTED_ASSOCIATIONS } from "../../facts/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { rangeAround, rangeOverlapping } from "../cidr-blocks";
import { VpcSpec } from "../vpc-spec";
import { VpcSubject } from "./subject";

/** More than EC2's highest quota. It bounds the comparison of every pair. */
const MOST_RANGES = 64;
const DEFAULT_RANGE_QUOTA = 5;

/** Each range of the VPC once, the primary first. */
function rangesOf({ cidr, secondaryCidrs, podCidr }: VpcSpec): { option: string; range: string }[] {
  const added = [...new Set(secondaryCidrs)].slice(0, MOST_RANGES);
  return [
    { option: "cidr", range: cidr },
    ...added.map((range) => ({ option: range === podCidr ? "podCidr" : "secondaryCidrs", range })),
  ];
}

/** The block from which a VPC with this primary range cannot add `range`. */
function restrictedBlock(primary: string, range: string): string | undefined {
  const block = rangeAround(range, PRIVATE_RANGES);
  if (block && block !== rangeAround(primary, PRIVATE_RANGES)) return block;
  return RESTRICTED_ASSOCIATIONS.find(
    (pair) => rangeAround(primary, [pair.primary]) && rangeAround(range, [pair.added]),
  )?.added;
}

export const RANGE_RULES = defineRules<VpcSubject>([
  {
    id: "vpc-range-size",
    severity: "error",
    summary: "A range of the VPC that is larger than /16 or smaller than /28.",
    awsError: "InvalidVpc.Range",
    *check(spec) {
      for (const { option, range } of rangesOf(spec)) {
        const { prefix } = toBlock(range);
        if (prefix >= 16 && prefix <= 28) continue;
        yield {
          option,
          message: `${option} has ${show(range)}; EC2 takes only /16 to /28 for a VPC's range.`,
          fix:
            prefix < 16
              ? "Use a /16. For more addresses, add further ranges in secondaryCidrs."
              : "Use a larger range.",
        };
      }
    },
  },
  {
    id: "vpc-range-reserved",
    severity: "error",
    summary: "A loopback, link-local or multicast range for the VPC.",
    awsError: "InvalidVpc.Range",
    *check(spec) {
      for (const { option, range } of rangesOf(spec)) {
        const block = rangeAround(range, NON_VPC_RANGES);
        if (!block) continue;
        yield {
          option,
          message: `${option} has ${show(range)}, and EC2 gives no VPC a range from ${block}.`,
          fix: `Use a range from ${PRIVATE_RANGES.join(", ")} or 100.64.0.0/10.`,
        };
      }
    },
  },
  {
    id: "vpc-ranges-overlap",
    severity: "error",
    summary: "A secondary range or `podCidr` that overlaps another range of the VPC.",
    *check(spec) {
      const earlier: string[] = [];
      for (const { option, range } of rangesOf(spec)) {
        const other = rangeOverlapping(range, earlier);
        earlier.push(range);
        if (!other) continue;
        yield {
          option,
          message: `${option} has ${show(range)}, which overlaps the VPC's range ${other}; EC2 would not add it.`,
          fix: "Use a range that the VPC does not have yet, such as one from 100.64.0.0/10.",
        };
      }
    },
  },
  {
    id: "vpc-range-restricted",
    severity: "error",
    summary: "A secondary range or `podCidr` that AWS does not allow beside the VPC's first range.",
    awsError: "Use a CIDR from the same private address range as the current VPC CIDR",
    *check(spec) {
      for (const { option, range } of rangesOf(spec)) {
        const block = restrictedBlock(spec.cidr, range);
        if (!block || rangeOverlapping(range, [spec.cidr])) continue;
        yield {
          option,
          message: `${option} has ${show(range)}, but EC2 adds no range from ${block} to a VPC whose cidr is ${show(spec.cidr)}.`,
          fix: "Use a range from 100.64.0.0/10.",
        };
      }
    },
  },
  {
    id: "vpc-range-quota",
    severity: "warning",
    summary: "More IPv4 ranges than the default quota of five.",
    awsError: "CidrLimitExceeded",
    *check({ secondaryCidrs }) {
      const count = new Set(secondaryCidrs).size + 1;
      if (count <= DEFAULT_RANGE_QUOTA) return;
      yield {
        option: "secondaryCidrs",
        message: `secondaryCidrs brings the VPC to ${count} ranges; by default EC2 refuses more than ${DEFAULT_RANGE_QUOTA}.`,
        fix: 'Use fewer, or have the quota "IPv4 CIDR blocks per VPC" raised.',
      };
    },
  },
]);
