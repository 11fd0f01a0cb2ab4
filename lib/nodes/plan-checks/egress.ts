// Whether new compute in an existing VPC can reach the registry, EC2 and the cluster.
import { Lazy, Token } from "cdktf";
import { Construct } from "constructs";
import { Environment } from "../../aws/environment";
import { stackMayMake } from "../../aws/stack-contents";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { checkWhileNew } from "../../cluster-base/inspection";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { named } from "../../core/data-source";
import { isKnownAtPlan } from "../../core/known-at-plan";
import { Condition } from "../../core/terraform-data";
import { expr, holds, isKnown } from "../../core/text";
import { overlapAtPlan } from "../../network/cidr-blocks";
import { sampleSubnets } from "../../network/existing-subnets";
import { Placement } from "../../network/network-base";
import { ROUTE_MAKERS, SubnetRoutes } from "../../network/route-lookup";
import { VpcSurvey } from "../../network/vpc-survey";
import { none } from "../../preflight/plan-check";
import { isAcknowledged } from "../../preflight/registry";
import { errorRule, RuleInfo } from "../../preflight/rule";
import { NodeGroupOptions } from "../options";
import { inPlacedZones, PLACEMENT_PLAN_CHECKS } from "./subnets";

const NO_JOIN = "Instances failed to join the kubernetes cluster";

export const EGRESS_PLAN_CHECKS = {
  nat: errorRule(
    "nat-leads-nowhere",
    "An existing subnet whose NAT gateway is deleted, or has no way out itself.",
    NO_JOIN,
  ),
  missing: errorRule(
    "endpoint-missing",
    "An existing subnet with no route out, in a VPC that lacks an endpoint for its nodes or private DNS on one.",
    NO_JOIN,
  ),
  closed: errorRule(
    "endpoint-shuts-out-nodes",
    "An existing VPC endpoint that nodes must call, whose security groups do not admit them.",
    NO_JOIN,
  ),
  allowList: errorRule(
    "allow-list-misses-nat",
    "An allow-list without the address of the nodes' existing NAT gateway, with the private endpoint off.",
    NO_JOIN,
  ),
};

const RULE_MAKERS = /^aws_(security_group|security_group_rule|default_security_group|vpc_security_group_ingress_rule)$/;

/** The options of a node group. Fargate and Auto Mode have none of them. */
type Nodes = Partial<NodeGroupOptions>;

export function egressConditions(
  scope: Construct,
  cluster: ClusterBase,
  placement: Partial<Placement>,
  nodes: Nodes = {},
): Condition[] {
  const { env, network, made } = cluster._settings;
  const ids = placement.existingSubnetIds;
  if (!ids?.length || !network || network._spec || usesProxy(nodes)) return [];
  // Whoever waives the check of the routes has some other way out.
  const isWaived = (): boolean => isAcknowledged(scope, PLACEMENT_PLAN_CHECKS.noRoute.id);
  if (isWaived()) return [];
  const applies = (rule: RuleInfo) => (): boolean =>
    !isWaived() && isKnownAtPlan(scope, [network.vpcId, ids]) && !(rule === closed && stackMayMake(scope, RULE_MAKERS));
  /** `faults` gives a token for what is wrong with one `subnet`, as a list. */
  const refuse = (rule: RuleInfo, faults: (vpc: VpcSurvey) => string, say: (faults: string) => string): Condition[] =>
    checkWhileNew(scope, cluster, { rule, madeBy: ROUTE_MAKERS, applies: applies(rule) }, (isNew) => {
      // The participants of a shared VPC cannot see its owner's gateways and interfaces.
      const { accountId } = Environment.of(scope, env.provider);
      const isDue = expr`${isNew} ? alltrue([for subnet in ${sampleSubnets(scope, env, ids)} : subnet.owner_id == ${accountId}]) : false`;
      const subnets = inPlacedZones(SubnetRoutes.of(scope, env, ids).subnets, placement);
      const found = faults(VpcSurvey.of(scope, env, network.vpcId, isDue));
      return none(
        named(scope, rule.id, expr`flatten([for subnet in [for one in ${subnets} : one if ${isDue}] : ${found}])`),
        say,
      );
    });

  const { nat, missing, closed, allowList } = EGRESS_PLAN_CHECKS;
  const services = Token.asString(Lazy.anyValue({ produce: () => servicesOf(cluster, nodes) }));
  const isPublicOnly = made?.endpoint?.privateAccess === false;
  const lacked = (vpc: VpcSurvey): string => {
    const absent = expr`[for service in ${services} : service if length(${resolving(vpc)}) == 0]`;
    const hasS3 = expr`subnet.has_hidden_route || anytrue([for one in ${vpc.endpoints} : endswith(one.service_name, ".s3")])`;
    return expr`concat(${absent}, compact([${hasS3} ? "" : "s3", ${isPublicOnly ? "the cluster (endpoint.privateAccess)" : ""}]))`;
  };
  const isCutOff = (vpc: VpcSurvey): string =>
    expr`subnet.is_plain && !contains(${vpc.tablesWithVpn}, subnet.table_id) && !contains(keys(${vpc.workingNats}), subnet.nat_gateway_id)`;
  const allowed = made?.endpoint?.publicCidrs ?? [];

  return [
    ...refuse(
      nat,
      (vpc) =>
        expr`[for id in compact([subnet.nat_gateway_id]) : format("%s (%s)", subnet.id, id) if ${isCutOff(vpc)} && length(${lacked(vpc)}) > 0]`,
      (culprits) =>
        `The NAT gateway of ${culprits} is deleted, or its own subnet has no route to an internet gateway; nothing there could pull an image or join the cluster. Route to a NAT gateway in a public subnet.`,
    ),
    ...refuse(
      missing,
      (vpc) =>
        expr`[for service in ${lacked(vpc)} : service if ${isCutOff(vpc)} && subnet.nat_gateway_id == "" && subnet.has_hidden_route]`,
      (names) =>
        `One of its subnets has no route out, and the VPC has no endpoint with private DNS for ${names}; nothing there could start. Add those, or a route to a NAT gateway. With a proxy or your own DNS zones, acknowledge this rule.`,
    ),
    ...refuse(
      closed,
      (vpc) =>
        expr`[for service in ${services} : [for one in ${resolving(vpc)} : format("%s (%s)", one.id, service) if !${admits(scope, cluster, vpc, nodes)}]]`,
      (names) =>
        `Its calls go to the VPC endpoints ${names}, whose security groups do not admit it; nothing would start. Admit its subnets' ranges there on TCP 443.`,
    ),
    ...(isPublicOnly && (!isKnown(allowed) || allowed.length > 0)
      ? refuse(
          allowList,
          (vpc) => {
            const isListed = expr`anytrue([for range in ${allowed} : try(${overlapAtPlan(expr`range`, expr`format("%s/32", address)`)}, false)])`;
            return expr`[for address in compact([lookup(${vpc.workingNats}, subnet.nat_gateway_id, "")]) : format("%s/32", address) if subnet.is_plain && !${isListed}]`;
          },
          (addresses) =>
            `endpoint.privateAccess is false, and endpoint.publicCidrs lacks its NAT gateways' ${addresses}; nothing there could join the cluster. Add them, or turn privateAccess on.`,
        )
      : []),
  ];
}

/** Through a proxy, nodes need no route of their own. */
function usesProxy({ al2, al2023, bottlerocket, windows, userDataTemplate }: Nodes): boolean {
  const userData = [al2, al2023, bottlerocket, windows, userDataTemplate];
  return holds(userData, (value) => typeof value === "string" && /https?[-_]proxy/i.test(value));
}

/** The interface endpoints without which the compute never turns ready. */
function servicesOf({ _inventory: inventory }: ClusterBase, { os }: Nodes): string[] {
  const cni = inventory.serviceAccounts.find(({ name }) => name === "aws-node")?.via();
  const credentials = os && os !== "windows" && cni ? [cni === "irsa" ? "sts" : "eks-auth"] : [];
  return ["ecr.api", "ecr.dkr", ...(os ? ["ec2"] : []), ...credentials];
}

/** A token for the list of the endpoints that take the calls to `service`. */
function resolving(vpc: VpcSurvey): string {
  return expr`[for one in ${vpc.endpoints} : one if one.private_dns_enabled && endswith(one.service_name, format(".%s", service))]`;
}

/** A token for whether the endpoint `one` may admit the compute in `subnet` on 443. */
function admits(scope: Construct, cluster: ClusterBase, vpc: VpcSurvey, { securityGroupIds = [] }: Nodes): string {
  const clusterGroups = expr`${LiveCluster.of(scope, cluster).clusters}[*].vpc_config[0].cluster_security_group_id`;
  const groups = expr`flatten([${securityGroupIds}, ${clusterGroups}])`;
  const hasPort = expr`rule.ip_protocol == "-1" || contains(["tcp", "6"], rule.ip_protocol) && try(rule.from_port <= 443 && rule.to_port >= 443, false)`;
  const inRange = expr`try(${overlapAtPlan(expr`rule.cidr_ipv4`, expr`subnet.cidr_block`)}, false)`;
  // A prefix list and an IPv6 range are taken on trust.
  const isSource = expr`${inRange} || length(compact([rule.prefix_list_id, rule.cidr_ipv6])) > 0 || contains(${groups}, coalesce(rule.referenced_security_group_id, "none"))`;
  return expr`anytrue([for rule in ${vpc.endpointRules} : ${hasPort} && ${isSource} if !rule.is_egress && contains(one.security_group_ids, rule.security_group_id)])`;
}
