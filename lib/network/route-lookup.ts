import { Lazy, Token } from "cdktf";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { stackMayMake } from "../aws/stack-contents";
import { DataSource, named } from "../core/data-source";
import { childOf, folder, idFor } from "../core/names";
import { expr, isKnown } from "../core/text";
import { SAMPLE_SIZE, sampleSubnets } from "./existing-subnets";

/** The resource types by which a stack may change the way out of an existing VPC. */
export const ROUTE_MAKERS =
  /^aws_(vpc|subnet|nat_gateway|vpc_endpoint.*|.*route(_table.*)?|vpn_gateway_route_propagation)$/;

/** A token for the list of the route tables of the first `count` subnets. Each has its `id` and `vpc_id`. */
export function lookUpTables(scope: Construct, env: Environment, subnets: string, count: number): string {
  const common = { provider: env.provider, count, vpcId: expr`${subnets}[count.index].vpc_id` };
  const subnetId = expr`${subnets}[count.index].id`;
  // A subnet with no table of its own follows the VPC's main one.
  const own = new DataSource(scope, "own", "aws_route_tables", {
    ...common,
    filter: [{ name: "association.subnet-id", values: [subnetId] }],
  }).fqn;
  const hasOwn = expr`length(${own}[count.index].ids) > 0`;
  const name = expr`${hasOwn} ? "association.subnet-id" : "association.main"`;
  const filter = [{ name, values: [expr`${hasOwn} ? ${subnetId} : "true"`] }];
  return new DataSource(scope, "table", "aws_route_table", { ...common, filter }).fqn;
}

/** A token for the id of the NAT gateway behind the default route of `table`, or "". */
export const NAT_OF_TABLE = expr`join("", [for route in table.routes : route.nat_gateway_id if route.cidr_block == "0.0.0.0/0"])`;

/** How existing subnets are routed. A stack that may change the routes itself looks nothing up. */
export class SubnetRoutes extends Construct {
  public static of(scope: Construct, env: Environment, subnetIds: string[]): SubnetRoutes {
    const home = folder(Environment.of(scope, env.provider), "routes");
    return childOf(home, idFor(scope, expr`${subnetIds}`), (id) => new SubnetRoutes(home, id, env, subnetIds));
  }

  /** A token for a list with the facts of each subnet, as the constructor names them. */
  public readonly subnets: string;

  private constructor(scope: Construct, id: string, env: Environment, subnetIds: string[]) {
    super(scope, id);
    const subnets = sampleSubnets(this, env, subnetIds);
    const size = isKnown(subnetIds) ? subnetIds.length : SAMPLE_SIZE;
    const count = Token.asNumber(Lazy.anyValue({ produce: () => (stackMayMake(this, ROUTE_MAKERS) ? 0 : size) }));
    const tables = lookUpTables(this, env, subnets, count);
    // The provider leaves the routes of gateway endpoints, and those that a VPN propagates, out of a table's list.
    const hidden = new DataSource(this, "hidden", "aws_route_tables", {
      provider: env.provider,
      count,
      vpcId: expr`${subnets}[count.index].vpc_id`,
      filter: [{ name: "route.gateway-id", values: ["vpce-*", "vgw-*"] }],
    }).fqn;

    const toGateway = expr`[for route in table.routes : route.cidr_block if startswith(route.gateway_id, "igw-")]`;
    const hasHiddenRoute = expr`contains(${hidden}[index].ids, table.id)`;
    const facts = {
      id: expr`${subnets}[index].id`,
      availability_zone: expr`${subnets}[index].availability_zone`,
      cidr_block: expr`${subnets}[index].cidr_block`,
      map_public_ip_on_launch: expr`${subnets}[index].map_public_ip_on_launch`,
      table_id: expr`table.id`,
      nat_gateway_id: NAT_OF_TABLE,
      is_public: expr`contains(${toGateway}, "0.0.0.0/0")`,
      has_hidden_route: hasHiddenRoute,
      has_other_way: expr`length(table.routes) > length(${toGateway}) || ${hasHiddenRoute}`,
      // No listed route but, at most, the default one to a NAT gateway.
      is_plain: expr`length(table.routes) == length(compact([${NAT_OF_TABLE}]))`,
    };
    this.subnets = named(this, "facts", expr`[for index, table in ${tables} : ${facts}]`);
  }
}
