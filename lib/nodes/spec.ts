import { Token } from "cdktf";
import { shorten } from "../core/names";
import { expr, isKnown } from "../core/text";
import { acceleratorOf, architectureOf } from "../facts/instances";
import { DiskOptions, NodeGroupOptions, SelfManagedNodeGroupProps, Taint } from "./options";
import { SYSTEMS } from "./os";
import { Image, OperatingSystem } from "./os/operating-system";

export interface Disk extends DiskOptions {
  readonly sizeGib: number;
  readonly type: NonNullable<DiskOptions["type"]>;
}

export interface Sizes {
  readonly min: number;
  readonly max: number;
  readonly initial: number;
  readonly desired?: number;
}

/** A node group's options with their defaults, and what follows from them. */
export interface NodeGroupSpec {
  /** Of either kind: a managed group has a subset of these. */
  readonly props: SelfManagedNodeGroupProps;
  readonly name: string;
  readonly managed: boolean;
  readonly system: OperatingSystem;
  readonly version: string;
  /** Undefined for an `amiType` that the tables lack. */
  readonly image?: Image;
  readonly sizes: Sizes;
  readonly disk: Disk;
  readonly labels: Record<string, string>;
  readonly taints: Taint[];
}

export function resolveNodeGroup(id: string, props: SelfManagedNodeGroupProps, managed: boolean): NodeGroupSpec {
  const { name = id, version = props.cluster.version, taints = [] } = props;
  // EKS's own label carries the generated suffix, so it changes whenever the group is replaced.
  const labels = { nodegroup: shorten(name, 63).replace(/[_-]+$/, ""), ...props.labels };
  return {
    props,
    name,
    managed,
    system: SYSTEMS[props.os],
    version,
    image: chooseImage(props),
    sizes: resolveSizes(props),
    disk: resolveDisk(props.disk),
    labels,
    taints,
  };
}

export function chooseImage({ os, amiType, instanceTypes, fips = false }: NodeGroupOptions): Image | undefined {
  const { images } = SYSTEMS[os];
  if (amiType !== undefined) return images.find((image) => image.amiType === amiType);
  const architecture = architectureOf(instanceTypes[0] ?? "");
  const accelerator = instanceTypes.map(acceleratorOf).find((one) => one !== "none") ?? "none";
  const variant = fips && images.some((image) => image.fips);
  const fitting = images.filter((image) => image.architecture === architecture && Boolean(image.fips) === variant);
  return fitting.find((image) => image.accelerators.includes(accelerator)) ?? fitting[0];
}

function resolveSizes({ minSize: min = 1, maxSize, initialSize = min, desiredSize: desired }: NodeGroupOptions): Sizes {
  const initial = desired ?? initialSize;
  const largest = (): number =>
    [min, initial].every(isKnown) ? Math.max(3, min, initial) : Token.asNumber(expr`max(3, ${min}, ${initial})`);
  return { min, max: maxSize ?? largest(), initial, desired };
}

// As in Terraform's provider, 0 stands for the type's own IOPS or throughput.
function resolveDisk({ sizeGib = 50, type = "gp3", iops, throughput, ...keys }: DiskOptions = {}): Disk {
  return { ...keys, sizeGib, type, iops: iops || undefined, throughput: throughput || undefined };
}
