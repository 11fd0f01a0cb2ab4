import { Token } from "cdktf";
import { expr, holds } from "../core/text";
import { Placement, SubnetsInZones } from "./network-base";

/** Keeps the subnets that are in the wanted Availability Zones. */
export function placeInZones({ subnetIds, zones }: SubnetsInZones, wanted: string[] | undefined): Placement {
  if (!wanted) return { subnetIds, zones };
  if (!holds([zones, wanted], Token.isUnresolved))
    return { subnetIds: subnetIds.filter((_, index) => wanted.includes(zones[index] ?? "")), zones: wanted };
  const chosen = expr`[for index, zone in ${zones} : ${subnetIds}[index] if contains(${wanted}, zone)]`;
  return { subnetIds: Token.asList(chosen), zones: wanted, zonesWithSubnets: zones };
}
