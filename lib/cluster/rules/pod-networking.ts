import { needsCni } from "../../cluster-base/inventory";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

export const POD_NETWORKING_RULES = defineRules<ClusterSubject>([
  {
    id: "no-network-plugin",
    severity: "warning",
    summary: "The vpc-cni add-on is not installed before the nodes, which stay NotReady until another CNI plugin is.",
    awsError: "cni plugin not initialized",
    *check({ settings, inventory }) {
      const group = inventory.compute.find((compute) => compute.startsWithNodes && needsCni(compute));
      if (!settings.created || !group) return;
      // If vpc-cni comes after a node group that blocks the apply, addon-order reports it.
      if (inventory.addons.some(({ name, beforeNodes }) => name === "vpc-cni" && (beforeNodes || group.blocksApply)))
        return;
      yield {
        option: "addons",
        message: `The vpc-cni add-on is not installed before the nodes, so the nodes of ${group.name} become Ready only if another CNI plugin is installed.`,
        fix: "Install your CNI plugin with dependsOn: [cluster.apiReady] and without waiting for its pods, and pass that resource to cluster.readyForNodes.join.",
      };
    },
  },
  {
    id: "addon-setting-unapplied",
    severity: "warning",
    summary:
      "A feature needs a setting in the vpc-cni or coredns add-on, such as Windows IPAM, but the library does not manage that add-on.",
    *check({ inventory }) {
      const managed = new Set(inventory.addons.map(({ name }) => name));
      for (const { addon, owner, values } of inventory.addonSettings.filter(({ addon }) => !managed.has(addon))) {
        yield {
          at: owner,
          option: "addons",
          message: `${owner.node.path} needs the settings ${show(Object.keys(values() ?? {}))} in the ${addon} add-on, but the library does not manage that add-on, so they would not be applied.`,
          fix: `Declare the add-on ${show(addon)}, or apply those settings yourself.`,
        };
      }
    },
  },
]);
