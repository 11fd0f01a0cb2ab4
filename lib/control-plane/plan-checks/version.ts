import type { DataAwsEksClusterVersionsConfig } from "@cdktf/provider-aws/lib/data-aws-eks-cluster-versions";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { DataSource } from "../../core/data-source";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { minorOf, NEWEST_MINOR, OLDEST_SUPPORTED_MINOR } from "../../facts/versions";
import { planCheck } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";

const NOT_OFFERED = errorRule(
  "version-not-offered",
  "A version that EKS does not offer in the region: one newer than the library's tables or, for a new cluster, one whose support has ended.",
  "unsupported Kubernetes version",
);

export const VERSION_PLAN_CHECKS = [NOT_OFFERED];

export function versionConditions(cluster: ClusterBase): Condition[] {
  const { version } = cluster;
  const hasEnded = minorOf(version) < OLDEST_SUPPORTED_MINOR;
  if (!hasEnded && minorOf(version) <= NEWEST_MINOR) return [];
  return planCheck(cluster, NOT_OFFERED, () => {
    const { provider } = cluster._settings.env;
    const { fqn } = new DataSource<DataAwsEksClusterVersionsConfig>(cluster, "versions", "aws_eks_cluster_versions", {
      provider,
    });
    const offered = expr`sort(distinct(${fqn}.cluster_versions[*].cluster_version))`;
    const live = expr`${LiveCluster.of(cluster, cluster).clusters}[*].version`;
    // A running cluster may have to pass through an ended version on its way up.
    const isRunning = hasEnded ? expr`length(${live}) > 0` : expr`contains(${live}, ${version})`;
    return {
      condition: expr`${isRunning} || contains(${offered}, ${version})`,
      errorMessage: `version is "${version}", which EKS does not offer here. Use one of ${expr`join(", ", ${offered})`}.`,
    };
  });
}
