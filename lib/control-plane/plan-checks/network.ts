// What only AWS knows of the control plane's network.
import { DataAwsVpc, DataAwsVpcConfig } from "@cdktf/provider-aws/lib/data-aws-vpc";
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { inspect } from "../../cluster-base/inspection";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { ZONES_WITHOUT_EKS } from "../../facts/partitions";
import { overlapAtPlan } from "../../network/cidr-blocks";
import { SAMPLE_SIZE, sampleSubnets } from "../../network/existing-subnets";
import { NetworkBase } from "../../network/network-base";
import { none, planCheck } from "../../preflight/plan-check";
import { errorRule, RuleInfo } from "../../preflight/rule";
import { roomToCreate, roomToUpgrade } from "./ip-addresses";

const CHECKS = {
  oneZone: errorRule(
    "control-plane-one-zone",
    "Existing subnets for the control plane that all lie in one zone.",
    "Subnets specified must be in at least two different AZs",
  ),
  refusedZone: errorRule(
    "control-plane-refused-zone",
    "An existing subnet for the control plane in a zone that EKS refuses.",
    "UnsupportedAvailabilityZoneException",
  ),
  otherVpc: errorRule("subnet-in-other-vpc", "An existing subnet in another VPC than the cluster's."),
  noIpv6Range: errorRule(
    "subnet-without-ipv6",
    "An existing subnet with no IPv6 range for the control plane of an IPv6 cluster.",
  ),
  serviceCidr: errorRule(
    "service-cidr-overlaps-existing-vpc",
    "A `serviceCidr` that overlaps a range of an existing VPC.",
  ),
  dnsOff: errorRule(
    "vpc-dns-off",
    "An existing VPC without DNS support or DNS hostnames, for a new cluster.",
    "Instances failed to join the kubernetes cluster",
  ),
};

export const NETWORK_PLAN_CHECKS: RuleInfo[] = Object.values(CHECKS);

export function subnetsInVpc(scope: Construct, subnets: () => string, vpcId: string, whose: string): Condition[] {
  return planCheck(scope, CHECKS.otherVpc, () =>
    none(
      expr`[for subnet in ${subnets()} : subnet.id if subnet.vpc_id != ${vpcId}]`,
      (ids) =>
        `${whose} subnets include ${ids}, outside the cluster's VPC ${vpcId}; EKS needs them all in one. Use subnets of that VPC.`,
    ),
  );
}

/** The preconditions of a cluster's resource. */
export function controlPlaneConditions(scope: ClusterBase, network: NetworkBase): Condition[] {
  const { env, ipFamily, made } = scope._settings;
  // Nodes and pods can fill only the subnets that they share with the control plane.
  if (network._spec)
    return network._spec.controlPlaneSubnets === "private" || made?.autoMode ? roomToUpgrade(scope) : [];
  const subnetIds = network.controlPlaneSubnetIds;
  const subnets = (): string => sampleSubnets(scope, env, subnetIds);
  const isSample = (): string => expr`length(${subnetIds}) > max(length(${subnets()}), ${SAMPLE_SIZE})`;
  const conditions = [
    ...planCheck(scope, CHECKS.oneZone, () => {
      const zones = expr`distinct(${subnets()}[*].availability_zone)`;
      return {
        condition: expr`length(${zones}) > 1 || ${isSample()}`,
        errorMessage: `The control plane's subnets are all in ${expr`join(", ", ${zones})`}, and EKS needs two zones. Add a subnet of another zone to controlPlaneSubnetIds.`,
      };
    }),
    ...planCheck(scope, CHECKS.refusedZone, () =>
      none(
        expr`[for subnet in ${subnets()} : format("%s (%s)", subnet.id, subnet.availability_zone_id) if contains(${ZONES_WITHOUT_EKS}, subnet.availability_zone_id)]`,
        (ids) =>
          `EKS puts no control plane in the zone of ${ids}. Set controlPlaneSubnetIds to subnets of other zones; nodes can stay.`,
      ),
    ),
    ...subnetsInVpc(scope, subnets, network.vpcId, "The control plane's"),
    ...roomToCreate(scope, subnets, isSample),
    ...roomToUpgrade(scope),
    ...dnsConditions(scope, network.vpcId),
  ];
  if (ipFamily === "ipv6") {
    const hasRange = (): Condition =>
      none(
        expr`[for subnet in ${subnets()} : subnet.id if length(compact([subnet.ipv6_cidr_block])) == 0]`,
        (ids) =>
          `ipFamily is "ipv6", but there is no IPv6 range on ${ids}; EKS would refuse the cluster. Use dual-stack subnets.`,
      );
    return [...conditions, ...planCheck(scope, CHECKS.noIpv6Range, hasRange)];
  }
  const serviceCidr = made?.serviceCidr;
  if (serviceCidr === undefined) return conditions;
  const isClear = (): Condition =>
    clearOfVpc(serviceCidr, new DataAwsVpc(scope, "vpc", { provider: env.provider, id: network.vpcId }));
  return [...conditions, ...planCheck(scope, CHECKS.serviceCidr, isClear)];
}

function dnsConditions(cluster: ClusterBase, vpcId: string): Condition[] {
  return inspect<DataAwsVpcConfig>(cluster, cluster, {
    rule: CHECKS.dnsOff,
    subject: "vpcId",
    type: "aws_vpc",
    config: { id: vpcId },
    madeBy: /^aws_vpc$/,
    judge: (vpcs) => ({
      condition: expr`alltrue([for vpc in ${vpcs} : vpc.enable_dns_support && vpc.enable_dns_hostnames])`,
      errorMessage: `vpcId is ${vpcId}, where DNS support or DNS hostnames are off; nodes could not register. Turn on enableDnsSupport and enableDnsHostnames there.`,
    }),
  });
}

function clearOfVpc(serviceCidr: string, vpc: DataAwsVpc): Condition {
  const ranges = expr`[for one in ${vpc.fqn}.cidr_block_associations : one.cidr_block if one.state == "associated"]`;
  return none(
    expr`[for range in ${ranges} : range if ${overlapAtPlan(expr`range`, serviceCidr)}]`,
    (names) =>
      `serviceCidr is "${serviceCidr}", which overlaps the VPC's range ${names}; EKS would refuse it. Use a range outside the VPC, or remove it.`,
  );
}
