// Source: responses of the EKS DescribeAddonVersions API, as recorded at
// https://github.com/plumdog/eks-addon-configuration. As of 2026-08-22.
import { minorOf, OLDEST_MINOR } from "./versions";

export const CATALOG_AS_OF = "2026-08-22";

/**
 * The oldest release of each add-on that EKS offers, for each Kubernetes minor version from `OLDEST_MINOR` on. Patch
 * versions are omitted, because EKS may add more of them later.
 */
const OLDEST_RELEASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "vpc-cni": "1.16 1.16 1.17 1.17 1.18 1.19 1.19",
    "kube-proxy": "1.27 1.28 1.29 1.30 1.31 1.32 1.33",
    "eks-pod-identity-agent": "1.0 1.0 1.0 1.0 1.0 1.3 1.3",
    coredns: "1.10 1.10 1.11 1.11 1.11 1.12 1.13",
    "aws-ebs-csi-driver": "1.26 1.29 1.29 1.29 1.29 1.38 1.42",
    "aws-efs-csi-driver": "1.5 1.5 1.5 1.5 2.1 2.2 3.0",
    "aws-fsx-csi-driver": "1.3 1.3 1.3 1.3 1.3 1.3 1.8",
    "aws-mountpoint-s3-csi-driver": "1.3 1.6 1.8 1.10 1.11 1.15 1.15",
    "amazon-cloudwatch-observability": "1.7 2.0 3.0 3.7 4.3 4.8 5.3",
    "external-dns": "0.15 0.15 0.15 0.16 0.18 0.18 0.18",
    "aws-network-flow-monitoring-agent": "1.0 1.0 1.0 1.0 1.0 1.1 1.1",
    "metrics-server": "0.7 0.7 0.7 0.7 0.7 0.7 0.7",
    "snapshot-controller": "6.2 6.2 6.2 6.2 6.2 6.2 8.3",
    "cert-manager": "1.17 1.17 1.17 1.17 1.17 1.17 1.18",
    "kube-state-metrics": "2.14 2.14 2.14 2.15 2.15 2.15 2.15",
    adot: "0.102 0.109 0.117 0.131 0.141 0.141 0.141",
    "eks-node-monitoring-agent": "1.0 1.0 1.0 1.0 1.4 1.4 1.4",
    "aws-guardduty-agent": "1.6 1.6 1.8 1.10 1.10 1.12 1.12",
    "prometheus-node-exporter": "1.8 1.8 1.8 1.9 1.9 1.9 1.9",
    "fluent-bit": "4.0 4.0 4.0 4.0 4.0 4.0 4.0",
  }),
);

/**
 * The oldest release that EKS offers, if the pinned version is older than that. A Kubernetes version beyond the table
 * uses the last entry, because newer Kubernetes versions never support older add-on releases.
 */
export function releaseAfter(addon: string, pinned: string, kubernetes: string): string | undefined {
  const releases = OLDEST_RELEASES.get(addon)?.split(" ") ?? [];
  const oldest = releases[Math.min(minorOf(kubernetes) - OLDEST_MINOR, releases.length - 1)];
  const release = /^v(\d+\.\d+)\./.exec(pinned)?.[1];
  return oldest && release && release.localeCompare(oldest, "en", { numeric: true }) < 0 ? `v${oldest}` : undefined;
}
