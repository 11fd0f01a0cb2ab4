import { EgressOnlyInternetGateway } from "@cdktf/provider-aws/lib/egress-only-internet-gateway";
import { Eip } from "@cdktf/provider-aws/lib/eip";
import { InternetGateway } from "@cdktf/provider-aws/lib/internet-gateway";
import { NatGateway } from "@cdktf/provider-aws/lib/nat-gateway";
import { Route, RouteConfig } from "@cdktf/provider-aws/lib/route";
import { RouteTable } from "@cdktf/provider-aws/lib/route-table";
import { RouteTableAssociation } from "@cdktf/provider-aws/lib/route-table-association";
import type { Subnet } from "@cdktf/provider-aws/lib/subnet";
import { Construct } from "constructs";
import { VpcContext } from "./vpc-context";
import { Tier } from "./vpc-spec";

/** The prefix into which DNS64 maps IPv4 addresses. */
const NAT64_PREFIX = "64:ff9b::/96";

/** The gateways and route tables of a VPC. */
export class Routing {
  public readonly natGateways: NatGateway[] = [];
  public readonly tables: Record<Tier, RouteTable[]> = { private: [], public: [], intra: [] };

  public constructor(
    private readonly vpc: VpcContext,
    subnets: Record<Tier, Subnet[]>,
  ) {
    const { scope, spec, provider, vpcId } = vpc;
    if (subnets.public.length > 0) {
      const gateway = new InternetGateway(scope, "internet", { provider, vpcId, tags: vpc.tags() });
      const table = this.addTable("public", "public", subnets.public);
      const route = this.addRoute(table, "internet", { destinationCidrBlock: "0.0.0.0/0", gatewayId: gateway.id });
      if (spec.ipv6) this.addRoute(table, "internet-ipv6", { destinationIpv6CidrBlock: "::/0", gatewayId: gateway.id });
      const natCount = { "per-zone": spec.zoneCount, single: 1, none: 0 }[spec.nat];
      subnets.public.slice(0, natCount).forEach((subnet, slot) => this.addNat(`nat-${slot}`, subnet, route));
    }
    const egress = spec.ipv6
      ? new EgressOnlyInternetGateway(scope, "egress", { provider, vpcId, tags: vpc.tags() })
      : undefined;
    // Each Availability Zone has its own route table whatever `nat` is, so that changing `nat` only updates routes.
    subnets.private.forEach((subnet, slot) => {
      const table = this.addTable("private", `private-${slot}`, [subnet]);
      const nat = this.natGateways[slot] ?? this.natGateways[0];
      if (nat) this.addRoute(table, "nat", { destinationCidrBlock: "0.0.0.0/0", natGatewayId: nat.id });
      if (nat && egress)
        this.addRoute(table, "nat64", { destinationIpv6CidrBlock: NAT64_PREFIX, natGatewayId: nat.id });
      if (egress) this.addRoute(table, "egress", { destinationIpv6CidrBlock: "::/0", egressOnlyGatewayId: egress.id });
    });
    if (subnets.intra.length > 0) this.addTable("intra", "intra", subnets.intra);
  }

  public associate(subnet: Subnet, table: RouteTable): void {
    const { provider, ready } = this.vpc;
    ready.join(new RouteTableAssociation(subnet, "routes", { provider, subnetId: subnet.id, routeTableId: table.id }));
  }

  private addTable(tier: Tier, name: string, subnets: Subnet[]): RouteTable {
    const { scope, provider, vpcId } = this.vpc;
    const table = new RouteTable(scope, `routes-${name}`, { provider, vpcId, tags: this.vpc.tags(name) });
    for (const subnet of subnets) this.associate(subnet, table);
    this.tables[tier].push(table);
    return table;
  }

  private addRoute(table: RouteTable, id: string, target: Partial<RouteConfig>): Route {
    const route = new Route(table, id, { provider: this.vpc.provider, routeTableId: table.id, ...target });
    this.vpc.ready.join(route);
    return route;
  }

  private addNat(id: string, subnet: Subnet, internetRoute: Route): void {
    const scope = new Construct(this.vpc.scope, id);
    const common = { provider: this.vpc.provider, tags: this.vpc.tags(id), dependsOn: [internetRoute] };
    // An Elastic IP address belongs to one NAT gateway at a time, so a gateway that is replaced in a new subnet needs a
    // new address.
    const lifecycle = { replaceTriggeredBy: [`aws_subnet.${subnet.friendlyUniqueId}.id`] };
    const elasticIp = new Eip(scope, "address", { ...common, domain: "vpc", lifecycle });
    this.natGateways.push(
      new NatGateway(scope, "Resource", { ...common, allocationId: elasticIp.id, subnetId: subnet.id }),
    );
  }
}
