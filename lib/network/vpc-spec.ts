import { Block, overlaps, sizeOf, toBlock, toCidr } from "../core/cidr";
import { VpcOptions } from "./options";

export type Tier = "private" | "public" | "intra";

/**
 * Each Availability Zone has a fixed slot in the VPC's CIDR block, so that adding a zone changes no existing subnet.
 */
export const ZONE_SLOTS = 6;
export const SMALLEST_SUBNET = 28;

/** AWS reserves five IP addresses in every subnet. */
export const RESERVED_ADDRESSES = 5;

/** For each tier: the bits that its subnets add to the VPC's prefix length, and the index of its first CIDR block. */
const LAYOUT: Record<Tier, { bits: number; first: number }> = {
  private: { bits: 3, first: 0 },
  public: { bits: 6, first: 48 },
  intra: { bits: 8, first: 224 },
};

export interface SubnetSpec {
  readonly tier: Tier;
  readonly slot: number;
  /** Undefined if the VPC has no free CIDR block for this subnet, or if the user's list of CIDR blocks is too short. */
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
  /** The CIDR blocks of the pod subnets, by slot. */
  readonly podCidrs: string[];
}

export function resolveVpc(given: VpcOptions): VpcSpec {
  const { cidr = "10.0.0.0/16", podCidr, controlPlaneZoneCount = 2, controlPlaneSubnets = "intra" } = given;
  const zoneCount = Math.max(1, Math.min(given.zones?.length ?? given.zoneCount ?? 3, ZONE_SLOTS));
  const tiers = (["private", "public"] as Tier[]).filter((tier) => given.subnetCidrs?.[`${tier}Cidrs`]?.length !== 0);
  const { nat = tiers.length === 2 ? "per-zone" : "none" } = given;
  if (controlPlaneSubnets === "intra") tiers.push("intra");
  const cidrsOf = (tier: Tier): string[] | undefined => given.subnetCidrs?.[`${tier}Cidrs`];
  // Only the Availability Zones of the control plane need an intra subnet.
  const intraCount = Math.max(controlPlaneZoneCount, cidrsOf("intra")?.length ?? zoneCount);
  const subnets = layOutSubnets(toBlock(cidr), tiers, zoneCount, cidrsOf).filter(
    ({ tier, slot }) => tier !== "intra" || slot < intraCount,
  );
  const secondaryCidrs = [
    ...(given.secondaryCidrs ?? []),
    ...(podCidr && !given.secondaryCidrs?.includes(podCidr) ? [podCidr] : []),
  ];
  const podCidrs = podCidr
    ? Array.from({ length: zoneCount }, (_, slot) => toCidr(defaultBlock(toBlock(podCidr), "private", slot)))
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

function defaultBlock(parent: Block, tier: Tier, slot: number): Block {
  const prefix = parent.prefix + LAYOUT[tier].bits;
  return { prefix, start: parent.start + Math.floor((LAYOUT[tier].first + slot) * sizeOf(prefix)) };
}

function layOutSubnets(
  vpc: Block,
  tiers: Tier[],
  zoneCount: number,
  cidrsOf: (tier: Tier) => string[] | undefined,
): SubnetSpec[] {
  const taken = tiers.flatMap((tier) => cidrsOf(tier) ?? []).map(toBlock);
  const isFree = (block: Block): boolean => !taken.some((other) => overlaps(block, other));
  const take = (block: Block | undefined): string | undefined => {
    if (block) taken.push(block);
    return block && toCidr(block);
  };
  const slots = Array.from({ length: ZONE_SLOTS }, (_, slot) => tiers.map((tier) => ({ tier, slot }))).flat();
  // All six slots reserve their default CIDR blocks first, so that a displaced subnet never takes the block of an
  // Availability Zone that is added later.
  // A VPC that is too small for the default layout is filled from its first address, one zone at a time.
  const fitsLayout = vpc.prefix + LAYOUT.intra.bits <= SMALLEST_SUBNET;
  const placed = slots.map(({ tier, slot }) => {
    const cidrs = cidrsOf(tier);
    if (cidrs) return { tier, slot, cidr: cidrs[slot] };
    const preferred = defaultBlock(vpc, tier, slot);
    return { tier, slot, cidr: fitsLayout && isFree(preferred) ? take(preferred) : undefined };
  });
  return placed
    .filter(({ slot }) => slot < zoneCount)
    .map((subnet) => {
      if (subnet.cidr || cidrsOf(subnet.tier)) return subnet;
      return { ...subnet, cidr: take(firstFree(vpc, vpc.prefix + LAYOUT[subnet.tier].bits, isFree)) };
    });
}

/** The first free CIDR block of the requested size or, if there is none, of the largest smaller size that fits. */
function firstFree(vpc: Block, wanted: number, isFree: (block: Block) => boolean): Block | undefined {
  const largest = Math.max(vpc.prefix, Math.min(wanted, SMALLEST_SUBNET));
  for (let prefix = largest; prefix <= Math.min(SMALLEST_SUBNET, vpc.prefix + 12); prefix++) {
    for (let start = vpc.start; start < vpc.start + sizeOf(vpc.prefix); start += sizeOf(prefix)) {
      if (isFree({ start, prefix })) return { start, prefix };
    }
  }
  return undefined;
}

/** The CIDR blocks of a tier's subnets. An existing VPC has no spec, so its list is empty. */
export function cidrsOfTier(spec: VpcSpec | undefined, tier: Tier | undefined): string[] {
  return spec?.subnets.flatMap((subnet) => (subnet.tier === tier && subnet.cidr) || []) ?? [];
}
