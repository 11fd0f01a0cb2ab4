// Sources: each chart's values.yaml, and Karpenter's compatibility page. As of 2026-08-21.

export interface ControllerChart {
  readonly name: string;
  readonly repository: string;
  /** The version that the library's values were last installed with. */
  readonly testedVersion: string;
  /** The oldest version whose values and APIs the library uses. */
  readonly oldestVersion: string;
  /** The values that name its container image, any of which points it at a mirror. */
  readonly imageValues: string[];
}

export const CHARTS = {
  karpenter: {
    name: "karpenter",
    repository: "oci://public.ecr.aws/karpenter",
    testedVersion: "1.14.1",
    oldestVersion: "1.0.0",
    imageValues: ["controller.image.repository"],
  },
  loadBalancerController: {
    name: "aws-load-balancer-controller",
    repository: "https://aws.github.io/eks-charts",
    testedVersion: "3.5.0",
    oldestVersion: "1.7.0",
    imageValues: ["image.repository"],
  },
  externalSecrets: {
    name: "external-secrets",
    repository: "https://charts.external-secrets.io",
    testedVersion: "2.9.0",
    oldestVersion: "0.16.0",
    imageValues: ["global.repository", "image.repository"],
  },
} satisfies Record<string, ControllerChart>;

/** The oldest release of Karpenter that supports each Kubernetes version. */
export const OLDEST_KARPENTER: Record<string, string> = {
  "1.30": "1.0.0",
  "1.31": "1.0.5",
  "1.32": "1.2.0",
  "1.33": "1.5.0",
  "1.34": "1.6.0",
  "1.35": "1.9.0",
  "1.36": "1.13.0",
};

/** The annotation with which Helm leaves an object in the cluster when its release is uninstalled. */
export const KEEP_ON_UNINSTALL = { "helm.sh/resource-policy": "keep" };

/** Whether a version such as "v1.2.3" is before another. False for text that is no version. */
export function isOlder(version: string, other: string): boolean {
  const numbers = /^v?(\d+\.\d+\.\d+)/.exec(version)?.[1];
  return numbers !== undefined && numbers.localeCompare(other, "en", { numeric: true }) < 0;
}
