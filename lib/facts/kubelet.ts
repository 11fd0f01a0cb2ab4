// Sources: Kubernetes' release notes and defaults; the usage text of bootstrap.sh in awslabs/amazon-eks-ami. As of 2026-12-25.

/** Removed kubelet flags that older guides still use, each with the first Kubernetes minor version that rejects it. */
export const REMOVED_KUBELET_FLAGS: ReadonlyMap<string, number> = new Map([
  ["--cadvisor-port", 12],
  ["--allow-privileged", 15],
  ["--network-plugin", 24],
  ["--cni-bin-dir", 24],
  ["--cni-conf-dir", 24],
  ["--container-runtime", 27],
  ["--pod-infra-container-image", 35],
]);

/** Arguments of the Amazon Linux 2 bootstrap script, which are not kubelet flags. */
export const BOOTSTRAP_SCRIPT_FLAGS = [
  "--apiserver-endpoint",
  "--b64-cluster-ca",
  "--dns-cluster-ip",
  "--enable-docker-bridge",
  "--kubelet-extra-args",
  "--local-disks",
  "--use-max-pods",
];

/** The kubelet's default disk usage thresholds, in percent, for the garbage collection of container images. */
export const IMAGE_GC_DEFAULTS = { low: 80, high: 85 };
