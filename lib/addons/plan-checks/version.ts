import type { DataAwsEksAddonVersionConfig } from "@cdktf/provider-aws/lib/data-aws-eks-addon-version";
import { Construct } from "constructs";
import { inspect } from "../../cluster-base/inspection";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { Condition } from "../../core/terraform-data";
import { expr, isKnown, text } from "../../core/text";
import { releaseAfter } from "../../facts/addon-catalog";
import { none, planCheck } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";
import { AddonProps } from "../options";

const TOO_NEW = errorRule(
  "addon-version-too-new",
  "A pinned version past the newest that EKS offers for the cluster's version, or of an add-on that EKS lacks.",
  "Addon version specified is not supported",
);

const TOO_OLD = errorRule(
  "addon-version-too-old",
  "A new cluster with a known add-on pinned before the oldest version that EKS offers for it.",
  "Addon version specified is not supported",
);

export const ADDON_PLAN_CHECKS = [TOO_NEW, TOO_OLD];

export function pinConditions(scope: Construct, name: string, props: AddonProps): Condition[] {
  return [...notTooNew(scope, name, props), ...notTooOld(scope, name, props)];
}

/** The provider tells only the default and the newest version, so the oldest comes from a table. */
function notTooOld(scope: Construct, name: string, { cluster, version = "" }: AddonProps): Condition[] {
  const oldest = releaseAfter(name, version, cluster.version);
  if (!oldest || !cluster._settings.made) return [];
  return planCheck(scope, TOO_OLD, () => ({
    condition: expr`length(${LiveCluster.of(scope, cluster).clusters}) > 0`,
    errorMessage: `version is "${version}", but the oldest ${name} for Kubernetes ${cluster.version} is ${oldest}; EKS would refuse it once the cluster is made. Use a later one, or remove version.`,
  }));
}

function notTooNew(scope: Construct, name: string, { cluster, version }: AddonProps): Condition[] {
  const [major, minor] = ((isKnown(version) && /^v(\d+)\.(\d+)\./.exec(version)) || []).slice(1).map(Number);
  if (major === undefined || minor === undefined) return [];
  const part = (index: number): string => expr`tonumber(regexall("[0-9]+", newest.version)[${index}])`;
  const isOlder = expr`try(${part(0)} < ${major} || ${part(0)} == ${major} && ${part(1)} < ${minor}, false)`;
  return inspect<DataAwsEksAddonVersionConfig>(scope, cluster, {
    rule: TOO_NEW,
    subject: "version",
    type: "aws_eks_addon_version",
    config: { addonName: text(name), kubernetesVersion: cluster.version, mostRecent: true },
    judge: (found) =>
      none(
        expr`[for newest in ${found} : newest.version if ${isOlder}]`,
        (newest) =>
          `version is "${version}", but the newest ${name} for Kubernetes ${cluster.version} is "${newest}"; EKS would refuse it once the cluster is made. Use that, or remove version.`,
      ),
  });
}
