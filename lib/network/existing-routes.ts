// How the subnets of an existing VPC are routed, as plan checks read it.
import { IConstruct } from "constructs";
import { filters, ROUTE_TABLE, ROUTE_TABLES, RouteTable, Subnet } from "../aws/data-sources";
import { stackMayChange } from "../aws/stack-contents";
import { Expr } from "../core/expr";
import { tf } from "../core/functions";
import { DataSources } from "../preflight/data-sources";

const DEFAULT_ROUTE = "0.0.0.0/0";

const ROUTING_RESOURCES =
  /^aws_(vpc|subnet|nat_gateway|vpc_endpoint.*|.*route(_table.*)?|vpn_gateway_route_propagation)$/;

/** The reason to skip a check of routes, in a stack that may change them itself. */
export function stackMayChangeRoutes(scope: IConstruct): string | undefined {
  return stackMayChange(scope, ROUTING_RESOURCES);
}

export interface RoutedSubnet extends Pick<
  Subnet,
  "id" | "availability_zone" | "cidr_block" | "map_public_ip_on_launch"
> {
  readonly route_table_id: string;
  /** The target of its default route, or "" if that is not a NAT gateway. */
  readonly nat_gateway_id: string;
  /** Its default route leads to an internet gateway. */
  readonly is_public: boolean;
  /** It has a route to a gateway endpoint or a VPN gateway, which the provider does not list. */
  readonly has_unlisted_route: boolean;
  /** It has a route to something other than an internet gateway. */
  readonly has_private_route: boolean;
  /** Its only listed route, if it has one, is the default route to a NAT gateway. */
  readonly has_only_nat_route: boolean;
}

/** The route table of each subnet, in the same order. */
export function routeTablesOf(aws: DataSources, subnets: Expr<Pick<Subnet, "id" | "vpc_id">[]>): Expr<RouteTable[]> {
  const associated = aws.readEach(ROUTE_TABLES, subnets, (subnet) => ({
    vpcId: subnet.get("vpc_id"),
    ...filters({ "association.subnet-id": [subnet.get("id")] }),
  }));
  return aws.readEach(ROUTE_TABLE, subnets, (subnet, index) => {
    // A subnet with no route table of its own uses the VPC's main one.
    const usesMain = associated.at(index).get("ids").isEmpty();
    const name = usesMain.choose<string>("association.main", "association.subnet-id");
    return {
      vpcId: subnet.get("vpc_id"),
      filter: [{ name, values: [usesMain.choose<string>("true", subnet.get("id"))] }],
    };
  });
}

/** The id of the NAT gateway that a table's default route leads to, or "". */
export function natGatewayOf(table: Expr<RouteTable>): Expr<string> {
  const defaultRoutes = table.get("routes").where((route) => route.get("cidr_block").is(DEFAULT_ROUTE));
  return tf.join("", defaultRoutes.pluck("nat_gateway_id"));
}

export function withRoutes(aws: DataSources, subnets: Expr<Subnet[]>): Expr<RoutedSubnet[]> {
  const withUnlistedRoutes = aws.readEach(ROUTE_TABLES, subnets, (subnet) => ({
    vpcId: subnet.get("vpc_id"),
    ...filters({ "route.gateway-id": ["vpce-*", "vgw-*"] }),
  }));
  const routed = routeTablesOf(aws, subnets).map((table, index) => {
    const [subnet, routes] = [subnets.at(index), table.get("routes")];
    const toInternet = routes.where((route) => tf.startswith(route.get("gateway_id"), "igw-"));
    const hasUnlistedRoute = withUnlistedRoutes.at(index).get("ids").contains(table.get("id"));
    return Expr.object<RoutedSubnet>({
      id: subnet.get("id"),
      availability_zone: subnet.get("availability_zone"),
      cidr_block: subnet.get("cidr_block"),
      map_public_ip_on_launch: subnet.get("map_public_ip_on_launch"),
      route_table_id: table.get("id"),
      nat_gateway_id: natGatewayOf(table),
      is_public: toInternet.pluck("cidr_block").contains(DEFAULT_ROUTE),
      has_unlisted_route: hasUnlistedRoute,
      has_private_route: routes.length().isGreaterThan(toInternet.length()).or(hasUnlistedRoute),
      has_only_nat_route: routes.length().is(tf.compact([natGatewayOf(table)]).length()),
    });
  });
  return aws.local("routed-subnets", routed);
}
