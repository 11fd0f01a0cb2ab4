import { ClusterBase } from "../cluster-base/cluster-base";
import { Settings, valueAt } from "../core/merge";
import { addressLimitsOf } from "../facts/addresses";
import { isLarge, isXen } from "../facts/instances";
import { NodeGroupSpec } from "./spec";

/** Prefix delegation assigns /28 prefixes. */
export const ADDRESSES_IN_PREFIX = 16;

export interface PodAddressing {
  readonly prefixDelegation?: boolean;
  readonly customNetworking?: boolean;
}

/** How many pods an instance has IP addresses for. Undefined for an instance type that the library does not know. */
export function podCapacity(
  instanceType: string,
  { prefixDelegation, customNetworking }: PodAddressing,
): number | undefined {
  const limits = addressLimitsOf(instanceType);
  if (!limits) return undefined;
  // Custom networking assigns no pod to the primary network interface. Each interface keeps its primary IP address,
  // and two pods, aws-node and kube-proxy, use the host network.
  const interfaces = limits.interfaces - (customNetworking ? 1 : 0);
  return (
    interfaces * (limits.addressesEach - 1) * (prefixDelegation && !isXen(instanceType) ? ADDRESSES_IN_PREFIX : 1) + 2
  );
}

/**
 * The user's `maxPods`, or a calculated one where prefix delegation or custom networking makes the AMI's default wrong.
 */
export function podLimitOf({ props, system }: NodeGroupSpec): number | undefined {
  const { created, network } = props.cluster._settings;
  const addressing = {
    prefixDelegation: created?.podNetworking?.prefixDelegation,
    customNetworking: created && network?._podSubnets !== undefined,
  };
  if (
    props.maxPods !== undefined ||
    system.platform === "windows" ||
    !(addressing.prefixDelegation || addressing.customNetworking)
  )
    return props.maxPods;
  const limits = props.instanceTypes.flatMap((type) => {
    const recommended = isLarge(type) ? 250 : 110;
    const capacity = podCapacity(type, addressing) ?? (addressing.prefixDelegation ? recommended : undefined);
    return capacity === undefined ? [] : Math.min(capacity, recommended);
  });
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

/** The configuration of the vpc-cni add-on. Undefined where the library does not install it. */
export function cniConfigurationOf(cluster: ClusterBase): Settings | undefined {
  return cluster._inventory.addons.find(({ name }) => name === "vpc-cni")?.configuration();
}

/** Whether vpc-cni assigns IPv4 prefixes for the node group's pods from the same subnets as the nodes. */
export function takesPrefixesBesideNodes({ props: { cluster, instanceTypes }, system }: NodeGroupSpec): boolean {
  const env = cniConfigurationOf(cluster)?.env;
  return (
    valueAt(env, "ENABLE_PREFIX_DELEGATION") === "true" &&
    !usesCustomNetworking(env) &&
    cluster._settings.ipFamily === "ipv4" &&
    system.platform !== "windows" &&
    !instanceTypes.every(isXen)
  );
}

/** How many IP addresses a node needs from its subnet in order to run one pod. */
export function leastAddressesOf(spec: NodeGroupSpec): number {
  const { cluster } = spec.props;
  if (takesPrefixesBesideNodes(spec)) return 1 + ADDRESSES_IN_PREFIX;
  const cni = cniConfigurationOf(cluster);
  return cni && cluster._settings.ipFamily === "ipv4" && !usesCustomNetworking(cni.env) ? 2 : 1;
}

function usesCustomNetworking(env: unknown): boolean {
  return (valueAt(env, "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG") ?? "false") !== "false";
}
