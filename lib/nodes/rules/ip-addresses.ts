import { Token } from "cdktf";
import { sizeOf, toBlock } from "../../core/cidr";
import { valueAt } from "../../core/merge";
import { holds, isKnown } from "../../core/text";
import { addressLimitsOf } from "../../facts/addresses";
import { cidrsOfTier, RESERVED_ADDRESSES } from "../../network/vpc-spec";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { OptionValue } from "../os/operating-system";
import {
  ADDRESSES_IN_PREFIX,
  cniConfigurationOf,
  leastAddressesOf,
  podCapacity,
  podLimitOf,
  takesPrefixesBesideNodes,
} from "../pod-limit";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

/** The pod limit that the user has set. The operating system's own setting overrides `maxPods`. */
function userPodLimit({ props, system }: NodeGroupSpec): OptionValue<unknown> {
  const { maxPods } = system.inspect(props);
  return maxPods?.value === undefined ? { option: "maxPods", value: props.maxPods } : maxPods;
}

/** How many pods vpc-cni has IP addresses for on the instance type. Undefined where the library cannot tell. */
function cniPodCapacity({ props: { cluster }, system }: NodeGroupSpec, type: string): number | undefined {
  const cni = cniConfigurationOf(cluster);
  if (!cni || cluster._settings.ipFamily === "ipv6" || holds(cni.env, Token.isUnresolved)) return undefined;
  const isEnabled = (...path: string[]): boolean => String(valueAt(cni, ...path)).toLowerCase() === "true";
  if (system.platform === "linux")
    return podCapacity(type, {
      prefixDelegation: isEnabled("env", "ENABLE_PREFIX_DELEGATION"),
      customNetworking: isEnabled("env", "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"),
    });
  // A Windows node uses only its primary network interface.
  const limits = addressLimitsOf(type);
  return limits && !isEnabled("enableWindowsPrefixDelegation") ? limits.addressesEach - 1 : undefined;
}

export const IP_ADDRESS_RULES = defineRules<NodeGroupSubject>([
  {
    id: "subnets-too-small",
    severity: "error",
    summary:
      "Subnets that the library creates with too few IP addresses for a node group's initial nodes, counting one pod or one /28 prefix for each node.",
    awsError: "InsufficientCidrBlocks",
    *check(spec) {
      const { tier } = spec.placement;
      const cidrs = cidrsOfTier(spec.props.cluster._settings.network?._spec, tier);
      const usesPrefixes = takesPrefixesBesideNodes(spec);
      const addressesPerNode = leastAddressesOf(spec);
      // The addresses that AWS reserves in every subnet make its first and last /28 unusable as prefixes.
      const nodesIn = (size: number): number =>
        Math.max(
          0,
          Math.floor(usesPrefixes ? size / ADDRESSES_IN_PREFIX - 2 : (size - RESERVED_ADDRESSES) / addressesPerNode),
        );
      const capacity = cidrs.reduce((sum, cidr) => sum + nodesIn(sizeOf(toBlock(cidr).prefix)), 0);
      const needed = Math.max(1, isKnown(spec.sizes.initial) ? spec.sizes.initial : 1);
      if (cidrs.length === 0 || needed <= capacity) return;
      yield {
        option: "subnets",
        message: `The ${tier} subnets ${show(cidrs)} have enough IP addresses for ${capacity} nodes with ${usesPrefixes ? "a /28 prefix" : "one pod"} each, but the node group needs ${needed}, so its pods would get no IP address.`,
        fix: `Use larger subnets, or set the network's podCidr so that pods use separate subnets.${usesPrefixes ? " Disabling prefix delegation also lowers the number of addresses that each node needs." : ""}`,
      };
    },
  },
  {
    id: "pod-limit-ignores-custom-networking",
    severity: "warning",
    summary:
      "Custom networking that is enabled through vpc-cni's `env`, for a self-managed or custom AMI node group that keeps the AMI's default pod limit.",
    awsError: "failed to assign an IP address to container",
    *check(spec) {
      const { instanceTypes, userDataTemplate } = spec.props;
      // EKS calculates the limit for the node groups that it bootstraps.
      if (!setupOf(spec).join || userDataTemplate !== undefined || spec.system.platform !== "linux") return;
      if ((userPodLimit(spec).value ?? podLimitOf(spec)) !== undefined) return;
      const type = instanceTypes.find((one) => (cniPodCapacity(spec, one) ?? Infinity) < (podCapacity(one, {}) ?? 0));
      if (type === undefined) return;
      yield {
        option: "maxPods",
        message: `maxPods is not set. With custom networking, ${type} has IP addresses for ${cniPodCapacity(spec, type)} pods, but the AMI's default limit allows ${podCapacity(type, {})}, so the extra pods would be scheduled and never start.`,
        fix: "Set maxPods, or configure custom networking with the network's podCidr or podSubnetIds, so that the library calculates the limit.",
      };
    },
  },
  {
    id: "max-pods-beyond-addresses",
    severity: "warning",
    summary: "A pod limit that is higher than the number of IP addresses that vpc-cni can assign on an instance type.",
    awsError: "failed to assign an IP address to container",
    *check(spec) {
      const { option, value: limit } = userPodLimit(spec);
      if (typeof limit !== "number" || !isKnown(limit)) return;
      const type = spec.props.instanceTypes.find((one) => (cniPodCapacity(spec, one) ?? Infinity) < limit);
      if (type === undefined) return;
      yield {
        option,
        message: `${option} is ${limit}, but ${type} has IP addresses for only ${cniPodCapacity(spec, type)} pods, so the extra pods would be scheduled and never start.`,
        fix: "Lower the limit, use larger instance types, or enable prefix delegation with the cluster's podNetworking.prefixDelegation.",
      };
    },
  },
]);
