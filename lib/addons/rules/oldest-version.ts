import { releaseAfter } from "../../facts/addon-catalog";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { AddonSubject } from "./subject";

export const OLDEST_VERSION_RULES = defineRules<AddonSubject>([
  {
    id: "addon-left-behind",
    severity: "warning",
    summary:
      "A pinned version that is older than any which EKS offers for the cluster's version. An upgraded cluster keeps it.",
    awsError: "Addon version specified is not supported",
    *check({ name, version = "", cluster, enabled }) {
      const oldest = releaseAfter(name, version, cluster.version);
      if (!oldest || name === "kube-proxy" || enabled === false) return;
      yield {
        option: "version",
        message: `${name} is pinned to ${show(version)}, but for Kubernetes ${cluster.version} EKS offers nothing before ${oldest}.`,
        fix: "Remove version, so that it follows the cluster. See: aws eks describe-addon-versions",
      };
    },
  },
]);
