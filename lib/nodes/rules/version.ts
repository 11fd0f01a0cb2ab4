import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";
import { NodeGroupSubject } from "./subject";

/** EKS takes a release's whole name. The look-up for a self-managed group can do with less. */
function releaseForm({ props: { os }, managed }: NodeGroupSpec): [form: RegExp, example: string] {
  if (os === "windows") return [/^1\.\d+(\.\d+)?-[\d.]+$/, "1.36-2026.12.01"];
  if (os !== "bottlerocket") return [managed ? /^1\.\d+\.\d+-\d{8}$/ : /(^|[-v])\d{8}$/, "1.36.1-20261201"];
  return [managed ? /^\d+\.\d+\.\d+-[0-9a-f]{7,8}$/ : /^(latest|\d+\.\d+\.\d+(-[0-9a-f]{7,8})?)$/, "1.52.0-b0a1c2d3"];
}

export const VERSION_RULES = defineRules<NodeGroupSubject>([
  {
    id: "node-version-skew",
    severity: "error",
    summary: `A group that is newer than its cluster, or over ${MAX_NODE_SKEW} minors older.`,
    awsError: "Cluster Kubernetes version 1.35 supports the following Nodegroup Kubernetes versions",
    *check({ props: { cluster }, version }) {
      const newest = minorOf(cluster.version);
      const lag = newest - minorOf(version);
      if (!(lag < 0 || lag > MAX_NODE_SKEW)) return;
      yield {
        option: "version",
        message: `version ${show(version)} is ${lag < 0 ? "ahead of" : `${lag} minors behind`} the cluster's ${cluster.version}, which does not support such nodes.`,
        fix: `Use 1.${newest - MAX_NODE_SKEW} to 1.${newest}, or leave version out.`,
      };
    },
  },
  {
    id: "release-version-mismatch",
    severity: "error",
    summary: "A `releaseVersion` that is not of the operating system's form, or is for another Kubernetes version.",
    *check(spec) {
      const { releaseVersion, imageId, os } = spec.props;
      if (releaseVersion === undefined || imageId !== undefined) return;
      const option = "releaseVersion";
      const [form, example] = releaseForm(spec);
      // Bottlerocket's releases have numbers of their own.
      const madeFor = os === "bottlerocket" ? undefined : /^1\.\d+/.exec(releaseVersion)?.[0];
      if (!form.test(releaseVersion))
        yield {
          option,
          message: `releaseVersion ${show(releaseVersion)} does not name a release of ${os}; no image would be found.`,
          fix: `Write it like "${example}", or leave it out for the newest.`,
        };
      else if (madeFor && minorOf(spec.version) > 0 && madeFor !== spec.version)
        yield {
          option,
          message: `releaseVersion ${show(releaseVersion)} is for Kubernetes ${madeFor}, but the group runs ${spec.version}; AWS has no such image.`,
          fix: `Use a release of ${spec.version}, or set the group's version to "${madeFor}".`,
        };
    },
  },
]);
