// Values that may change, but only in some ways. A guard could not follow them, so they are compared with the live cluster.
import { EksCluster } from "../../aws/data-sources";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { authenticationModeOf, LiveCluster } from "../../cluster-base/live-cluster";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { minorOf } from "../../facts/versions";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";

const MODES = ["CONFIG_MAP", "API_AND_CONFIG_MAP", "API"];

/** The running cluster's value, unless it is one of those allowed. */
function liveValueOutside(
  cluster: ClusterBase,
  valueOf: (live: Expr<EksCluster>) => Expr<string>,
  allowed: string[],
): Expr<string[]> {
  const values = tf.compact(LiveCluster.of(cluster, cluster).clusters.map(valueOf));
  return values.where((value) => Expr.of(allowed).contains(value).not());
}

export const UPDATE_CHECKS = definePlanChecks<ClusterBase>([
  {
    id: "version-step",
    summary: "A running cluster's Kubernetes version lowered, or raised by more than one minor version.",
    awsError: "Unsupported Kubernetes minor version update",
    when: "always",
    check(cluster) {
      const { version } = cluster;
      const allowed = [`1.${minorOf(version) - 1}`, version];
      return failIfAny(
        liveValueOutside(cluster, (live) => live.get("version"), allowed),
        (live) => ({
          message: `version is "${version}", but the cluster runs "${live}", and EKS upgrades one minor version at a time.`,
          fix: `Use "${live}" or "${tf.try(tf.format("1.%d", minorAtPlan(live).plus(1)), "")}".`,
        }),
      );
    },
  },
  {
    id: "authentication-mode-step",
    summary: "A running cluster's authentication mode moved back, or forward by two steps.",
    awsError: "Unsupported authentication mode update",
    when: "always",
    check(cluster) {
      const mode = cluster._settings.authenticationMode;
      const allowed = MODES.slice(0, MODES.indexOf(mode) + 1).slice(-2);
      return failIfAny(liveValueOutside(cluster, authenticationModeOf, allowed), (live) => ({
        message: `authenticationMode is "${mode}", but the cluster has "${live}". EKS changes it only forward, one step at a time: ${MODES.join(", ")}.`,
        fix: `Keep "${live}", or go no further than "${live.is("CONFIG_MAP").choose<string>("API_AND_CONFIG_MAP", "API")}".`,
      }));
    },
  },
  {
    id: "service-cidr-changed",
    summary: "Another `serviceCidr` than the running cluster has, which would replace the cluster.",
    when: "always",
    check(cluster) {
      const serviceCidr = cluster._settings.created?.serviceCidr;
      if (serviceCidr === undefined) return undefined;
      const serviceCidrOf = (live: Expr<EksCluster>): Expr<string> =>
        live.get("kubernetes_network_config").at(0).get("service_ipv4_cidr");
      return failIfAny(liveValueOutside(cluster, serviceCidrOf, [serviceCidr]), (live) => ({
        message: `serviceCidr is "${serviceCidr}", but the cluster has "${live}". That would replace the cluster, and everything in it would be lost.`,
        fix: "Undo the edit. To replace the cluster on purpose, give it a new name and raise generation.",
      }));
    },
  },
]);

export function minorAtPlan(version: Expr<string>): Expr<number> {
  return tf.tonumber(tf.split(".", version).at(1));
}
