// Values that may move, but only in some ways. A record could not follow them, so they are compared with the live cluster.
import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { minorOf } from "../../facts/versions";
import { planCheck } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";

const MODES = ["CONFIG_MAP", "API_AND_CONFIG_MAP", "API"];

export const UPDATE_PLAN_CHECKS = {
  version: errorRule(
    "version-step",
    "A running cluster's version lowered, or raised by more than one minor.",
    "Unsupported Kubernetes minor version update",
  ),
  mode: errorRule(
    "authentication-mode-step",
    "A running cluster's authentication mode stepped back, or on by two.",
    "Unsupported authentication mode update",
  ),
  serviceCidr: errorRule(
    "service-cidr-changed",
    "Another `serviceCidr` than the running cluster's, which replaces it.",
  ),
};

export function updateConditions(cluster: ClusterBase): Condition[] {
  const { authenticationMode: mode, made } = cluster._settings;
  const { clusters } = LiveCluster.of(cluster, cluster);
  const live = {
    version: expr`join("", ${clusters}[*].version)`,
    mode: expr`join("", ${clusters}[*].access_config[0].authentication_mode)`,
    serviceCidr: expr`join("", compact(${clusters}[*].kubernetes_network_config[0].service_ipv4_cidr))`,
  };
  const isAmong = (value: string, allowed: (string | undefined)[]): string =>
    expr`contains(${["", ...allowed.filter(Boolean)]}, ${value})`;
  const nextVersion = expr`try(format("1.%d", split(".", ${live.version})[1] + 1), "")`;
  const nextMode = expr`${live.mode} == "CONFIG_MAP" ? "API_AND_CONFIG_MAP" : "API"`;
  const serviceCidr = made?.serviceCidr;
  return [
    ...planCheck(cluster, UPDATE_PLAN_CHECKS.version, () => ({
      condition: isAmong(live.version, [`1.${minorOf(cluster.version) - 1}`, cluster.version]),
      errorMessage: `version is "${cluster.version}", but the cluster runs "${live.version}", and EKS goes up one minor at a time. Use "${live.version}" or "${nextVersion}".`,
    })),
    ...planCheck(cluster, UPDATE_PLAN_CHECKS.mode, () => ({
      condition: isAmong(live.mode, [MODES[MODES.indexOf(mode) - 1], mode]),
      errorMessage: `authenticationMode is "${mode}", but the cluster has "${live.mode}", and EKS only goes forward, one step at a time. The furthest that it can go now is "${nextMode}".`,
    })),
    ...(serviceCidr === undefined
      ? []
      : planCheck(cluster, UPDATE_PLAN_CHECKS.serviceCidr, () => ({
          condition: isAmong(live.serviceCidr, [serviceCidr]),
          errorMessage: `serviceCidr is "${serviceCidr}", but the cluster has "${live.serviceCidr}". That would replace it, and everything in it would be lost. Undo the edit. To replace it on purpose, give it a new name and raise generation.`,
        }))),
  ];
}
