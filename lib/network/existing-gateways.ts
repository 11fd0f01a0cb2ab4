// The NAT gateways and interface endpoints of an existing VPC, as plan checks read them.
import {
  filters,
  idsIn,
  NAT_GATEWAY,
  NAT_GATEWAYS,
  NETWORK_INTERFACE,
  NETWORK_INTERFACES,
  ROUTE_TABLES,
  SECURITY_GROUP_RULE,
  SECURITY_GROUP_RULES,
  SecurityGroupRule,
  Subnet,
  VPC_ENDPOINT,
  VpcEndpoint,
} from "../aws/data-sources";
import { Expr } from "../core/expr";
import { isSet, tf } from "../core/functions";
import { DataSources } from "../preflight/data-sources";
import { natGatewayOf, routeTablesOf } from "./existing-routes";

export interface NatGateway {
  readonly id: string;
  /** Empty for a private NAT gateway. */
  readonly public_ip: string;
}

/** The ids of the route tables that have a route to a VPN gateway. */
export function vpnRouteTablesOf(aws: DataSources, vpcId: string): Expr<string[]> {
  return idsIn(aws.read(ROUTE_TABLES, filters({ "vpc-id": [vpcId], "route.gateway-id": ["vgw-*"] })));
}

/** The NAT gateways that may reach the internet: those whose own subnet has a route to anything but themselves. */
export function workingNatGatewaysOf(aws: DataSources, vpcId: string): Expr<NatGateway[]> {
  const ids = idsIn(aws.read(NAT_GATEWAYS, filters({ "vpc-id": [vpcId], state: ["available", "pending"] })));
  const gateways = aws.readEach(NAT_GATEWAY, ids, (id) => ({ id }));
  // A regional NAT gateway is in no subnet.
  const zonal = gateways.where((gateway) => isSet(gateway.get("subnet_id")));
  const subnets = zonal.map((gateway) =>
    Expr.object<Pick<Subnet, "id" | "vpc_id">>({ id: gateway.get("subnet_id"), vpc_id: gateway.get("vpc_id") }),
  );
  const brokenIds = routeTablesOf(aws, subnets).map((table, index) => {
    const id = zonal.at(index).get("id");
    const hasNoRoute = table
      .get("routes")
      .isEmpty()
      .and(vpnRouteTablesOf(aws, vpcId).contains(table.get("id")).not());
    return natGatewayOf(table).is(id).or(hasNoRoute).choose(id, "");
  });
  const working = gateways.where((gateway) => brokenIds.contains(gateway.get("id")).not());
  const described = working.map((gateway) =>
    Expr.object<NatGateway>({ id: gateway.get("id"), public_ip: tf.join("", tf.compact([gateway.get("public_ip")])) }),
  );
  return aws.local("working-nat-gateways", described);
}

/** The provider cannot list VPC endpoints, but EC2 names each one in the descriptions of its network interfaces. */
export function interfaceEndpointsOf(aws: DataSources, vpcId: string): Expr<VpcEndpoint[]> {
  const ids = idsIn(aws.read(NETWORK_INTERFACES, filters({ "vpc-id": [vpcId], "interface-type": ["vpc_endpoint"] })));
  const descriptions = aws.readEach(NETWORK_INTERFACE, ids, (id) => ({ id })).pluck("description");
  const endpointIds = tf.distinct(tf.regexall("vpce-[0-9a-f]+", tf.join(" ", descriptions)));
  return aws.readEach(VPC_ENDPOINT, endpointIds, (id) => ({ id }));
}

export function hasS3InterfaceEndpoint(aws: DataSources, vpcId: string): Expr<boolean> {
  return interfaceEndpointsOf(aws, vpcId).some((endpoint) => tf.endswith(endpoint.get("service_name"), ".s3"));
}

/** The rules of the security groups on the endpoints that nodes call. */
export function endpointRulesOf(aws: DataSources, vpcId: string): Expr<SecurityGroupRule[]> {
  const called = interfaceEndpointsOf(aws, vpcId).where((endpoint) =>
    tf.matches("[.](ec2|ecr(-fips)?[.](api|dkr)|sts|eks-auth)$", endpoint.get("service_name")),
  );
  const groupIds = tf.distinct(tf.flatten(called.pluck("security_group_ids")));
  // A filter cannot be empty.
  const ids = idsIn(aws.onlyIf(groupIds.isEmpty().not()).read(SECURITY_GROUP_RULES, filters({ "group-id": groupIds })));
  return aws.readEach(SECURITY_GROUP_RULE, ids, (securityGroupRuleId) => ({ securityGroupRuleId }));
}
