// The instances and network interfaces that keep a subnet, a security group or a VPC from being deleted.
import type { Scope } from "../aws/scope";
import type { Moto } from "./moto";
import { list, text } from "./xml";

export interface Occupant {
  id: string;
  /** The IDs of its VPC, its subnet and its security groups. */
  uses: string[];
}

/** moto keeps the interfaces of terminated instances, and of deleted NAT gateways and VPC endpoints, so those are left out. */
export async function occupants(moto: Moto, scope: Scope): Promise<Occupant[]> {
  const instances = list(await moto.query(scope, "ec2", "DescribeInstances"), "reservationSet")
    .flatMap((reservation) => list(reservation, "instancesSet"))
    .filter((instance) => text(instance, "instanceState.name") !== "terminated");
  const interfaces = list(await moto.query(scope, "ec2", "DescribeNetworkInterfaces"), "networkInterfaceSet").filter(
    (one) => /^(ELB |aws-K8S-)/.test(text(one, "description")),
  );
  return [...instances, ...interfaces].map((one) => ({
    id: text(one, "instanceId") || text(one, "networkInterfaceId"),
    uses: [text(one, "vpcId"), text(one, "subnetId"), ...list(one, "groupSet").map((group) => text(group, "groupId"))],
  }));
}
