// What only AWS knows of the existing subnets that a node group or Fargate profile runs in.
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { subnetsInVpc } from "../../control-plane/plan-checks/network";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { sampleSubnets } from "../../network/existing-subnets";
import { Placement } from "../../network/network-base";
import { SubnetRoutes } from "../../network/route-lookup";
import { none, planCheck } from "../../preflight/plan-check";
import { errorRule, RuleInfo } from "../../preflight/rule";

export type ComputeKind = "managed" | "self-managed" | "fargate" | "auto-mode";

export const PLACEMENT_PLAN_CHECKS = {
  noPublicAddress: errorRule(
    "subnet-assigns-no-public-address",
    "Nodes in an existing public subnet that assigns no public address.",
    "Ec2SubnetInvalidConfiguration",
  ),
  noIpv6Address: errorRule(
    "subnet-assigns-no-ipv6",
    "Nodes of an IPv6 cluster in an existing subnet that assigns no IPv6 address.",
    "Ec2SubnetMissingIpv6Assignment",
  ),
  noRoute: errorRule(
    "subnet-has-no-route",
    "An existing subnet with no route out of the VPC that its nodes can use, and no gateway endpoint for S3.",
    "Instances failed to join the kubernetes cluster",
  ),
  fargateInPublic: errorRule(
    "fargate-subnet-is-public",
    "A Fargate profile in an existing subnet whose default route is an internet gateway.",
    "provided in Fargate Profile is not a private subnet",
  ),
  noPodSubnet: errorRule(
    "zone-without-pod-subnet",
    "Nodes in a zone for which `podSubnetIds` has no subnet.",
    'ENIConfig.crd.k8s.amazonaws.com "…" not found',
  ),
};

const { noPublicAddress, noIpv6Address, noRoute, fargateInPublic, noPodSubnet } = PLACEMENT_PLAN_CHECKS;

/** A token for those of the subnets that lie in the placement's zones. */
export function inPlacedZones(subnets: string, { zones }: Partial<Placement>): string {
  return zones ? expr`[for subnet in ${subnets} : subnet if contains(${zones}, subnet.availability_zone)]` : subnets;
}

export function placementConditions(
  scope: Construct,
  cluster: ClusterBase,
  { existingSubnetIds: ids, zones, tier }: Partial<Placement>,
  kind: ComputeKind,
): Condition[] {
  if (!ids?.length) return [];
  const { env, ipFamily, made, network } = cluster._settings;
  const subnets = (): string => inPlacedZones(sampleSubnets(scope, env, ids), { zones });
  const routed = (): string => inPlacedZones(SubnetRoutes.of(scope, env, ids).subnets, { zones });
  const refuse = (rule: RuleInfo, among: () => string, isAtFault: string, say: (ids: string) => string): Condition[] =>
    planCheck(scope, rule, () => none(expr`[for subnet in ${among()} : subnet.id if ${isAtFault}]`, say));

  const vpcId = made && network ? network.vpcId : cluster._attributes.vpcId;
  // Auto Mode's subnets are the control plane's, whose VPC is checked there.
  const conditions = kind === "auto-mode" ? [] : subnetsInVpc(scope, subnets, vpcId, "Its");
  const noAddress = (culprits: string): string =>
    `Nodes get no public address in the public subnets ${culprits}, and would never join. Turn on MapPublicIpOnLaunch there, or use private subnets.`;
  if (kind === "fargate") {
    const say = (culprits: string): string =>
      `Its subnets include ${culprits}, with a route to an internet gateway; EKS takes only private ones. Leave those out.`;
    conditions.push(...refuse(fargateInPublic, routed, expr`subnet.is_public`, say));
  } else if (tier === "public") {
    conditions.push(...refuse(noPublicAddress, subnets, expr`!subnet.map_public_ip_on_launch`, noAddress));
  } else if (kind === "managed") {
    conditions.push(
      ...refuse(noPublicAddress, routed, expr`subnet.is_public && !subnet.map_public_ip_on_launch`, noAddress),
    );
  }
  conditions.push(
    ...refuse(
      noRoute,
      routed,
      // For the other kinds, the checks above judge a public subnet.
      (kind === "self-managed" || kind === "auto-mode") && tier !== "public"
        ? expr`!subnet.has_other_way && !(subnet.is_public && subnet.map_public_ip_on_launch)`
        : expr`!subnet.has_other_way && !subnet.is_public`,
      (culprits) =>
        `Nothing in ${culprits} could pull an image or join the cluster: there is no usable route out of the VPC, and no gateway endpoint for S3. Add a route to a NAT gateway, or VPC endpoints. With a proxy inside the VPC, acknowledge this rule.`,
    ),
  );
  if (ipFamily === "ipv6") {
    const say = (culprits: string): string =>
      `ipFamily is "ipv6", but nodes get no IPv6 address in ${culprits}, and would never join. Turn on AssignIpv6AddressOnCreation there.`;
    conditions.push(...refuse(noIpv6Address, subnets, expr`!subnet.assign_ipv6_address_on_creation`, say));
  }
  const podZones = made && kind.endsWith("managed") ? network?._podSubnets?.zones : undefined;
  if (podZones) {
    const say = (culprits: string): string =>
      `podSubnetIds has no subnet in the zone of ${culprits}, so pods on the nodes there would get no address. Add one, or leave that zone out.`;
    conditions.push(...refuse(noPodSubnet, subnets, expr`!contains(${podZones}, subnet.availability_zone)`, say));
  }
  return conditions;
}
