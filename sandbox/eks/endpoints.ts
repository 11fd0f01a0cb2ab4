import { BlockList } from "node:net";
import type { Subnet } from "../moto/ec2";
import { list, text, type Xml } from "../moto/xml";
import type { ClusterContext } from "./types";

function covers(outer: string, inner: string): boolean {
  const [[base = "", bits], [address = "", innerBits]] = [outer.split("/"), inner.split("/")];
  const range = new BlockList();
  range.addSubnet(base, Number(bits));
  return Number(bits) <= Number(innerBits) && range.check(address);
}

function admitsHttps(rule: Xml, subnet: Subnet, nodeGroups: string[]): boolean {
  const protocol = text(rule, "ipProtocol");
  const hasPort = Number(text(rule, "fromPort")) <= 443 && Number(text(rule, "toPort")) >= 443;
  return (
    (protocol === "-1" || (["tcp", "6"].includes(protocol) && hasPort)) &&
    (list(rule, "ipRanges").some((range) => covers(text(range, "cidrIp"), subnet.range)) ||
      list(rule, "groups").some((peer) => nodeGroups.includes(text(peer, "groupId"))))
  );
}

/** The `services`, such as "ecr.api", that nodes in these security groups cannot reach through a VPC endpoint. */
export async function unreachable(
  { cluster, ec2, scope }: ClusterContext,
  services: string[],
  from: { subnet: Subnet; tableId: string; groups: string[] },
): Promise<string[]> {
  const endpoints = await ec2.endpoints(from.subnet.vpcId);
  const own = cluster.api.resourcesVpcConfig.clusterSecurityGroupId;
  const flawOf = async (endpoint: Xml): Promise<string> => {
    if (text(endpoint, "vpcEndpointType") !== "Interface") {
      return list(endpoint, "routeTableIdSet").includes(from.tableId) ? "" : "is not in the route table";
    }
    if (text(endpoint, "privateDnsEnabled") !== "true") return "lacks private DNS";
    const ids = list(endpoint, "groupSet").map((group) => text(group, "groupId"));
    if (ids.includes(own) && from.groups.includes(own)) return "";
    const rules = (await ec2.securityGroups(ids)).flatMap((group) => list(group, "ipPermissions"));
    return rules.some((rule) => admitsHttps(rule, from.subnet, from.groups)) ? "" : "does not admit them on 443";
  };
  const missing: string[] = [];
  for (const service of services) {
    const offered = endpoints.filter((item) => text(item, "serviceName").endsWith(`.${scope.region}.${service}`));
    const flaws = await Promise.all(offered.map(flawOf));
    if (!flaws.includes("")) missing.push(flaws.length > 0 ? `${service} (its endpoint ${flaws[0]})` : service);
  }
  return missing;
}
