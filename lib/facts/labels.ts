// Sources: Kubernetes' validation package and the kubelet's check of --node-labels; EKS's errors. As of 2026-12-25.

const NAME = /^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/;
const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;

const KUBELET_DOMAINS = /(^|\.)(node|kubelet)\.kubernetes\.io\//;
const KUBELET_LABELS = [
  /^kubernetes\.io\/(hostname|os|arch)$/,
  /^beta\.kubernetes\.io\/(instance-type|os|arch)$/,
  /^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/,
];

/** The label key prefixes that the EKS API rejects on a managed node group. */
export const EKS_RESERVED_PREFIXES = ["kubernetes.io/", "k8s.io/", "eks.amazonaws.com/"];

export function isLabelKey(key: string): boolean {
  const slash = key.indexOf("/");
  if (!NAME.test(key.slice(slash + 1)) || slash > 253) return false;
  const domain = slash < 0 ? [] : key.slice(0, slash).split(".");
  return domain.every((part) => DNS_LABEL.test(part));
}

export function isLabelValue(value: string): boolean {
  return value === "" || NAME.test(value);
}

/** Whether the kubelet fails to start when this label is in --node-labels. */
export function kubeletRefuses(key: string): boolean {
  const isKubernetes = /(^|\.)(kubernetes|k8s)\.io$/.test(key.slice(0, Math.max(0, key.indexOf("/"))));
  return isKubernetes && ![KUBELET_DOMAINS, ...KUBELET_LABELS].some((allowed) => allowed.test(key));
}
