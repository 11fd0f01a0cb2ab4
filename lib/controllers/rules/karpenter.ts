import { runsOnFargate } from "../../cluster-base/scheduling";
import { isKnown } from "../../core/text";
import { CHARTS, isOlder, OLDEST_KARPENTER } from "../../facts/charts";
import { describeUnreachable, egressOf, NODE_JOIN_SERVICES } from "../../network/egress";
import { defineRules } from "../../preflight/catalog";
import { RuleInfo, show } from "../../preflight/rule";
import { KarpenterProps } from "../karpenter/options";

export const DISCOVERY_TAG = "karpenter.sh/discovery";

const UNKNOWN_SUPPORT: RuleInfo = {
  id: "karpenter-support-unknown",
  severity: "warning",
  summary: "The cluster's Kubernetes version is newer than any that this version of Karpenter lists.",
};

interface KarpenterSubject extends KarpenterProps {
  readonly namespace: string;
  readonly hasPools: boolean;
}

export const KARPENTER_RULES = defineRules<KarpenterSubject>([
  {
    id: "karpenter-not-installed",
    severity: "error",
    summary: "Karpenter has node classes or node pools, but no `install`.",
    awsError: "ensure CRDs are installed first",
    *check({ install, hasPools }) {
      if (install || !hasPools) return;
      yield {
        option: "install",
        message:
          "Karpenter has node classes or node pools, but install is not set, so the cluster would not know those kinds.",
        fix: `Set install to { version: "${CHARTS.karpenter.testedVersion}" }. If you install Karpenter some other way first, acknowledge this rule.`,
      };
    },
  },
  {
    id: "karpenter-too-old",
    severity: "error",
    summary: "The version of Karpenter does not support the cluster's Kubernetes version.",
    related: [UNKNOWN_SUPPORT],
    *check({ install, cluster: { version } }) {
      if (!install || !isKnown(version)) return;
      const [option, oldest] = ["install.version", OLDEST_KARPENTER[version]];
      const [newestKnown = "", itsOldest = ""] = Object.entries(OLDEST_KARPENTER).at(-1) ?? [];
      const isNewer = !oldest && !isOlder(`${version}.0`, `${newestKnown}.0`);
      const needed = isNewer ? itsOldest : oldest;
      if (needed && isOlder(install.version, needed))
        yield {
          option,
          message: `${option} is ${show(install.version)}, but Kubernetes ${version} needs at least Karpenter ${needed}.`,
          fix: `Use a newer version, such as "${CHARTS.karpenter.testedVersion}". On a running cluster, upgrade Karpenter before Kubernetes.`,
        };
      else if (isNewer && !isOlder(CHARTS.karpenter.testedVersion, install.version))
        yield {
          rule: UNKNOWN_SUPPORT,
          option,
          message: `${option} is ${show(install.version)}, which does not list Kubernetes ${version} among the versions that it supports.`,
          fix: "Choose a version from Karpenter's compatibility matrix.",
        };
    },
  },
  {
    id: "node-pools-outlast-token",
    severity: "warning",
    summary: 'Karpenter has node pools, and `kubernetesAuth` is "token".',
    *check({ hasPools, cluster }) {
      if (!hasPools || !cluster._settings.helmUsesToken) return;
      yield {
        option: "kubernetesAuth",
        message:
          'kubernetesAuth is "token", which expires after 15 minutes. Draining a pool can take longer, and Helm then reports an uninstall that did not happen, which leaves instances running.',
        fix: 'Remove kubernetesAuth, or set it to "exec".',
      };
    },
  },
  {
    id: "karpenter-nowhere-to-run",
    severity: "warning",
    summary: "No node group or Fargate profile can run the Karpenter controller.",
    *check({ cluster: { _inventory: inventory, _settings: settings }, namespace, install }) {
      // With `install`, this is the error controller-placement.
      if (install) return;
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
