import { Lazy, Token } from "cdktf";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { DataSource, named } from "../core/data-source";
import { childOf, folder, idFor } from "../core/names";
import { expr } from "../core/text";
import { lookUpTables, NAT_OF_TABLE } from "./route-lookup";

/** The interface endpoints whose security groups are read. */
const SERVICES = "[.](ec2|ecr[.]api|ecr[.]dkr|sts|eks-auth)$";

/** The NAT gateways and interface endpoints of an existing VPC. Nothing is read until some check is due. */
export class VpcSurvey extends Construct {
  /** @param isDue a token for whether the caller needs the survey, which must be known at plan */
  public static of(scope: Construct, env: Environment, vpcId: string, isDue: string): VpcSurvey {
    const home = folder(Environment.of(scope, env.provider), "surveys");
    const survey = childOf(home, idFor(scope, vpcId), (id) => new VpcSurvey(home, id, env, vpcId));
    survey.demands.push(isDue);
    return survey;
  }

  /** A token for the ids of the route tables that lead to a VPN gateway. */
  public readonly tablesWithVpn: string;

  /** A token for the `public_ip` of each NAT gateway that may reach the internet, by its id. */
  public readonly workingNats: string;

  /** A token for the list of the `aws_vpc_endpoint`s of the type Interface. */
  public readonly endpoints: string;

  /** A token for the list of the `aws_vpc_security_group_rule`s of the endpoints that nodes call. */
  public readonly endpointRules: string;

  private readonly demands: string[] = [];

  private constructor(
    scope: Construct,
    id: string,
    private readonly env: Environment,
    vpcId: string,
  ) {
    super(scope, id);
    const isDue = named(this, "is-due", Lazy.stringValue({ produce: () => expr`anytrue(${this.demands})` }));
    const inVpc = (name: string, type: string, filter: Record<string, string[]>): string =>
      this.list(name, type, isDue, { "vpc-id": [vpcId], ...filter });
    this.tablesWithVpn = inVpc("vpn-tables", "aws_route_tables", { "route.gateway-id": ["vgw-*"] });

    const natIds = inVpc("nat-ids", "aws_nat_gateways", { state: ["available", "pending"] });
    const nats = this.each("nats", "aws_nat_gateway", "id", natIds);
    // A regional gateway lies in no subnet.
    const zonal = expr`[for nat in ${nats} : nat if length(compact([nat.subnet_id])) > 0]`;
    const homes = expr`[for nat in ${zonal} : {id = nat.subnet_id, vpc_id = nat.vpc_id}]`;
    const tables = lookUpTables(folder(this, "nat-routes"), env, homes, Token.asNumber(expr`length(${zonal})`));
    const isStuck = expr`${NAT_OF_TABLE} == ${zonal}[index].id || length(table.routes) == 0 && !contains(${this.tablesWithVpn}, table.id)`;
    const stuck = expr`[for index, table in ${tables} : ${zonal}[index].id if ${isStuck}]`;
    this.workingNats = named(
      this,
      "working-nats",
      expr`{for nat in ${nats} : nat.id => join("", compact([nat.public_ip])) if !contains(${stuck}, nat.id)}`,
    );

    // The provider cannot list endpoints, but EC2 names each in the description of its interfaces.
    const interfaceIds = inVpc("interface-ids", "aws_network_interfaces", { "interface-type": ["vpc_endpoint"] });
    const interfaces = this.each("interfaces", "aws_network_interface", "id", interfaceIds);
    const endpointIds = expr`distinct(regexall("vpce-[0-9a-f]+", join(" ", ${interfaces}[*].description)))`;
    this.endpoints = this.each("endpoints", "aws_vpc_endpoint", "id", endpointIds);
    const groupIds = expr`distinct(flatten([for one in ${this.endpoints} : one.security_group_ids if can(regex(${SERVICES}, one.service_name))]))`;
    const ruleIds = this.list("rule-ids", "aws_vpc_security_group_rules", expr`length(${groupIds}) > 0`, {
      "group-id": Token.asList(groupIds),
    });
    this.endpointRules = this.each("rules", "aws_vpc_security_group_rule", "securityGroupRuleId", ruleIds);
  }

  /** A token for the ids that pass the filters. Unlike a look-up of one thing, it does not fail where there is none. */
  private list(id: string, type: string, isDue: string, filters: Record<string, string[]>): string {
    const filter = Object.entries(filters).map(([name, values]) => ({ name, values }));
    const count = Token.asNumber(expr`${isDue} ? 1 : 0`);
    return expr`flatten(${new DataSource(this, id, type, { provider: this.env.provider, count, filter }).fqn}[*].ids)`;
  }

  private each(id: string, type: string, argument: string, ids: string): string {
    const count = Token.asNumber(expr`length(${ids})`);
    return new DataSource(this, id, type, { provider: this.env.provider, count, [argument]: expr`${ids}[count.index]` })
      .fqn;
  }
}
