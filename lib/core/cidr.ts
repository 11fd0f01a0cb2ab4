import { IPv4, IPv6 } from "ipaddr.js";

/** An IPv4 CIDR block, as its first address and its prefix length. */
export interface Block {
  readonly start: number;
  readonly prefix: number;
}

export function isIpv4Cidr(value: string): boolean {
  return IPv4.isValidCIDRFourPartDecimal(value) && !/\/0\d/.test(value);
}

export function isIpv6Cidr(value: string): boolean {
  return value.includes(":") && IPv6.isValidCIDR(value);
}

/** The CIDR block with its host bits cleared, which is the only form that AWS accepts. */
export function networkOf(cidr: string): string {
  const family = isIpv4Cidr(cidr) ? IPv4 : IPv6;
  return `${family.networkAddressFromCIDR(cidr).toString()}/${family.parseCIDR(cidr)[1]}`;
}

export function toBlock(cidr: string): Block {
  const [address, prefix] = IPv4.parseCIDR(cidr);
  return { start: Buffer.from(address.octets).readUInt32BE(), prefix };
}

export function toCidr({ start, prefix }: Block): string {
  const octets = Buffer.alloc(4);
  octets.writeUInt32BE(start);
  return `${octets.join(".")}/${prefix}`;
}

export function sizeOf(prefix: number): number {
  return 2 ** (32 - prefix);
}

export function overlaps(a: Block, b: Block): boolean {
  return a.start < b.start + sizeOf(b.prefix) && b.start < a.start + sizeOf(a.prefix);
}

export function contains(outer: Block, inner: Block): boolean {
  return outer.prefix <= inner.prefix && overlaps(outer, inner);
}
