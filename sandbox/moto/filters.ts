import type { Call } from "../aws/calls";
import type { Scope } from "../aws/scope";
import { type Moto, numbered } from "./moto";
import { list, text } from "./xml";

/** EC2 accepts a trailing `*` in any filter. moto does not in `route.gateway-id`, so it is given the matching IDs. */
export async function withGatewayIds(
  moto: Moto,
  scope: Scope,
  { action, params }: Call,
  body: Buffer,
): Promise<Buffer> {
  const filter = Object.keys(params).find((name) => params[name] === "route.gateway-id");
  if (action !== "DescribeRouteTables" || !filter) return body;
  const values = filter.replace(/Name$/, "Value");
  const given = Object.keys(params).flatMap((name): string[] => (name.startsWith(values) ? [params[name]] : []));
  const gateways = list(await moto.query(scope, "ec2", action), "routeTableSet")
    .flatMap((table) => list(table, "routeSet"))
    .map((route) => text(route, "gatewayId"))
    .filter((id) => given.some((pattern) => pattern.endsWith("*") && id.startsWith(pattern.slice(0, -1))));
  const form = new URLSearchParams({ Action: action, ...params, ...numbered(values, [...given, ...gateways]) });
  return Buffer.from(form.toString());
}

/** moto cannot filter subnets by the association of an IPv6 CIDR block, so it is given that subnet's ID instead. */
export async function withSubnetId(moto: Moto, scope: Scope, { action, params }: Call, body: Buffer): Promise<Buffer> {
  if (action !== "DescribeSubnets" || params["Filter.1.Name"] !== "ipv6-cidr-block-association.association-id")
    return body;
  const subnet = list(await moto.query(scope, "ec2", action), "subnetSet").find((one) =>
    list(one, "ipv6CidrBlockAssociationSet").some(
      (block) => text(block, "associationId") === params["Filter.1.Value.1"],
    ),
  );
  const byId = { "Filter.1.Name": "subnet-id", "Filter.1.Value.1": text(subnet, "subnetId") || "none" };
  return Buffer.from(new URLSearchParams({ Action: action, ...params, ...byId }).toString());
}
