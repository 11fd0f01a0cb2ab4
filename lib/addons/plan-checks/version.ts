import { EKS_ADDON_VERSION } from "../../aws/data-sources";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { isKnown } from "../../core/text";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";
import { AddonPlanSubject } from "../plan-subject";

export const ADDON_VERSION_CHECKS = definePlanChecks<AddonPlanSubject>([
  {
    id: "addon-version-too-new",
    summary:
      "A pinned add-on version that is newer than any which EKS offers for the cluster's Kubernetes version, or a pinned add-on that EKS does not have.",
    awsError: "Addon version specified is not supported",
    when: "on-create",
    check({ cluster, name, version }, aws) {
      const [major, minor] = ((isKnown(version) && /^v(\d+)\.(\d+)\./.exec(version)) || []).slice(1).map(Number);
      if (major === undefined || minor === undefined) return undefined;
      const isOlder = (offered: Expr<string>): Expr<boolean> => {
        const part = (index: number): Expr<number> => tf.tonumber(tf.regexall("[0-9]+", offered).at(index));
        return tf.try(
          part(0)
            .isLessThan(major)
            .or(part(0).is(major).and(part(1).isLessThan(minor))),
          false,
        );
      };
      const found = aws.read(EKS_ADDON_VERSION, {
        addonName: name,
        kubernetesVersion: cluster.version,
        mostRecent: true,
      });
      return failIfAny(found.pluck("version").where(isOlder), (newest) => ({
        message: `version is "${version}", but the newest ${name} for Kubernetes ${cluster.version} is "${newest}", so EKS would refuse it after the cluster is created.`,
        fix: "Use that version, or remove version.",
      }));
    },
  },
]);
