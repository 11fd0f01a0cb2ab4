import type { Subnet } from "../moto/ec2";
import { unreachable } from "./endpoints";
import { cantJoin, isIpv6 } from "./launch";
import type { ClusterContext, Issue } from "./types";

interface Nodes {
  /** The ids of their security groups. */
  groups: string[];
  /** What they must reach, such as "ecr.api". */
  services: string[];
  /** In place of the subnet's own setting. */
  publicAddress?: boolean;
}

/** Why nodes in this subnet can't reach the cluster and the services that they need. */
export async function egressIssues(context: ClusterContext, subnet: Subnet, nodes: Nodes): Promise<Issue[]> {
  const { cluster, ec2 } = context;
  const { id, vpcId } = subnet;
  if (isIpv6(cluster) && !subnet.assignsIpv6) {
    return [{ code: "Ec2SubnetMissingIpv6Assignment", message: `${id} assigns no IPv6 addresses.` }];
  }
  const { tableId, target, routesIpv6 } = await ec2.routing(vpcId, id);
  // A subnet with no way out at all is judged by its endpoints.
  if (isIpv6(cluster) && target && !routesIpv6) return [cantJoin(`${id} has no route for ::/0`)];
  if (target.startsWith("igw-")) {
    if (nodes.publicAddress ?? subnet.assignsPublicIp) return [];
    return [{ code: "Ec2SubnetInvalidConfiguration", message: `${id} is public, but nodes get no public address.` }];
  }
  if (target.startsWith("nat-")) {
    const home = await ec2.subnetOfNatGateway(target);
    if (home && (await ec2.routing(vpcId, home)).target.startsWith("igw-")) return [];
  } else if (target) {
    // What lies behind a transit gateway or an appliance can't be seen from here.
    return [];
  }

  const missing = await unreachable(context, nodes.services, { subnet, tableId, groups: nodes.groups });
  if (!cluster.api.resourcesVpcConfig.endpointPrivateAccess) missing.push("the cluster");
  if (missing.length === 0) return [];
  return [cantJoin(`${id} has no way out to the internet, and no private endpoint for ${missing.join(", ")}`)];
}
