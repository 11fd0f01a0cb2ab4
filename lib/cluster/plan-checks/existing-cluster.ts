import { EksCluster } from "../../aws/data-sources";
import { authenticationModeOf } from "../../cluster-base/live-cluster";
import { ClusterOptions } from "../../cluster-base/options";
import { Expr } from "../../core/expr";
import { definePlanChecks, failIf, Failure } from "../../preflight/plan-check";

type StatedSettings = Pick<ClusterOptions, "ipFamily" | "authenticationMode">;

export const EXISTING_CLUSTER_CHECKS = definePlanChecks<StatedSettings>([
  {
    id: "existing-cluster-mismatch",
    summary: "An `ExistingCluster` whose `ipFamily` or `authenticationMode` is not what the running cluster has.",
    when: "always",
    check({ ipFamily = "ipv4", authenticationMode }) {
      const live = Expr.reference<EksCluster>("self");
      const unlessAmong = (option: string, value: Expr<string>, expected: string[]): Failure =>
        failIf(Expr.of(expected).contains(value).not(), {
          message: `The cluster ${live.get("name")} has the ${option} "${value}", but the ExistingCluster expects ${expected.join(" or ")}.`,
          fix: `Set its ${option} to "${value}".`,
        });
      const modes = authenticationMode ? [authenticationMode] : ["API", "API_AND_CONFIG_MAP"];
      return [
        unlessAmong("ipFamily", live.get("kubernetes_network_config").at(0).get("ip_family"), [ipFamily]),
        unlessAmong("authenticationMode", authenticationModeOf(live), modes),
      ];
    },
  },
]);
