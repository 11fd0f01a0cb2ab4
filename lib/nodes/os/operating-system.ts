import { Accelerator, Architecture } from "../../facts/instances";
import { NodeGroupOptions, Taint } from "../options";
import { Join, UserDataTemplate } from "./template";

/** One of the images that AWS publishes. */
export interface Image {
  readonly amiType: string;
  readonly architecture: Architecture;
  /** What it has drivers for. */
  readonly accelerators: Accelerator[];
  readonly fips?: boolean;
  /** The SSM parameter that holds its id: of the given release, or of the newest. */
  parameter(version: string, release?: string): string;
}

/** What user data has to say. */
export interface NodeSetup {
  readonly options: NodeGroupOptions;
  /** Absent where EKS adds its own part, which then also carries the labels and taints. */
  readonly join?: Join;
  readonly labels: Record<string, string>;
  readonly taints: Taint[];
  readonly maxPods?: number;
  readonly template?: UserDataTemplate;
}

export interface OperatingSystem {
  /** The value of the node label `kubernetes.io/os`. */
  readonly platform: "linux" | "windows";
  /** Whether EC2 launches its instances with an ED25519 key pair. Every operating system supports RSA. */
  readonly supportsEd25519Keys: boolean;
  /** The first that fits is the default. */
  readonly images: Image[];
  /** What every AMI type of this system looks like, the ones that AWS has yet to publish too. */
  readonly amiTypePattern: RegExp;
  /** A regular expression for the names of AWS's images of this system. */
  readonly imageName: string;
  /** The device that `disk` means. */
  readonly device: string;
  /** A volume cannot be smaller than its image. */
  readonly smallestDiskGib: number;
  /** Another volume of the image, which stays unencrypted unless it is mapped too. */
  readonly systemDevice?: string;
  /** Whether such a template is all of the user data, so that an option only arrives through its placeholder. */
  takesTemplateWhole(source: string): boolean;
  /** The user data, with tokens in it. Empty when there is nothing to say. */
  userData(setup: NodeSetup): string;
  /** The path of the option that configures an HTTP proxy on the nodes, if any does. A mere mention does not count. */
  configuresProxy(options: NodeGroupOptions): string | undefined;
}

export function amiArchitecture(architecture: Architecture): string {
  return architecture === "arm64" ? "ARM_64" : architecture;
}

/** The kubelet's flags for the labels and taints, in an order that does not depend on the user's. */
export function registrationFlags({ labels, taints }: NodeSetup): string[] {
  const lists = {
    "--node-labels": Object.entries(labels).map(([key, value]) => `${key}=${value}`),
    "--register-with-taints": taints.map(({ key, value = "", effect }) => `${key}=${value}:${effect}`),
  };
  return Object.entries(lists).flatMap(([flag, items]) =>
    items.length > 0 ? `${flag}=${items.sort().join(",")}` : [],
  );
}

/** Every flag that a bootstrap script passes on to the kubelet. */
export function kubeletArgs(setup: NodeSetup, more: string[] = []): string {
  const maxPods = setup.maxPods === undefined ? [] : [`--max-pods=${setup.maxPods}`];
  return [...registrationFlags(setup), ...maxPods, ...more].join(" ");
}
