import type { Call } from "../aws/calls";
import type { Scope } from "../aws/scope";
import { type Moto, numbered } from "./moto";
import { list, parseXml, text } from "./xml";

const DESCRIPTION = "VPC Endpoint Interface";

/** EC2 puts a VPC endpoint's ID in the description of each of its network interfaces. moto leaves that empty. */
export async function describeInterfacesOf(moto: Moto, scope: Scope, created: string): Promise<void> {
  const answer = parseXml(created);
  for (const id of list(answer, "vpcEndpoint.networkInterfaceIdSet"))
    await moto.query(scope, "ec2", "ModifyNetworkInterfaceAttribute", {
      NetworkInterfaceId: String(id),
      "Description.Value": `${DESCRIPTION} ${text(answer, "vpcEndpoint.vpcEndpointId")}`,
    });
}

/** moto cannot filter network interfaces by type, so it is given the IDs of the VPC endpoints' interfaces instead. */
export async function withInterfaceIds(
  moto: Moto,
  scope: Scope,
  { action, params }: Call,
  body: Buffer,
): Promise<Buffer> {
  const filter = Object.keys(params).find((name) => params[name] === "interface-type");
  const values = filter?.replace(/Name$/, "Value");
  if (action !== "DescribeNetworkInterfaces" || !filter || params[`${values}.1`] !== "vpc_endpoint") return body;
  const ids = list(await moto.query(scope, "ec2", action), "networkInterfaceSet")
    .filter((one) => text(one, "description").startsWith(DESCRIPTION))
    .map((one) => text(one, "networkInterfaceId"));
  const byId = { [filter]: "network-interface-id", ...numbered(`${values}`, ["none", ...ids]) };
  return Buffer.from(new URLSearchParams({ Action: action, ...params, ...byId }).toString());
}
