// Source: the release tags of kubernetes/autoscaler. As of 2026-12-25.

export const AUTOSCALER_REPOSITORY = "registry.k8s.io/autoscaling/cluster-autoscaler";

/** The latest Cluster Autoscaler patch release for each Kubernetes version. Any other version uses patch 0. */
export const AUTOSCALER_PATCHES: Record<string, number> = { "1.32": 7, "1.33": 6, "1.34": 5, "1.35": 2, "1.36": 1 };
