import { runsOnFargate } from "../../cluster-base/scheduling";
import { describeUnreachable, egressOf, NODE_JOIN_SERVICES } from "../../network/egress";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { KarpenterProps } from "../options";

export const DISCOVERY_TAG = "karpenter.sh/discovery";

export const KARPENTER_RULES = defineRules<KarpenterProps & { readonly namespace: string }>([
  {
    id: "karpenter-nowhere-to-run",
    severity: "warning",
    summary: "No node group or Fargate profile can run the Karpenter controller.",
    *check({ cluster: { _inventory: inventory, _settings: settings }, namespace }) {
      // An existing cluster has nodes that the library does not see, and an Auto Mode NodePool can run the controller.
      if (!settings.created || settings.created.autoMode) return;
      const hasLinuxNodes = inventory.compute.some(
        ({ runsDaemonSets, platform, startsWithNodes }) => runsDaemonSets && platform === "linux" && startsWithNodes,
      );
      if (hasLinuxNodes || runsOnFargate(inventory, namespace)) return;
      yield {
        option: "namespace",
        message: `No node group or Fargate profile can run the Karpenter controller in the namespace ${show(namespace)}, and Karpenter does not run on the nodes that it launches.`,
        fix: "Add a Linux node group that starts with at least one node, or a Fargate profile that selects that namespace.",
      };
    },
  },
  {
    id: "karpenter-subnets-cut-off",
    severity: "warning",
    summary: "Karpenter's discovery tag is on subnets that have neither outbound internet access nor VPC endpoints.",
    *check({ cluster }) {
      const { network } = cluster._settings;
      for (const tier of ["public", "intra"] as const) {
        const option = `subnetTags.${tier}Tags`;
        const cause = describeUnreachable(egressOf(network, tier), NODE_JOIN_SERVICES);
        if (!cause || network?._spec?.subnetTags?.[`${tier}Tags`]?.[DISCOVERY_TAG] === undefined) continue;
        const alternative = tier === "public" ? " Or set associatePublicIPAddress in the EC2NodeClass." : "";
        yield {
          option,
          message: `${option} has the tag ${DISCOVERY_TAG}. ${cause}, so nodes that Karpenter launches in them cannot join the cluster.`,
          fix: `Remove the tag, which the library adds to the private subnets.${alternative}`,
        };
      }
    },
  },
]);
