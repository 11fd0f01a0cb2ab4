import { ComputeRecord } from "../../cluster-base/inventory";
import { isKnown } from "../../core/text";
import { podCapacity } from "../../nodes/pod-limit";
import { defineRules } from "../../preflight/catalog";
import { Quota, quotaRule } from "../../preflight/quota-rule";
import { show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

const COREDNS_REPLICAS = 2;

function perClusterQuota(type: string, name: string, defaultValue: number, option: string): Quota<ClusterSubject> {
  return {
    service: "Amazon EKS",
    name,
    defaultValue,
    option,
    count: ({ inventory }) => inventory.compute.filter((compute) => compute.type === type).length,
    describe: (count) => `The cluster has ${count} ${type}s`,
    fix: `A ${type} counts twice while it is being replaced. Use fewer of them`,
  };
}

/** How many pods fit on the initial nodes in addition to the DaemonSets. It is infinite where the size is unknown. */
function podSlotsOf({ instanceTypes = [], initialSize, maxPods }: ComputeRecord, daemonSets: number): number {
  if (!isKnown(initialSize)) return Infinity;
  const podsPerNode = maxPods ?? Math.min(...instanceTypes.map((type) => podCapacity(type, {}) ?? Infinity));
  return initialSize === 0 ? 0 : initialSize * Math.max(0, podsPerNode - daemonSets);
}

export const CAPACITY_RULES = defineRules<ClusterSubject>([
  quotaRule(
    {
      id: "compute-quota",
      summary: "A cluster has more managed node groups or Fargate profiles than the default quotas of 30 and 10.",
    },
    [
      perClusterQuota("managed node group", "Managed node groups per cluster", 30, "nodeGroups"),
      perClusterQuota("Fargate profile", "Fargate profiles per cluster", 10, "fargateProfiles"),
    ],
  ),
  {
    id: "too-few-pod-slots",
    severity: "warning",
    summary: "The initial nodes allow so few pods that CoreDNS does not fit in addition to the DaemonSets.",
    awsError: "Too many pods",
    *check({ settings, inventory: { addons, compute } }) {
      if (!settings.created || settings.ipFamily === "ipv6" || !addons.some(({ name }) => name === "coredns")) return;
      const groups = compute.filter(({ platform }) => platform === "linux");
      const daemonSets = addons.filter(({ beforeNodes }) => beforeNodes).length;
      const slots = groups.reduce((sum, group) => sum + podSlotsOf(group, daemonSets), 0);
      if (slots >= COREDNS_REPLICAS || !groups.some(({ startsWithNodes }) => startsWithNodes)) return;
      const types = groups.flatMap(({ instanceTypes = [] }) => instanceTypes);
      yield {
        option: "instanceTypes",
        message: `With instanceTypes ${show(types)}, the initial nodes can run ${slots === 1 ? "1 pod" : `${slots} pods`} in addition to the DaemonSets, but CoreDNS needs ${COREDNS_REPLICAS}, so its add-on would stay DEGRADED.`,
        fix: "Use a larger instance type, more nodes or a higher maxPods.",
      };
    },
  },
  {
    id: "desired-size-fights-autoscaler",
    severity: "warning",
    summary: "A node group sets `desiredSize` in a cluster with Cluster Autoscaler, so each apply resets its size.",
    *check({ inventory }) {
      if (!inventory.singletons.some(({ kind }) => kind === "ClusterAutoscaler")) return;
      for (const { owner, desiredSize } of inventory.compute.filter((compute) => compute.desiredSize !== undefined)) {
        yield {
          at: owner,
          option: "desiredSize",
          message: `desiredSize is ${isKnown(desiredSize) ? desiredSize : "set"}, so each terraform apply would undo Cluster Autoscaler's changes to the node group's size.`,
          fix: "Use initialSize instead, which applies only when the node group is created.",
        };
      }
    },
  },
]);
