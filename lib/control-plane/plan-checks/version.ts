import { EKS_CLUSTER_VERSIONS } from "../../aws/data-sources";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { tf } from "../../core/functions";
import { minorOf, NEWEST_MINOR, OLDEST_SUPPORTED_MINOR } from "../../facts/versions";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

export const VERSION_CHECKS = definePlanChecks<ClusterBase>([
  {
    id: "version-not-offered",
    summary:
      "A Kubernetes version that EKS does not offer in the region: one newer than the library's tables or, for a new cluster, one whose support has ended.",
    awsError: "unsupported Kubernetes version",
    when: "always",
    check(cluster, aws) {
      const { version } = cluster;
      const hasEnded = minorOf(version) < OLDEST_SUPPORTED_MINOR;
      if (!hasEnded && minorOf(version) <= NEWEST_MINOR) return undefined;
      const described = tf.flatten(aws.read(EKS_CLUSTER_VERSIONS, {}).pluck("cluster_versions"));
      const offered = tf.sort(tf.distinct(described.pluck("cluster_version")));
      const { clusters, isNew } = LiveCluster.of(cluster, cluster);
      // A running cluster may have to pass through an ended version on its way up.
      const mustBeOffered = hasEnded ? isNew : clusters.pluck("version").contains(version).not();
      return failIf(mustBeOffered.and(offered.contains(version).not()), {
        message: `version is "${version}", which EKS does not offer in this region.`,
        fix: `Use one of ${tf.join(", ", offered)}.`,
      });
    },
  },
]);
