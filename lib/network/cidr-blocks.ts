import { contains, overlaps, toBlock } from "../core/cidr";
import { expr } from "../core/text";

/** The first of the IPv4 ranges that holds the whole of `cidr`. */
export function rangeAround(cidr: string, ranges: string[]): string | undefined {
  return ranges.find((range) => contains(toBlock(range), toBlock(cidr)));
}

/** The first of the IPv4 ranges that shares an address with `cidr`. */
export function rangeOverlapping(cidr: string, ranges: string[]): string | undefined {
  return ranges.find((range) => overlaps(toBlock(range), toBlock(cidr)));
}

/** A token for whether two IPv4 ranges overlap: they then start at one address, once widened to the shorter prefix. */
export function overlapAtPlan(one: string, other: string): string {
  const prefix = expr`min(tonumber(split("/", ${one})[1]), tonumber(split("/", ${other})[1]))`;
  return expr`length(distinct([for each_range in [${one}, ${other}] : cidrhost(format("%s/%d", split("/", each_range)[0], ${prefix}), 0)])) == 1`;
}
