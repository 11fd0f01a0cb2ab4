// Whether the control plane's subnets have IP addresses for the network interfaces that a create or an upgrade adds.
import { Subnet, SUBNET } from "../../aws/data-sources";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { Expr, Value } from "../../core/expr";
import { tf } from "../../core/functions";
import { sampleIsComplete } from "../../network/existing-subnets";
import { DataSources } from "../../preflight/data-sources";
import { definePlanChecks, failIf, Failure } from "../../preflight/plan-check";
import { ExistingNetworkSubject } from "./network";

const NEEDED = 5;

const FULL = {
  id: "control-plane-subnets-full",
  summary: `Subnets without ${NEEDED} available IP addresses in each of two Availability Zones, when a cluster is created or upgraded.`,
  awsError: "need at least 5 IPs in each subnet to be free for this operation",
};

export const CREATE_ADDRESS_CHECKS = definePlanChecks<ExistingNetworkSubject>([
  {
    ...FULL,
    when: "on-create",
    check: ({ subnets, subnetIds }, aws) =>
      unlessAvailable(
        aws,
        subnets(),
        sampleIsComplete(subnetIds),
        "Release some addresses, or add subnets of those Availability Zones to controlPlaneSubnetIds.",
      ),
  },
]);

export const UPGRADE_ADDRESS_CHECKS = definePlanChecks<ClusterBase>([
  {
    ...FULL,
    when: "always",
    check(cluster, aws) {
      const { network, created } = cluster._settings;
      // Nodes and pods can fill only the subnets that they share with the control plane.
      if (network?._spec && network._spec.controlPlaneSubnets !== "private" && !created?.autoMode) return undefined;
      // The provider changes the version before the subnets, so these are the subnets that the running cluster has.
      const ids = LiveCluster.of(cluster, cluster)
        .clusters.where((live) => live.get("version").isNot(cluster.version))
        .flatMap((live) => live.get("vpc_config").at(0).get("subnet_ids"));
      return unlessAvailable(
        aws,
        aws.readEach(SUBNET, ids, (id) => ({ id })),
        true,
        "Release some addresses, or move the control plane to other subnets in a separate apply before the upgrade.",
      );
    },
  },
]);

function unlessAvailable(aws: DataSources, subnets: Expr<Subnet[]>, isComplete: Value<boolean>, fix: string): Failure {
  const zonesOf = (list: Expr<Subnet[]>): Expr<string[]> => tf.distinct(list.pluck("availability_zone"));
  const usable = subnets.where((subnet) => subnet.get("available_ip_address_count").isGreaterThan(NEEDED - 1));
  const [zones, usableZones] = [zonesOf(subnets), aws.local("zones-with-addresses", zonesOf(usable))];
  return failIf(usableZones.length().isLessThan(tf.min(2, zones.length())).and(isComplete), {
    message: `EKS needs ${NEEDED} available IP addresses in each of two Availability Zones for the control plane, and its subnets have fewer in ${tf.join(", ", tf.setsubtract(zones, usableZones))}.`,
    fix,
  });
}
