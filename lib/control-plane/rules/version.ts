import { ClusterSettings } from "../../cluster-base/settings";
import {
  minorOf,
  NEWEST_MINOR,
  OLDEST_MINOR,
  OLDEST_STANDARD_MINOR,
  OLDEST_SUPPORTED_MINOR,
  TABLES_AS_OF,
} from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { Rule, show } from "../../preflight/rule";

const USE_STANDARD_SUPPORT = `Use a version from "1.${OLDEST_STANDARD_MINOR}" to "1.${NEWEST_MINOR}". Upgrade a running cluster one minor version at a time.`;

/** A check that reports the Kubernetes versions whose minor version is at least `from` and less than `below`. */
function minorsBetween(from: number, below: number, outcome: string, fix: string): Rule<ClusterSettings>["check"] {
  return function* ({ created }) {
    const minor = minorOf(created?.version ?? "");
    if (minor >= from && minor < below)
      yield { option: "version", message: `version is ${show(created?.version)}, ${outcome}.`, fix };
  };
}

export const VERSION_RULES = defineRules<ClusterSettings>([
  {
    id: "version-retired",
    severity: "error",
    summary: `The cluster's Kubernetes version is older than 1.${OLDEST_MINOR}, and EKS has retired it.`,
    awsError: "unsupported Kubernetes version",
    check: minorsBetween(
      0,
      OLDEST_MINOR,
      "which EKS has retired, so it would refuse the cluster",
      USE_STANDARD_SUPPORT,
    ),
  },
  {
    id: "version-ended",
    severity: "warning",
    summary: "Extended support for the cluster's Kubernetes version has ended.",
    awsError: "unsupported Kubernetes version",
    check: minorsBetween(
      OLDEST_MINOR,
      OLDEST_SUPPORTED_MINOR,
      "whose extended support has ended. EKS may refuse a new cluster, and upgrades a running one automatically",
      USE_STANDARD_SUPPORT,
    ),
  },
  {
    id: "extended-support",
    severity: "warning",
    summary: "The cluster's Kubernetes version is in extended support, which costs six times as much.",
    check: minorsBetween(
      OLDEST_SUPPORTED_MINOR,
      OLDEST_STANDARD_MINOR,
      "which is in extended support. The control plane costs 0.60 USD an hour, six times the price of standard support",
      USE_STANDARD_SUPPORT,
    ),
  },
  {
    id: "version-unknown",
    severity: "warning",
    summary: "The cluster's Kubernetes version is newer than any that the library knows.",
    awsError: "unsupported Kubernetes version",
    check: minorsBetween(
      NEWEST_MINOR + 1,
      Infinity,
      `but the newest version that EKS offered on ${TABLES_AS_OF} was 1.${NEWEST_MINOR}. EKS refuses a version that it does not offer yet`,
      "To list the available versions, run: aws eks describe-cluster-versions",
    ),
  },
  {
    id: "standard-support-ended",
    severity: "error",
    summary: '`supportType` is `"standard"`, but standard support for the cluster\'s Kubernetes version has ended.',
    *check({ created }) {
      if (created?.supportType !== "standard" || !(minorOf(created.version) < OLDEST_STANDARD_MINOR)) return;
      yield {
        option: "supportType",
        message: `supportType is "standard", but standard support for Kubernetes ${created.version} has ended, and EKS does not keep a cluster on that version under the standard upgrade policy.`,
        fix: `Set version to "1.${OLDEST_STANDARD_MINOR}" or later, or remove supportType.`,
      };
    },
  },
]);
