import type { Context } from "./types";
import { minor, VERSIONS } from "./versions";

export interface AddonKind {
  /** Whether the add-on has a Deployment, which needs a node. A DaemonSet is healthy even without nodes. */
  deployment?: boolean;
  /** The keys of the taints that its Deployment tolerates. */
  tolerates?: string[];
  namespace?: string;
  /** The labels of its pods, where they are known. */
  labels?: Record<string, string>;
  serviceAccounts?: string[];
  /** The major and minor parts of the add-on's default version, for a Kubernetes minor version. */
  line(kubernetes: number): string;
  /** The minor part of the oldest add-on version that EKS offers for any Kubernetes version in the sandbox. */
  oldestMinor?: number;
  requires?: string;
}

/**
 * Fictitious add-on versions, no lower than the real ones of 2026. The minor part is `first` on Kubernetes 1.30, and
 * rises by one with each Kubernetes minor version.
 */
const from =
  (major: number, first: number): AddonKind["line"] =>
  (kubernetes) =>
    `${major}.${first + kubernetes - 30}`;
const critical = { deployment: true, tolerates: ["CriticalAddonsOnly"] };

export const CATALOG = new Map<string, AddonKind>(
  Object.entries({
    "vpc-cni": { line: from(1, 23), oldestMinor: 16, serviceAccounts: ["aws-node"] },
    "kube-proxy": { line: from(1, 30) },
    coredns: {
      line: from(1, 11),
      oldestMinor: 10,
      ...critical,
      labels: { "k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns" },
    },
    "eks-pod-identity-agent": { line: from(1, 4) },
    "aws-ebs-csi-driver": {
      line: from(1, 64),
      oldestMinor: 26,
      ...critical,
      serviceAccounts: ["ebs-csi-controller-sa"],
    },
    "aws-efs-csi-driver": {
      line: from(3, 4),
      ...critical,
      serviceAccounts: ["efs-csi-controller-sa", "efs-csi-node-sa"],
    },
    "aws-fsx-csi-driver": { line: from(1, 10), ...critical, serviceAccounts: ["fsx-csi-controller-sa"] },
    "aws-mountpoint-s3-csi-driver": { line: from(2, 7), deployment: true, serviceAccounts: ["s3-csi-driver-sa"] },
    "amazon-cloudwatch-observability": {
      line: from(6, 5),
      deployment: true,
      namespace: "amazon-cloudwatch",
      serviceAccounts: ["cloudwatch-agent"],
    },
    "external-dns": {
      line: from(0, 21),
      deployment: true,
      namespace: "external-dns",
      serviceAccounts: ["external-dns"],
    },
    "aws-network-flow-monitoring-agent": {
      line: from(1, 1),
      namespace: "amazon-network-flow-monitor",
      serviceAccounts: ["aws-network-flow-monitor-agent-service-account"],
    },
    "metrics-server": { line: from(0, 8), ...critical },
    "snapshot-controller": { line: from(8, 6), ...critical },
    "cert-manager": { line: from(1, 19), deployment: true, namespace: "cert-manager" },
    "kube-state-metrics": { line: from(2, 19), deployment: true, namespace: "kube-state-metrics" },
    adot: {
      line: from(0, 156),
      deployment: true,
      namespace: "opentelemetry-operator-system",
      requires: "cert-manager",
    },
    "eks-node-monitoring-agent": { line: from(1, 7) },
    "aws-guardduty-agent": { line: from(1, 16) },
    "prometheus-node-exporter": { line: from(1, 12) },
    "fluent-bit": { line: from(5, 1) },
  }),
);

export function defaultVersion(kind: AddonKind, kubernetes: string): string {
  return `v${kind.line(minor(kubernetes))}.0-eksbuild.1`;
}

/**
 * An unlisted add-on version may still exist, so this checks only its format, its age and kube-proxy's version skew.
 */
export function isCompatible(name: string, version: string, kubernetes: string): boolean {
  if (!/^v\d+\.\d+\.\d+-eksbuild\.\d+$/.test(version)) return false;
  if (version.startsWith("v1.") && minor(version) < (CATALOG.get(name)?.oldestMinor ?? 0)) return false;
  const behind = minor(kubernetes) - minor(version);
  return name !== "kube-proxy" || (behind >= 0 && behind <= 3);
}

export function describeAddonVersions(_: Context, input: { addonName?: string; kubernetesVersion?: string }): object {
  const versions = VERSIONS.filter((version) => version === (input.kubernetesVersion ?? version)).reverse();
  const addons = [...CATALOG]
    .filter(([name]) => versions.length > 0 && name === (input.addonName ?? name))
    .map(([addonName, kind]) => ({
      addonName,
      addonVersions: versions.flatMap((clusterVersion) =>
        [`v${kind.line(minor(clusterVersion))}.1-eksbuild.2`, defaultVersion(kind, clusterVersion)].map(
          (addonVersion, index) => ({
            addonVersion,
            architecture: ["amd64", "arm64"],
            compatibilities: [{ clusterVersion, platformVersions: ["*"], defaultVersion: index === 1 }],
          }),
        ),
      ),
    }));
  return { addons };
}
