// Sources: Amazon VPC User Guide, "VPC CIDR blocks"; the EKS API model; RFC 1918 and RFC 5737. As of 2026-12-25.

export const PRIVATE_RANGES = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"];
export const DOCUMENTATION_RANGES = ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"];

/** A VPC's CIDR block cannot be within any of these. */
export const NON_VPC_RANGES = ["0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4"];

/**
 * A VPC whose primary CIDR block is within `primary` cannot add a secondary CIDR block within `added`. This is in
 * addition to the rule that a VPC cannot mix different RFC 1918 blocks.
 */
export const RESTRICTED_ASSOCIATIONS = [
  { primary: "10.0.0.0/15", added: "10.0.0.0/16" },
  { primary: "172.16.0.0/12", added: "172.31.0.0/16" },
  ...PRIVATE_RANGES.map((primary) => ({ primary, added: "198.19.0.0/16" })),
];
