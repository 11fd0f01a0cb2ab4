import { releaseAfter } from "../../facts/addon-catalog";
import { defineCreateRules } from "../../preflight/create-rule";
import { show } from "../../preflight/rule";
import { AddonPlanSubject } from "../plan-subject";

const NOT_SUPPORTED = "Addon version specified is not supported";

// The provider reports only the default and the newest version, so the oldest comes from a table.
export const OLDEST_VERSION_RULES = defineCreateRules<AddonPlanSubject>([
  {
    id: "addon-version-too-old",
    summary:
      "A new cluster with an add-on pinned to an older version than any which EKS offers for its Kubernetes version.",
    awsError: NOT_SUPPORTED,
    warning: {
      id: "addon-left-behind",
      summary:
        "A pinned add-on version that is older than any which EKS offers for the cluster's Kubernetes version. An upgraded cluster keeps running it.",
      awsError: NOT_SUPPORTED,
    },
    concerns: (addon) => oldestOffered(addon) !== undefined,
    *check(addon) {
      const { name, version, cluster } = addon;
      yield {
        // kube-proxy-skew is the warning for that add-on.
        only: name === "kube-proxy" ? "plan" : undefined,
        option: "version",
        message: `version pins ${name} to ${show(version)}, but for Kubernetes ${cluster.version} EKS offers nothing before ${oldestOffered(addon)}.`,
        fix: "Remove version, so that the add-on follows the cluster, or use one that aws eks describe-addon-versions lists.",
      };
    },
  },
]);

function oldestOffered({ name, version = "", cluster }: AddonPlanSubject): string | undefined {
  return releaseAfter(name, version, cluster.version);
}
