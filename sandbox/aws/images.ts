import { createHash } from "node:crypto";
import { minor, VERSIONS } from "../eks/versions";

export type Os = "al2" | "al2023" | "bottlerocket" | "windows";

export interface AmiType {
  name: string;
  os: Os;
  architecture: "x86_64" | "arm64";
  /** The public SSM parameter of its latest AMI, with `{V}` in place of the Kubernetes version. */
  path: string;
  /** The first and last Kubernetes minor versions for which this AMI type is published. */
  first?: number;
  last?: number;
}

export interface Image {
  id: string;
  type: AmiType;
  version: string;
  release: string;
  path: string;
}

const EKS = "/aws/service/eks/optimized-ami/{V}";
const ARCHITECTURES = [
  ["x86_64", "x86_64"],
  ["ARM_64", "arm64"],
] as const;

function al2(name: string, architecture: AmiType["architecture"], suffix: string): AmiType {
  return { name, os: "al2", architecture, path: `${EKS}/amazon-linux-2${suffix}/recommended`, last: 32 };
}

export const AMI_TYPES: AmiType[] = [
  al2("AL2_x86_64", "x86_64", ""),
  al2("AL2_x86_64_GPU", "x86_64", "-gpu"),
  al2("AL2_ARM_64", "arm64", "-arm64"),
  ...ARCHITECTURES.flatMap(([label, architecture]): AmiType[] => [
    ...["standard", "nvidia", ...(architecture === "x86_64" ? ["neuron"] : [])].map((variant): AmiType => ({
      name: `AL2023_${label}_${variant.toUpperCase()}`,
      os: "al2023",
      architecture,
      path: `${EKS}/amazon-linux-2023/${architecture}/${variant}/recommended`,
    })),
    ...["", "-nvidia", "-fips", "-nvidia-fips"].map((variant): AmiType => ({
      name: `BOTTLEROCKET_${label}${variant.toUpperCase().replaceAll("-", "_")}`,
      os: "bottlerocket",
      architecture,
      path: `/aws/service/bottlerocket/aws-k8s-{V}${variant}/${architecture}/latest`,
    })),
  ]),
  ...[2019, 2022, 2025].flatMap((year) =>
    ["Core", "Full"].map((edition): AmiType => ({
      name: `WINDOWS_${edition.toUpperCase()}_${year}_x86_64`,
      os: "windows",
      architecture: "x86_64",
      path: `/aws/service/ami-windows-latest/Windows_Server-${year}-English-${edition}-EKS_Optimized-{V}`,
      first: year === 2025 ? 35 : undefined,
    })),
  ),
];

/** The format of each operating system's AMI release versions, and a fictitious latest release. */
const RELEASES: Record<Os, { form: string; newest: string }> = {
  al2: { form: "{V}\\.\\d+-\\d{8}", newest: "{V}.9-20251126" },
  al2023: { form: "{V}\\.\\d+-\\d{8}", newest: "{V}.3-20261201" },
  bottlerocket: { form: "\\d+\\.\\d+\\.\\d+-[0-9a-f]{8}", newest: "1.60.0-0a1b2c3d" },
  windows: { form: "{V}-\\d{4}\\.\\d\\d\\.\\d\\d", newest: "{V}-2026.12.01" },
};

export const IMAGES: Image[] = AMI_TYPES.flatMap((type) =>
  VERSIONS.filter((version) => minor(version) >= (type.first ?? 0) && minor(version) <= (type.last ?? Infinity)).map(
    (version) => ({
      id: `ami-${createHash("sha256").update(`${type.name} ${version}`).digest("hex").slice(0, 17)}`,
      type,
      version,
      release: RELEASES[type.os].newest.replace("{V}", version),
      path: type.path.replace("{V}", version),
    }),
  ),
);

export function findImage(amiType: string, version: string): Image | undefined {
  return IMAGES.find((image) => image.type.name === amiType && image.version === version);
}

export function isReleaseOf({ type, version }: Image, release: string): boolean {
  return new RegExp(`^${RELEASES[type.os].form.replace("{V}", version)}$`).test(release);
}

/** The ID of the sandbox's AMI for an AMI type and a Kubernetes version. It is the same in every region. */
export function imageId(amiType: string, version: string): string {
  const image = findImage(amiType, version);
  if (!image) throw new Error(`There is no ${amiType} image for Kubernetes ${version}.`);
  return image.id;
}
