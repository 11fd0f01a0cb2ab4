// Whether new nodes or Fargate pods in an existing VPC can reach Amazon ECR, EC2 and the cluster. These checks read far
// more than a plan check should, so add no more of their kind.
import { EksCluster, SecurityGroupRule, VpcEndpoint } from "../../aws/data-sources";
import { stackMayChange } from "../../aws/stack-contents";
import { accountIdOf } from "../../cluster-base/checks";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { Expr } from "../../core/expr";
import { isSet, tf } from "../../core/functions";
import { isKnown } from "../../core/text";
import { overlapAtPlan } from "../../network/cidr-blocks";
import {
  endpointRulesOf,
  hasS3InterfaceEndpoint,
  interfaceEndpointsOf,
  vpnRouteTablesOf,
  workingNatGatewaysOf,
} from "../../network/existing-gateways";
import { RoutedSubnet, stackMayChangeRoutes } from "../../network/existing-routes";
import { DataSources } from "../../preflight/data-sources";
import { definePlanChecks, failIfAny, unlessKnownAtPlan } from "../../preflight/plan-check";
import { isAcknowledged } from "../../preflight/registry";
import { fipsServicesOf } from "../endpoints";
import { candidateSubnets, PlacementSubject, routedSubnets } from "./subject";
import { NO_ROUTE_ID } from "./subnets";

export interface EgressSubject extends PlacementSubject {
  readonly vpcId: string;
}

const NEW_NODES = { when: "on-create", awsError: "Instances failed to join the kubernetes cluster", skip } as const;

const SECURITY_GROUP_RESOURCES =
  /^aws_(security_group|security_group_rule|default_security_group|vpc_security_group_ingress_rule)$/;

export const EGRESS_CHECKS = definePlanChecks<EgressSubject>([
  {
    id: "nat-leads-nowhere",
    summary: "An existing subnet whose NAT gateway is deleted, or has no outbound internet access itself.",
    ...NEW_NODES,
    check: (subject, aws) =>
      failIfAny(
        faultsOfSubnets(subject, aws, (subnet, vpc) => {
          const isStranded = isCutOff(subject, vpc, subnet).and(missingEndpoints(subject, vpc, subnet).isEmpty().not());
          return tf
            .compact([subnet.get("nat_gateway_id")])
            .where(() => isStranded)
            .map((id) => tf.format("%s (%s)", subnet.get("id"), id));
        }),
        (culprits) => ({
          message: `The NAT gateway of ${culprits} is deleted, or its own subnet has no route to an internet gateway, so nothing there could pull a container image or join the cluster.`,
          fix: "Route the subnet to a NAT gateway in a public subnet.",
        }),
      ),
  },
  {
    id: "endpoint-missing",
    summary:
      "An existing subnet with no outbound internet access, in a VPC that lacks a VPC endpoint that its nodes need, or private DNS on one.",
    ...NEW_NODES,
    check: (subject, aws) =>
      failIfAny(
        faultsOfSubnets(subject, aws, (subnet, vpc) => {
          const reliesOnEndpoints = subnet
            .get("nat_gateway_id")
            .is("")
            .and(reachesS3(subject, vpc, subnet));
          return missingEndpoints(subject, vpc, subnet).where(() =>
            reliesOnEndpoints.and(isCutOff(subject, vpc, subnet)),
          );
        }),
        (services) => ({
          message: `One of the subnets has no outbound internet access, and the VPC has no endpoint with private DNS for ${services}, so no node or pod there could start.`,
          fix: "Add those VPC endpoints, or a route to a NAT gateway. If you use a proxy or DNS zones of your own, acknowledge this rule.",
        }),
      ),
  },
  {
    id: "endpoint-shuts-out-nodes",
    summary: "An existing VPC endpoint that nodes must call, whose security groups do not allow HTTPS from them.",
    ...NEW_NODES,
    skip: (subject) => skip(subject) ?? stackMayChange(subject.scope, SECURITY_GROUP_RESOURCES),
    check: (subject, aws) =>
      failIfAny(
        faultsOfSubnets(subject, aws, (subnet, vpc) =>
          servicesCalled(subject).flatMap((service) =>
            endpointsFor(subject, vpc, service)
              .where((endpoint) =>
                endpointRulesOf(vpc, subject.vpcId)
                  .where((rule) => endpoint.get("security_group_ids").contains(rule.get("security_group_id")))
                  .some((rule) => allowsHttps(subject, vpc, rule, subnet))
                  .not(),
              )
              .map((endpoint) => tf.format("%s (%s)", endpoint.get("id"), service)),
          ),
        ),
        (endpoints) => ({
          message: `The security groups of the VPC endpoints ${endpoints} do not allow HTTPS from the subnets, so no node or pod there could start.`,
          fix: "Add an inbound rule for TCP 443 from the subnets' CIDR blocks.",
        }),
      ),
  },
  {
    id: "allow-list-misses-nat",
    summary:
      "Public access CIDRs without the IP address of the nodes' existing NAT gateway, while the private endpoint is off.",
    ...NEW_NODES,
    check(subject, aws) {
      const { privateAccess, publicCidrs = [] } = subject.cluster._settings.created?.endpoint ?? {};
      if (privateAccess !== false || (isKnown(publicCidrs) && publicCidrs.length === 0)) return undefined;
      const unlisted = faultsOfSubnets(subject, aws, (subnet, vpc) => {
        const used = workingNatGatewaysOf(vpc, subject.vpcId).where((gateway) =>
          subnet.get("has_only_nat_route").and(gateway.get("id").is(subnet.get("nat_gateway_id"))),
        );
        return tf
          .compact(used.pluck("public_ip"))
          .map((address) => tf.format("%s/32", address))
          .where((address) =>
            Expr.of(publicCidrs)
              .some((block) => tf.try(overlapAtPlan(block, address), false))
              .not(),
          );
      });
      return failIfAny(unlisted, (addresses) => ({
        message: `endpoint.privateAccess is false, and endpoint.publicCidrs does not include the NAT gateways' ${addresses}, so no node could join the cluster.`,
        fix: "Add those addresses, or turn privateAccess on.",
      }));
    },
  },
]);

function skip({ scope, vpcId, placement, spec }: EgressSubject): string | undefined {
  const proxy = spec?.system.configuresProxy(spec.props);
  if (proxy) return `${proxy} configures an HTTP proxy, through which nodes need no route of their own.`;
  if (isAcknowledged(scope, NO_ROUTE_ID))
    return `${NO_ROUTE_ID} is acknowledged, so the subnets are taken to have some other outbound internet access.`;
  return (
    unlessKnownAtPlan(scope, "the ids of the VPC and its subnets", [vpcId, placement.existingSubnetIds]) ??
    stackMayChangeRoutes(scope)
  );
}

/** The participants of a shared VPC cannot see its owner's gateways and network interfaces, so those are not read. */
function faultsOfSubnets(
  subject: EgressSubject,
  aws: DataSources,
  faultsOf: (subnet: Expr<RoutedSubnet>, vpc: DataSources) => Expr<string[]>,
): Expr<string[]> {
  const isOwner = candidateSubnets(subject)
    .some((subnet) => subnet.get("owner_id").isNot(accountIdOf(subject)))
    .not();
  const subnets = routedSubnets(subject, aws).where(() => isOwner);
  return aws.local(
    "egress-faults",
    subnets.flatMap((subnet) => faultsOf(subnet, aws.onlyIf(isOwner))),
  );
}

function isCutOff({ vpcId }: EgressSubject, vpc: DataSources, subnet: Expr<RoutedSubnet>): Expr<boolean> {
  const hasVpn = vpnRouteTablesOf(vpc, vpcId).contains(subnet.get("route_table_id"));
  const hasNat = workingNatGatewaysOf(vpc, vpcId).pluck("id").contains(subnet.get("nat_gateway_id"));
  return subnet.get("has_only_nat_route").and(hasVpn.or(hasNat).not());
}

/** The services without which the compute never becomes ready. */
function servicesCalled({ cluster, spec }: EgressSubject): Expr<string[]> {
  return Expr.atSynth<string[]>(() => {
    const cni = cluster._inventory.serviceAccountsNamed("aws-node")[0]?.via();
    const credentials = spec?.system.platform === "linux" && cni ? [cni === "irsa" ? "sts" : "eks-auth"] : [];
    return ["ecr.api", "ecr.dkr", ...(spec ? ["ec2", ...fipsServicesOf(spec)] : []), ...credentials];
  });
}

/** The interface endpoints that receive the calls to a service. */
function endpointsFor({ vpcId }: EgressSubject, vpc: DataSources, service: Expr<string>): Expr<VpcEndpoint[]> {
  return interfaceEndpointsOf(vpc, vpcId).where((endpoint) =>
    endpoint.get("private_dns_enabled").and(tf.endswith(endpoint.get("service_name"), tf.format(".%s", service))),
  );
}

function reachesS3({ vpcId }: EgressSubject, vpc: DataSources, subnet: Expr<RoutedSubnet>): Expr<boolean> {
  return subnet.get("has_unlisted_route").or(hasS3InterfaceEndpoint(vpc, vpcId));
}

/** What the subnet could not reach without outbound internet access. */
function missingEndpoints(subject: EgressSubject, vpc: DataSources, subnet: Expr<RoutedSubnet>): Expr<string[]> {
  const absent = servicesCalled(subject).where((service) => endpointsFor(subject, vpc, service).isEmpty());
  const s3 = reachesS3(subject, vpc, subnet).choose<string>("", "s3");
  const isPublicOnly = subject.cluster._settings.created?.endpoint?.privateAccess === false;
  return tf.concat(absent, tf.compact([s3, isPublicOnly ? "the cluster (endpoint.privateAccess)" : ""]));
}

function allowsHttps(
  subject: EgressSubject,
  vpc: DataSources,
  rule: Expr<SecurityGroupRule>,
  subnet: Expr<RoutedSubnet>,
): Expr<boolean> {
  const clusters = vpc.canRun ? LiveCluster.of(subject.scope, subject.cluster).clusters : Expr.of<EksCluster>([]);
  const clusterGroups = clusters.map((live) => live.get("vpc_config").at(0).get("cluster_security_group_id"));
  const ownGroups = tf.flatten(Expr.of([Expr.of(subject.spec?.props.securityGroupIds ?? []), clusterGroups]));
  const protocol = rule.get("ip_protocol");
  const spans443 = tf.try(rule.get("from_port").isLessThan(444).and(rule.get("to_port").isGreaterThan(442)), false);
  const hasPort = protocol.is("-1").or(Expr.of(["tcp", "6"]).contains(protocol).and(spans443));
  const hasSource = tf
    .try(overlapAtPlan(rule.get("cidr_ipv4"), subnet.get("cidr_block")), false)
    // A prefix list and an IPv6 CIDR block are taken on trust.
    .or(isSet(rule.get("prefix_list_id")).or(isSet(rule.get("cidr_ipv6"))))
    .or(tf.compact([rule.get("referenced_security_group_id")]).some((id) => ownGroups.contains(id)));
  return rule.get("is_egress").not().and(hasPort).and(hasSource);
}
