// Source: Kubernetes' documentation, "Object Names and IDs" and "Namespaces". As of 2026-12-25.

export const BUILT_IN_NAMESPACES = ["default", "kube-system", "kube-public", "kube-node-lease"];

export function isNamespaceName(name: string): boolean {
  return /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name);
}

export function isObjectName(name: string): boolean {
  return name.length <= 253 && name.split(".").every((part) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(part));
}

/** Whether objects of a well-known kind have no namespace. */
export function isClusterScoped(kind: string): boolean {
  return /^(Cluster.*|.*Class|.*WebhookConfiguration|CustomResourceDefinition|Namespace|NodePool|PersistentVolume)$/.test(
    kind,
  );
}
