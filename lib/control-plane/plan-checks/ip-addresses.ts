// Whether the control plane's subnets have room for the network interfaces that a create or an upgrade adds.
import type { DataAwsSubnetConfig } from "@cdktf/provider-aws/lib/data-aws-subnet";
import { Token } from "cdktf";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { DataSource } from "../../core/data-source";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { planCheck } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";

const FREE_ADDRESSES = 5;

const FULL = errorRule(
  "control-plane-subnets-full",
  `Subnets without ${FREE_ADDRESSES} free addresses in each of two zones, when a cluster is created or upgraded.`,
  "need at least 5 IPs in each subnet to be free for this operation",
);

export const ROOM_PLAN_CHECKS = [FULL];

function hasRoom(subnets: string, unless: string, fix: string): Condition {
  const zones = expr`distinct(${subnets}[*].availability_zone)`;
  const withRoom = expr`distinct([for subnet in ${subnets} : subnet.availability_zone if subnet.available_ip_address_count >= ${FREE_ADDRESSES}])`;
  return {
    condition: expr`${unless} || length(${withRoom}) >= min(2, length(${zones}))`,
    errorMessage: `EKS needs ${FREE_ADDRESSES} free addresses in two zones for the control plane, and its subnets have fewer in ${expr`join(", ", setsubtract(${zones}, ${withRoom}))`}. ${fix}`,
  };
}

/** Judges existing subnets, unless those that are looked up are only a sample of them. */
export function roomToCreate(cluster: ClusterBase, subnets: () => string, isSample: () => string): Condition[] {
  return planCheck(cluster, FULL, () =>
    hasRoom(
      subnets(),
      expr`length(${LiveCluster.of(cluster, cluster).clusters}) > 0 || ${isSample()}`,
      "Free some, or add subnets of those zones to controlPlaneSubnetIds.",
    ),
  );
}

/** The provider changes the version before the subnets, so this judges those that the running cluster has. */
export function roomToUpgrade(cluster: ClusterBase): Condition[] {
  return planCheck(cluster, FULL, () => {
    const { clusters } = LiveCluster.of(cluster, cluster);
    const ids = expr`flatten([for live in ${clusters} : tolist(live.vpc_config[0].subnet_ids) if live.version != ${cluster.version}])`;
    const subnets = new DataSource<DataAwsSubnetConfig>(cluster, FULL.id, "aws_subnet", {
      provider: cluster._settings.env.provider,
      count: Token.asNumber(expr`length(${ids})`),
      id: expr`${ids}[count.index]`,
    }).fqn;
    return hasRoom(
      subnets,
      expr`length(${subnets}) == 0`,
      "Free some, or give it other subnets in an apply of their own, before the upgrade.",
    );
  });
}
