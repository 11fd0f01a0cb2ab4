import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { tf } from "../../core/functions";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

export const AUTO_MODE_TURNED_OFF = "auto-mode-turned-off";

export const AUTO_MODE_CHECKS = definePlanChecks<ClusterBase>([
  {
    id: AUTO_MODE_TURNED_OFF,
    summary:
      "No `autoMode` for a cluster that runs Auto Mode, which would terminate its nodes and delete its load balancers.",
    when: "always",
    check(cluster) {
      if (cluster._settings.created?.autoMode) return undefined;
      const configs = tf.flatten(LiveCluster.of(cluster, cluster).clusters.pluck("compute_config"));
      return failIf(configs.pluck("enabled").contains(true), {
        message:
          "The cluster runs Auto Mode, and autoMode is not set. Turning Auto Mode off terminates all of its EC2 instances and deletes all of its load balancers.",
        fix: "Set autoMode as it was. To turn it off on purpose, move the workloads to node groups first, and acknowledge this rule for one apply.",
      });
    },
  },
]);
