import { Token } from "cdktf";
import { sizeOf, toBlock } from "../../core/cidr";
import { valueAt } from "../../core/merge";
import { holds, isKnown, knownItems } from "../../core/text";
import { addressLimitsOf } from "../../facts/addresses";
import { lacksEfa, networkCardsOf } from "../../facts/efa";
import { Placement } from "../../network/network-base";
import { rangesIn, RESERVED_ADDRESSES } from "../../network/vpc-spec";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { bottlerocketDocument } from "../os/bottlerocket";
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

const ONE_ZONE = "Set zones to one zone, or give one subnet in subnetIds.";

/** Whether the group is sure to lie in several zones. */
function spansZones({ cluster }: NodeGroupSpec["props"], { zones, subnetIds }: Placement): boolean {
  if (zones) return isKnown(zones) && new Set(zones).size > 1;
  // A control plane's subnets lie in two zones or more.
  const spread = cluster._settings.made && cluster._settings.network?.controlPlaneSubnetIds;
  return isKnown(spread) && spread.length > 1 && spread.every((id) => subnetIds.includes(id));
}

/** Whether nothing ties the EFA group to one zone. */
function isUnplaced({ efa, capacity }: NodeGroupSpec["props"]): boolean {
  return efa?.createPlacementGroup === false && efa.placementGroupName === undefined && capacity !== "capacity-block";
}

/** The pod limit that the user gave, in whichever place wins. */
function statedPodLimit(spec: NodeGroupSpec): [option: string, limit: unknown] {
  const { os, maxPods, al2023 } = spec.props;
  const inSettings =
    os === "bottlerocket"
      ? valueAt(bottlerocketDocument({ ...setupOf(spec), maxPods: undefined }), "settings", "kubernetes", "max-pods")
      : valueAt(al2023?.nodeConfig, "kubelet", "config", "maxPods");
  if (inSettings === undefined) return ["maxPods", maxPods];
  return [
    os === "bottlerocket" ? "bottlerocket.settings.kubernetes.max-pods" : "al2023.nodeConfig.kubelet.config.maxPods",
    inSettings,
  ];
}

/** How many pods vpc-cni has addresses for. Undefined where the library cannot tell. */
function capacityOf({ props: { cluster, os } }: NodeGroupSpec, type: string): number | undefined {
  const cni = cniConfigurationOf(cluster);
  if (!cni || cluster._settings.ipFamily === "ipv6" || holds(cni.env, Token.isUnresolved)) return undefined;
  const isOn = (...path: string[]): boolean => String(valueAt(cni, ...path)).toLowerCase() === "true";
  if (os !== "windows")
    return podCapacity(type, {
      prefixDelegation: isOn("env", "ENABLE_PREFIX_DELEGATION"),
      customNetworking: isOn("env", "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"),
    });
  // Windows uses one interface.
  const limits = addressLimitsOf(type);
  return limits && !isOn("enableWindowsPrefixDelegation") ? limits.addressesEach - 1 : undefined;
}

export const NETWORKING_RULES = defineRules<NodeGroupSubject>([
  {
    id: "subnets-too-small",
    severity: "error",
    summary: "Subnets of the library's that cannot hold a group's first nodes with a pod, or a /28 prefix, for each.",
    awsError: "InsufficientCidrBlocks",
    *check(spec) {
      const { tier } = spec.placement;
      const ranges = rangesIn(spec.props.cluster._settings.network?._spec, tier);
      const inPrefixes = takesPrefixesBesideNodes(spec);
      const each = leastAddressesOf(spec);
      // The reserved addresses spoil the first and the last /28.
      const nodesIn = (size: number): number =>
        Math.max(0, Math.floor(inPrefixes ? size / ADDRESSES_IN_PREFIX - 2 : (size - RESERVED_ADDRESSES) / each));
      const room = ranges.reduce((sum, range) => sum + nodesIn(sizeOf(toBlock(range).prefix)), 0);
      const wanted = Math.max(1, isKnown(spec.sizes.initial) ? spec.sizes.initial : 1);
      if (ranges.length === 0 || wanted <= room) return;
      yield {
        option: "subnets",
        message: `The ${tier} subnets ${show(ranges)} hold ${room} nodes with ${inPrefixes ? "a /28 prefix" : "a pod"} each, and the group needs ${wanted}; its pods would get no address.`,
        fix: `Use larger subnets or a podCidr${inPrefixes ? ", or turn prefix delegation off" : ""}.`,
      };
    },
  },
  {
    id: "efa-across-zones",
    severity: "error",
    summary: "An EFA group in several zones. Its placement group lies in one.",
    *check({ props, placement }) {
      if (!props.efa || isUnplaced(props) || !spansZones(props, placement)) return;
      yield {
        option: "zones",
        message: "efa is set, but the group spans several zones; launches outside the first node's zone would fail.",
        fix: `${ONE_ZONE} If jobs stay within a zone, efa.createPlacementGroup can be false.`,
      };
    },
  },
  {
    id: "efa-cannot-work",
    severity: "error",
    summary: "`efa` on instance types without it, or with several network cards in public subnets.",
    *check({ props: { efa, instanceTypes }, placement }) {
      if (!efa) return;
      const without = instanceTypes.filter(lacksEfa);
      if (without.length > 0)
        yield {
          option: "instanceTypes",
          message: `efa is set, but ${show(without)} has no EFA; such nodes would not launch.`,
          fix: 'Use a type that has it, mostly the largest of a family, such as "c5n.18xlarge". Or remove efa.',
        };
      if (
        placement.tier === "public" &&
        instanceTypes.length > 0 &&
        instanceTypes.every((type) => networkCardsOf(type) > 1)
      )
        yield {
          option: "subnets",
          message:
            "efa is set in public subnets, but EC2 gives no public address to an instance with several interfaces; the nodes could not join.",
          fix: "Use the private subnets.",
        };
    },
  },
  {
    id: "efa-may-not-work",
    severity: "warning",
    summary: "`efa` on Windows, or in several subnets whose zones are unknown.",
    *check({ props, placement }) {
      if (!props.efa) return;
      if (props.os === "windows")
        yield {
          option: "efa",
          message:
            'efa is set, but os is "windows", which the EFA device plugin does not run on; pods could not use the adapters.',
          fix: "Use Linux, or remove efa.",
        };
      const { zones, subnetIds } = placement;
      if (!isUnplaced(props) && !zones && isKnown(subnetIds) && subnetIds.length > 1 && !spansZones(props, placement))
        yield {
          option: "subnetIds",
          message: `efa is set with ${subnetIds.length} subnets; unless they share a zone, launches fail.`,
          fix: ONE_ZONE,
        };
    },
  },
  {
    id: "windows-needs-ipv4",
    severity: "error",
    summary: "Windows nodes in an IPv6 cluster.",
    *check({ props: { os, cluster } }) {
      if (os !== "windows" || cluster._settings.ipFamily !== "ipv6") return;
      yield {
        option: "os",
        message: 'os is "windows", but the cluster\'s ipFamily is "ipv6"; its pods would get no address.',
        fix: 'Use Linux, or a cluster with ipFamily "ipv4".',
      };
    },
  },
  {
    id: "remote-access-open",
    severity: "warning",
    summary: "SSH or Remote Desktop that is open to every address.",
    *check({ props: { remoteAccess, os } }) {
      const open = knownItems(remoteAccess?.sourceCidrs).filter((cidr) => cidr.endsWith("/0"));
      if (open.length === 0) return;
      yield {
        option: "remoteAccess.sourceCidrs",
        message: `remoteAccess.sourceCidrs has ${show(open)}; anyone who can reach the nodes may try ${os === "windows" ? "Remote Desktop" : "SSH"}.`,
        fix: "Name your own ranges, or use sessionManager, which opens no port.",
      };
    },
  },
  {
    id: "pod-limit-ignores-custom-networking",
    severity: "warning",
    summary: "Custom networking turned on in vpc-cni's `env`, for a self-managed group with its image's pod limit.",
    awsError: "failed to assign an IP address to container",
    *check(spec) {
      const { instanceTypes, userDataTemplate } = spec.props;
      // EKS works the limit out for the groups whose user data it writes.
      if (
        !setupOf(spec).join ||
        userDataTemplate !== undefined ||
        (statedPodLimit(spec)[1] ?? podLimitOf(spec)) !== undefined
      )
        return;
      const type = instanceTypes.find((one) => (capacityOf(spec, one) ?? Infinity) < (podCapacity(one, {}) ?? 0));
      if (type === undefined || spec.props.os === "windows") return;
      yield {
        option: "maxPods",
        message: `Under custom networking ${type} has addresses for ${capacityOf(spec, type)} pods, and its image allows ${podCapacity(type, {})}; the others would never start.`,
        fix: "Set maxPods, or give the network a podCidr or podSubnetIds, from which the library works it out.",
      };
    },
  },
  {
    id: "max-pods-beyond-addresses",
    severity: "warning",
    summary: "A pod limit above the addresses that vpc-cni can give an instance.",
    awsError: "failed to assign an IP address to container",
    *check(spec) {
      const [option, limit] = statedPodLimit(spec);
      if (typeof limit !== "number" || !isKnown(limit)) return;
      const type = spec.props.instanceTypes.find((one) => (capacityOf(spec, one) ?? Infinity) < limit);
      if (type === undefined) return;
      yield {
        option,
        message: `${option} is ${limit}, but ${type} has addresses for ${capacityOf(spec, type)} pods; the others would be scheduled and never start.`,
        fix: "Lower it, use larger types, or turn on prefix delegation (podNetworking.prefixDelegation).",
      };
    },
  },
]);
