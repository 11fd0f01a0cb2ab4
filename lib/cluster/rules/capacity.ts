import { ComputeRecord } from "../../cluster-base/inventory";
import { sizeOf, toBlock } from "../../core/cidr";
import { isKnown } from "../../core/text";
import { rangesIn, RESERVED_ADDRESSES } from "../../network/vpc-spec";
import { podCapacity } from "../../nodes/pod-limit";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

const QUOTAS = { "managed node group": 30, "Fargate profile": 10 };

export const CAPACITY_RULES = defineRules<ClusterSubject>([
  {
    id: "duplicate-name",
    severity: "error",
    summary:
      "Two node groups of one kind, or two add-ons, with the same name; or a second `AwsAuth`, autoscaler or Karpenter.",
    awsError: "already exists",
    *check({ inventory: { compute, addons, singletons } }) {
      const named = [
        ...compute
          .filter(({ type, runsDaemonSets }) => type && runsDaemonSets)
          .map(({ owner, type, name }) => ({ owner, what: `the ${type} ${show(name)}` })),
        ...addons.map(({ owner, name }) => ({ owner, what: `the add-on ${show(name)}` })),
        ...singletons.map(({ owner, kind }) => ({ owner, what: `the cluster's ${kind}` })),
      ];
      for (const [{ owner, what }, first] of repeats(named, (item) => item.what)) {
        yield {
          at: owner,
          option: "name",
          message: `${first.owner.node.path} is ${what} already, and the two would collide.`,
          fix: "Keep one, or give a group another name.",
        };
      }
    },
  },
  {
    id: "compute-quota",
    severity: "warning",
    summary: `More than ${QUOTAS["managed node group"]} managed groups or ${QUOTAS["Fargate profile"]} Fargate profiles: EKS's default quotas.`,
    *check({ inventory }) {
      for (const [type, quota] of Object.entries(QUOTAS)) {
        const { length } = inventory.compute.filter((compute) => compute.type === type);
        const option = type === "managed node group" ? "nodeGroups" : "fargateProfiles";
        if (length > quota)
          yield {
            option,
            message: `There are ${length} ${option}, and EKS's default quota is ${quota}.`,
            fix: "Have AWS raise it, with room for a replacement beside each.",
          };
      }
    },
  },
  {
    id: "too-few-addresses",
    severity: "warning",
    summary: "Groups that, at `maxSize` and full of pods, need more addresses than their subnets have.",
    awsError: "InsufficientFreeAddressesInSubnet",
    *check({ settings: { network, ipFamily }, inventory }) {
      const spec = network?._spec;
      const podsElsewhere =
        ipFamily === "ipv6" || spec?.podCidr !== undefined || !inventory.addons.some(({ name }) => name === "vpc-cni");
      // A group with zones of its own must fit in those, whichever they are.
      const pools = (spec?.tiers ?? []).flatMap((tier) => {
        const ranges = rangesIn(spec, tier);
        const groups = inventory.compute.filter((compute) => compute.tier === tier);
        const largest = [...ranges].sort((a, b) => toBlock(a).prefix - toBlock(b).prefix);
        const confined = groups.filter(({ zoneCount = Infinity }) => zoneCount < ranges.length);
        return [
          ...(groups.length === 1 && confined.length === 1
            ? []
            : [{ where: `${tier} subnets such as ${show(ranges)}`, ranges, groups }]),
          ...confined.map((one) => ({
            where: `the ${tier} subnets of ${one.name}'s zones`,
            ranges: largest.slice(0, one.zoneCount),
            groups: [one],
          })),
        ];
      });
      for (const { where, ranges, groups } of pools) {
        const available = ranges.reduce((sum, cidr) => sum + sizeOf(toBlock(cidr).prefix) - RESERVED_ADDRESSES, 0);
        const needOf = ({ maxSize, maxPods, instanceTypes = [] }: ComputeRecord): number => {
          const pods = maxPods ?? Math.min(110, ...instanceTypes.map((type) => podCapacity(type, {}) ?? 110));
          return isKnown(maxSize) ? maxSize * (podsElsewhere ? 1 : pods) : 0;
        };
        // Groups that scale from zero are alternatives to each other, so only the largest counts.
        const spare = Math.max(0, ...groups.filter((one) => !one.startsWithNodes).map(needOf));
        const needed = groups.filter((one) => one.startsWithNodes).reduce((sum, one) => sum + needOf(one), spare);
        if (needed <= available) continue;
        yield {
          option: "maxSize",
          message: `At maxSize, the nodes and pods in ${where} need up to ${needed} addresses, and there are ${available}.`,
          fix: "Use a larger cidr, a podCidr or IPv6, or lower maxSize or maxPods.",
        };
      }
    },
  },
  {
    id: "desired-size-fights-autoscaler",
    severity: "warning",
    summary: "A `desiredSize` beside Cluster Autoscaler, whose work each apply would undo.",
    *check({ inventory }) {
      if (!inventory.singletons.some(({ kind }) => kind === "ClusterAutoscaler")) return;
      for (const { owner, desiredSize } of inventory.compute.filter((compute) => compute.desiredSize !== undefined)) {
        yield {
          at: owner,
          option: "desiredSize",
          message: `desiredSize is ${desiredSize}, so each apply undoes what the autoscaler did.`,
          fix: "Use initialSize instead.",
        };
      }
    },
  },
]);
