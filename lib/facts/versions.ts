// Source: Amazon EKS User Guide, "Understand the Kubernetes version lifecycle on EKS". As of 2026-12-25.

/** The date on which these tables were last compared with AWS's documentation. Rules use it instead of today's date. */
export const TABLES_AS_OF = "2026-12-25";

/** The oldest Kubernetes minor version for which EKS creates clusters. */
export const OLDEST_MINOR = 30;
export const OLDEST_SUPPORTED_MINOR = 32;
export const OLDEST_STANDARD_MINOR = 35;
export const NEWEST_MINOR = 37;

export const LAST_AL2_MINOR = 32;

/** How many Kubernetes minor versions a node may be behind the control plane. */
export const MAX_NODE_SKEW = 3;

/** Returns 36 for "1.36". Any other text, including a token, gives NaN, so that every comparison is false. */
export function minorOf(version: string): number {
  return Number(/^1\.(\d+)$/.exec(version)?.[1]);
}
