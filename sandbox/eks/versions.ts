export const DEFAULT_VERSION = "1.37";
export const VERSIONS = ["1.30", "1.31", "1.32", "1.33", "1.34", "1.35", "1.36", DEFAULT_VERSION];
/** This is fixed so that no result depends on the date. Earlier versions are in extended support. */
export const OLDEST_STANDARD_VERSION = "1.35";

const MAX_SKEW = 3;

export const minor = (version: string): number => Number(version.split(".")[1]);

export function isWithinSkew(controlPlane: string, node: string): boolean {
  const behind = minor(controlPlane) - minor(node);
  return behind >= 0 && behind <= MAX_SKEW;
}

export function describeClusterVersions(): object {
  return {
    clusterVersions: [...VERSIONS].reverse().map((clusterVersion) => ({
      clusterVersion,
      clusterType: "eks",
      defaultVersion: clusterVersion === DEFAULT_VERSION,
      versionStatus: minor(clusterVersion) < minor(OLDEST_STANDARD_VERSION) ? "EXTENDED_SUPPORT" : "STANDARD_SUPPORT",
    })),
  };
}
