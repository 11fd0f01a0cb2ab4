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

const USE_STANDARD = `Use "1.${OLDEST_STANDARD_MINOR}" to "1.${NEWEST_MINOR}". A running cluster moves one minor at a time.`;

/** A rule for the versions whose minor is at least `from` and below `below`. */
function band(from: number, below: number, outcome: string, fix: string): Rule<ClusterSettings>["check"] {
  return function* ({ made }) {
    const minor = minorOf(made?.version ?? "");
    if (minor >= from && minor < below)
      yield { option: "version", message: `version is ${show(made?.version)}, ${outcome}.`, fix };
  };
}

export const VERSION_RULES = defineRules<ClusterSettings>([
  {
    id: "version-retired",
    severity: "error",
    summary: `A Kubernetes version before 1.${OLDEST_MINOR}.`,
    awsError: "unsupported Kubernetes version",
    check: band(0, OLDEST_MINOR, "which EKS has retired; it would refuse the cluster", USE_STANDARD),
  },
  {
    id: "version-ended",
    severity: "warning",
    summary: "A version whose extended support has ended.",
    awsError: "unsupported Kubernetes version",
    check: band(
      OLDEST_MINOR,
      OLDEST_SUPPORTED_MINOR,
      "whose extended support has ended; EKS may refuse a new cluster, and upgrades a running one unasked",
      USE_STANDARD,
    ),
  },
  {
    id: "extended-support",
    severity: "warning",
    summary: "A version in extended support, which costs six times as much.",
    check: band(
      OLDEST_SUPPORTED_MINOR,
      OLDEST_STANDARD_MINOR,
      "which is in extended support; the control plane costs six times as much, 0.60 USD an hour",
      USE_STANDARD,
    ),
  },
  {
    id: "version-unknown",
    severity: "warning",
    summary: "A version newer than the library's tables.",
    awsError: "unsupported Kubernetes version",
    check: band(
      NEWEST_MINOR + 1,
      Infinity,
      `but the newest on ${TABLES_AS_OF} was 1.${NEWEST_MINOR}; EKS refuses a version that it does not offer yet`,
      "Check it with: aws eks describe-cluster-versions",
    ),
  },
]);
