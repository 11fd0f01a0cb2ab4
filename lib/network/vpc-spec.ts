import { Block, overlaps, sizeOf, toBlock, toCidr } from "../core/cidr";
import { VpcOptions } from "./options";

export type Tier = "private" | "public" | "intra";

/** A zone's index is one of these fixed slots, so that adding a zone renumbers nothing. */
export const ZONE_SLOTS = 6;
export const SMALLEST_SUBNET = 28;

/** AWS keeps five addresses of each subnet. */
export const RESERVED_ADDRESSES = 5;

/** How each tier divides the VPC: the bits that it adds to the prefix, and the block at which its slots start. */
const LAYOUT: Record<Tier, { bits: number; first: number }> = {
  private: { bits: 3, first: 0 },
  public: { bits: 6, first: 48 },
  intra: { bits: 8, first: 224 },
};

export interface SubnetSpec {
  readonly tier: Tier;
  readonly slot: number;
  /** Undefined when there is no room, or the user's list is too short. */
  readonly cidr?: string;
}

/** The options of a VPC with their defaults, and its subnets. */
export interface VpcSpec extends VpcOptions {
  readonly given: VpcOptions;
  readonly cidr: string;
  readonly secondaryCidrs: string[];
  readonly zoneCount: number;
  readonly controlPlaneZoneCount: number;
  readonly controlPlaneSubnets: "intra" | "private";
  readonly nat: "per-zone" | "single" | "none";
  readonly tiers: Tier[];
  readonly subnets: SubnetSpec[];
  /** The pod subnets' ranges, by slot. */
  readonly podCidrs: string[];
}

export function resolveVpc(given: VpcOptions): VpcSpec {
  const { cidr = "10.0.0.0/16", podCidr, controlPlaneZoneCount = 2, controlPlaneSubnets = "intra" } = given;
  const zoneCount = Math.max(1, Math.min(given.zones?.length ?? given.zoneCount ?? 3, ZONE_SLOTS));
  const tiers = (["private", "public"] as Tier[]).filter((tier) => given.subnetCidrs?.[`${tier}Cidrs`]?.length !== 0);
  const { nat = tiers.length === 2 ? "per-zone" : "none" } = given;
  if (controlPlaneSubnets === "intra") tiers.push("intra");
  const rangesOf = (tier: Tier): string[] | undefined => given.subnetCidrs?.[`${tier}Cidrs`];
  // Only the control plane's zones need an intra subnet.
  const intraCount = Math.max(controlPlaneZoneCount, rangesOf("intra")?.length ?? zoneCount);
  const subnets = layOutSubnets(toBlock(cidr), tiers, zoneCount, rangesOf).filter(
    ({ tier, slot }) => tier !== "intra" || slot < intraCount,
  );
  const secondaryCidrs = [
    ...(given.secondaryCidrs ?? []),
    ...(podCidr && !given.secondaryCidrs?.includes(podCidr) ? [podCidr] : []),
  ];
  const podCidrs = podCidr
    ? Array.from({ length: zoneCount }, (_, slot) => toCidr(usualBlock(toBlock(podCidr), "private", slot)))
    : [];
  return {
    ...given,
    given,
    cidr,
    secondaryCidrs,
    zoneCount,
    controlPlaneZoneCount,
    controlPlaneSubnets,
    nat,
    tiers,
    subnets,
    podCidrs,
  };
}

function usualBlock(range: Block, tier: Tier, slot: number): Block {
  const prefix = range.prefix + LAYOUT[tier].bits;
  return { prefix, start: range.start + Math.floor((LAYOUT[tier].first + slot) * sizeOf(prefix)) };
}

function layOutSubnets(
  vpc: Block,
  tiers: Tier[],
  zoneCount: number,
  rangesOf: (tier: Tier) => string[] | undefined,
): SubnetSpec[] {
  const taken = tiers.flatMap((tier) => rangesOf(tier) ?? []).map(toBlock);
  const isFree = (block: Block): boolean => !taken.some((other) => overlaps(block, other));
  const take = (block: Block | undefined): string | undefined => {
    if (block) taken.push(block);
    return block && toCidr(block);
  };
  const slots = Array.from({ length: ZONE_SLOTS }, (_, slot) => tiers.map((tier) => ({ tier, slot }))).flat();
  // All six slots take their usual places first, so that a subnet which must move keeps clear of a later zone's.
  // A VPC too small for the usual layout is filled from its start, zone by zone.
  const fitsLayout = vpc.prefix + LAYOUT.intra.bits <= SMALLEST_SUBNET;
  const placed = slots.map(({ tier, slot }) => {
    const ranges = rangesOf(tier);
    if (ranges) return { tier, slot, cidr: ranges[slot] };
    const usual = usualBlock(vpc, tier, slot);
    return { tier, slot, cidr: fitsLayout && isFree(usual) ? take(usual) : undefined };
  });
  return placed
    .filter(({ slot }) => slot < zoneCount)
    .map((subnet) => {
      if (subnet.cidr || rangesOf(subnet.tier)) return subnet;
      return { ...subnet, cidr: take(firstFree(vpc, vpc.prefix + LAYOUT[subnet.tier].bits, isFree)) };
    });
}

/** The first free block of the wanted size or, failing that, of the largest size that has one. */
function firstFree(vpc: Block, wanted: number, isFree: (block: Block) => boolean): Block | undefined {
  const largest = Math.max(vpc.prefix, Math.min(wanted, SMALLEST_SUBNET));
  for (let prefix = largest; prefix <= Math.min(SMALLEST_SUBNET, vpc.prefix + 12); prefix++) {
    for (let start = vpc.start; start < vpc.start + sizeOf(vpc.prefix); start += sizeOf(prefix)) {
      if (isFree({ start, prefix })) return { start, prefix };
    }
  }
  return undefined;
}

/** The ranges of a tier's subnets. An existing network has no plan, and so none. */
export function rangesIn(spec: VpcSpec | undefined, tier: Tier | undefined): string[] {
  return spec?.subnets.flatMap((subnet) => (subnet.tier === tier && subnet.cidr) || []) ?? [];
}
