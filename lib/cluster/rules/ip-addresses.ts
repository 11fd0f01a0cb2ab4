import { ComputeRecord } from "../../cluster-base/inventory";
import { sizeOf, toBlock } from "../../core/cidr";
import { isKnown } from "../../core/text";
import { cidrsOfTier, RESERVED_ADDRESSES, Tier, VpcSpec } from "../../network/vpc-spec";
import { podCapacity } from "../../nodes/pod-limit";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

/** The kubelet's default limit. */
const DEFAULT_MAX_PODS = 110;

/** Subnets, and the node groups that must fit in them together. */
interface SubnetUsage {
  readonly description: string;
  readonly cidrs: string[];
  readonly groups: ComputeRecord[];
}

function usagesOf(vpc: VpcSpec, tier: Tier, compute: ComputeRecord[]): SubnetUsage[] {
  const cidrs = cidrsOfTier(vpc, tier);
  const groups = compute.filter((group) => group.tier === tier);
  // A node group that sets zones must fit in those subnets. Which they are may be unknown, so assume the largest.
  const largestFirst = [...cidrs].sort((a, b) => toBlock(a).prefix - toBlock(b).prefix);
  const zonal = groups
    .filter(({ zoneCount = Infinity }) => zoneCount < cidrs.length)
    .map((group) => ({
      description: `the ${tier} subnets in the Availability Zones of ${group.name}`,
      cidrs: largestFirst.slice(0, group.zoneCount),
      groups: [group],
    }));
  if (groups.length === 1 && zonal.length === 1) return zonal;
  return [{ description: `the ${tier} subnets ${show(cidrs)}`, cidrs, groups }, ...zonal];
}

function addressesNeeded(groups: ComputeRecord[], podsUseNodeSubnets: boolean): number {
  const neededBy = ({ maxSize, maxPods, instanceTypes = [] }: ComputeRecord): number => {
    const limits = instanceTypes.map((type) => podCapacity(type, {}) ?? DEFAULT_MAX_PODS);
    const perNode = podsUseNodeSubnets ? (maxPods ?? Math.min(DEFAULT_MAX_PODS, ...limits)) : 1;
    return isKnown(maxSize) ? maxSize * perNode : 0;
  };
  // Node groups that scale from zero are usually alternatives to each other, so only the largest counts.
  const fromZero = Math.max(0, ...groups.filter((group) => !group.startsWithNodes).map(neededBy));
  return groups.filter((group) => group.startsWithNodes).reduce((sum, group) => sum + neededBy(group), fromZero);
}

export const IP_ADDRESS_RULES = defineRules<ClusterSubject>([
  {
    id: "too-few-addresses",
    severity: "warning",
    summary: "Node groups at `maxSize` and full of pods need more IP addresses than their subnets have.",
    awsError: "InsufficientFreeAddressesInSubnet",
    *check({ settings: { network, ipFamily }, inventory: { addons, compute } }) {
      const vpc = network?._spec;
      if (!vpc) return;
      const podsUseNodeSubnets =
        ipFamily === "ipv4" && vpc.podCidr === undefined && addons.some(({ name }) => name === "vpc-cni");
      for (const { description, cidrs, groups } of vpc.tiers.flatMap((tier) => usagesOf(vpc, tier, compute))) {
        const available = cidrs.reduce((sum, cidr) => sum + sizeOf(toBlock(cidr).prefix) - RESERVED_ADDRESSES, 0);
        const needed = addressesNeeded(groups, podsUseNodeSubnets);
        if (needed <= available) continue;
        yield {
          option: "maxSize",
          message: `At maxSize, nodes and their pods need up to ${needed} IP addresses, but ${description} have only ${available}.`,
          fix: "Give the network a larger cidr or a podCidr, use IPv6, or lower maxSize or maxPods.",
        };
      }
    },
  },
]);
