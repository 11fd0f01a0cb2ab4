import { ClusterBase } from "../cluster-base/cluster-base";
import { Settings, valueAt } from "../core/merge";
import { addressLimitsOf } from "../facts/addresses";
import { isLarge, isXen } from "../facts/instances";
import { NodeGroupSpec } from "./spec";

/** A /28. */
export const ADDRESSES_IN_PREFIX = 16;

export interface PodAddressing {
  readonly prefixDelegation?: boolean;
  readonly customNetworking?: boolean;
}

/** How many pods an instance has addresses for. Undefined for a type that the table lacks. */
export function podCapacity(
  instanceType: string,
  { prefixDelegation, customNetworking }: PodAddressing,
): number | undefined {
  const limits = addressLimitsOf(instanceType);
  if (!limits) return undefined;
  // Custom networking puts no pod on the first interface. Each interface keeps an address, and two pods need none.
  const interfaces = limits.interfaces - (customNetworking ? 1 : 0);
  return (
    interfaces * (limits.addressesEach - 1) * (prefixDelegation && !isXen(instanceType) ? ADDRESSES_IN_PREFIX : 1) + 2
  );
}

/** The group's `maxPods`: the user's, or one that fits where the image's own would be wrong. */
export function podLimitOf({ props }: NodeGroupSpec): number | undefined {
  const { made, network } = props.cluster._settings;
  const addressing = {
    prefixDelegation: made?.podNetworking?.prefixDelegation,
    customNetworking: made && network?._podSubnets !== undefined,
  };
  if (
    props.maxPods !== undefined ||
    props.os === "windows" ||
    !(addressing.prefixDelegation || addressing.customNetworking)
  )
    return props.maxPods;
  const limits = props.instanceTypes.flatMap((type) => {
    const advised = isLarge(type) ? 250 : 110;
    const capacity = podCapacity(type, addressing) ?? (addressing.prefixDelegation ? advised : undefined);
    return capacity === undefined ? [] : Math.min(capacity, advised);
  });
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

/** Undefined where the library does not install vpc-cni. */
export function cniConfigurationOf(cluster: ClusterBase): Settings | undefined {
  return cluster._inventory.addons.find(({ name }) => name === "vpc-cni")?.configuration();
}

/** Whether vpc-cni gives the group's pods IPv4 prefixes from the nodes' own subnets. */
export function takesPrefixesBesideNodes({ props: { cluster, os, instanceTypes } }: NodeGroupSpec): boolean {
  const env = cniConfigurationOf(cluster)?.env;
  return (
    valueAt(env, "ENABLE_PREFIX_DELEGATION") === "true" &&
    !hasPodSubnets(env) &&
    cluster._settings.ipFamily === "ipv4" &&
    os !== "windows" &&
    !instanceTypes.every(isXen)
  );
}

/** How many of its subnet's addresses a node takes to run one pod. */
export function leastAddressesOf(spec: NodeGroupSpec): number {
  const { cluster } = spec.props;
  if (takesPrefixesBesideNodes(spec)) return 1 + ADDRESSES_IN_PREFIX;
  const cni = cniConfigurationOf(cluster);
  return cni && cluster._settings.ipFamily === "ipv4" && !hasPodSubnets(cni.env) ? 2 : 1;
}

function hasPodSubnets(env: unknown): boolean {
  return (valueAt(env, "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG") ?? "false") !== "false";
}
