// Under CONFIG_MAP a stack has aws-auth without asking, so a change of mode alone would take it away.
import { ClusterBase } from "../../cluster-base/cluster-base";
import { authenticationModeOf, LiveCluster } from "../../cluster-base/live-cluster";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

export const WITHOUT_AWS_AUTH_CHECKS = definePlanChecks<ClusterBase>([
  {
    id: "aws-auth-dropped-early",
    summary:
      "A running cluster that leaves `CONFIG_MAP` with no `awsAuth`, which would delete the ConfigMap in the same apply.",
    when: "always",
    check(cluster) {
      if (cluster._settings.authenticationMode !== "API_AND_CONFIG_MAP") return undefined;
      return failIf(LiveCluster.of(cluster, cluster).clusters.map(authenticationModeOf).contains("CONFIG_MAP"), {
        message:
          'authenticationMode changes from "CONFIG_MAP", and with no awsAuth this apply would delete the aws-auth ConfigMap, through which nodes and admins sign in.',
        fix: "Add awsAuth: {} for this step, and remove it once every principal has an access entry.",
      });
    },
  },
]);
