import { runsOnFargate } from "../../cluster-base/scheduling";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { KarpenterProps } from "../options";

export const DISCOVERY_TAG = "karpenter.sh/discovery";

export const KARPENTER_RULES = defineRules<KarpenterProps & { readonly namespace: string }>([
  {
    id: "karpenter-nowhere-to-run",
    severity: "warning",
    summary: "Karpenter with no node group or Fargate profile to run its own pods.",
    *check({ cluster, namespace }) {
      const inventory = cluster._inventory;
      const hosts = inventory.compute.filter(
        ({ runsDaemonSets, platform, startsWithNodes }) => runsDaemonSets && platform === "linux" && startsWithNodes,
      );
      const { made } = cluster._settings;
      // A NodePool of Auto Mode can run it too.
      if (!made || made.autoMode || hosts.length > 0 || runsOnFargate(inventory, namespace)) return;
      yield {
        option: "namespace",
        message: `Nothing can run Karpenter in the namespace ${show(namespace)}, and it does not run on the nodes that it starts.`,
        fix: "Add a Linux node group, or a Fargate profile that selects that namespace.",
      };
    },
  },
  {
    id: "karpenter-subnets-cut-off",
    severity: "warning",
    summary: "Karpenter's discovery tag on subnets whose nodes would have no way out.",
    *check({
      cluster: {
        _settings: { network },
      },
    }) {
      const vpc = network?._spec;
      if (!vpc || vpc.endpoints) return;
      // Public subnets assign addresses once a node group runs in them.
      for (const tier of network._tiersInUse.has("public") ? (["intra"] as const) : (["public", "intra"] as const)) {
        if (vpc.subnetTags?.[`${tier}Tags`]?.[DISCOVERY_TAG] === undefined) continue;
        yield {
          option: `subnetTags.${tier}Tags`,
          message: `subnetTags.${tier}Tags has ${DISCOVERY_TAG}, but a node there has no way out, and would never join.`,
          fix: `Remove the tag: the library tags the private subnets.${tier === "public" ? " Or set associatePublicIPAddress in the EC2NodeClass." : ""}`,
        };
      }
    },
  },
]);
