import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { planCheck } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";

const DROPPED = errorRule(
  "aws-auth-dropped-early",
  "A running cluster leaving `CONFIG_MAP` with no `awsAuth`, which would delete the ConfigMap in the same apply.",
);

export const STACK_PLAN_CHECKS = [DROPPED];

/** Under CONFIG_MAP a stack has aws-auth unasked, so a change of mode alone would take it away. For a stack without it. */
export function awsAuthConditions(cluster: ClusterBase): Condition[] {
  if (cluster._settings.authenticationMode !== "API_AND_CONFIG_MAP") return [];
  return planCheck(cluster, DROPPED, () => ({
    condition: expr`!contains(${LiveCluster.of(cluster, cluster).clusters}[*].access_config[0].authentication_mode, "CONFIG_MAP")`,
    errorMessage:
      'authenticationMode leaves "CONFIG_MAP", and with no awsAuth this apply would delete the ConfigMap that lets nodes and admins in. Add awsAuth: {} for this step, and remove it once everyone has an access entry.',
  }));
}
