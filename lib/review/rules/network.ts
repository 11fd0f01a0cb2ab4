import { Change } from "../change";
import { EksResources } from "../eks-resources";
import { indexBy } from "../plan";
import { outcomeOf, reasonsForDeletion } from "../replacement";
import { Report } from "../report";
import { Usage, Use } from "../usage";
import { Value } from "../value";

const TARGETS = [
  "nat_gateway_id",
  "egress_only_gateway_id",
  "transit_gateway_id",
  "gateway_id",
  "network_interface_id",
];
const DESTINATIONS = ["destination_cidr_block", "destination_ipv6_cidr_block", "cidr_block", "ipv6_cidr_block"];
const INTERNET_DESTINATIONS = ["0.0.0.0/0", "::/0", "64:ff9b::/96"];

interface Route {
  readonly change: Change;
  readonly table: string;
  readonly destination: Value;
  readonly target?: string;
}

function routesOf(change: Change, side: Value): Route[] {
  const standalone = change.type === "aws_route";
  const table = side.get(standalone ? "route_table_id" : "id").text ?? "";
  return (standalone ? [side] : side.get("route").items).flatMap((route) => {
    const destination = DESTINATIONS.map((key) => route.get(key)).find(({ text }) => text);
    if (!destination || !(INTERNET_DESTINATIONS.includes(destination.text ?? "") || route.get("nat_gateway_id").text))
      return [];
    return [{ change, table, destination, target: TARGETS.map((key) => route.get(key).text).find(Boolean) }];
  });
}

export function reviewSubnets({ plan }: EksResources, report: Report, usage: Usage): void {
  for (const change of plan.ofType("aws_subnet").filter(({ destroys }) => destroys)) {
    const use = usage.subnets.get(change.before.get("id").text ?? "");
    report.add({
      rule: "subnet-removed",
      severity: use?.usedBy ? "danger" : "warning",
      change,
      title: `Subnet ${change.before.get("id").show()} will be ${outcomeOf(change)}`,
      details: [
        ...reasonsForDeletion(change),
        use?.usedBy &&
          `${use.usedBy.address} still uses this subnet, ` +
            "and AWS cannot delete a subnet that contains network interfaces.",
        !use &&
          "No cluster, node group or Fargate profile in this plan uses this subnet, " +
            "but load balancers or resources in another Terraform state may.",
      ],
      // A subnet is replaced because one of its own attributes changes, so that is never a consequence.
      causes: [use?.usedBy || change.action === "replace" ? undefined : (use?.deletedUser ?? usage.teardown)],
    });
  }
}

export function reviewRoutes({ plan }: EksResources, report: Report, usage: Usage): void {
  const associations = plan.ofType("aws_route_table_association");
  const subnetOf = (side: Value): string => side.get("subnet_id").text ?? "";
  const subnets = indexBy(plan.ofType("aws_subnet"), ({ before }) => [before.get("id").text]);
  const tables = new Map<string, Use>();
  for (const change of associations) {
    const table = change.before.get("route_table_id").text ?? "";
    const use = usage.subnets.get(subnetOf(change.before));
    const stays = change.isKept && !change.changes("route_table_id");
    const known = tables.get(table);
    const deletedUser = known?.deletedUser ?? subnets.get(subnetOf(change.before))?.[0];
    tables.set(table, { usedBy: known?.usedBy ?? (stays ? use?.usedBy : undefined), deletedUser });
  }

  const owners = plan.ofType("aws_route", "aws_route_table", "aws_default_route_table");
  const before = owners.flatMap((change) => routesOf(change, change.before));
  // A route table's `route` attribute also lists the routes of aws_route resources, as they were before the plan.
  // Its planned routes are therefore meaningful only when that attribute changes.
  const after = owners
    .filter((change) => change.type === "aws_route" || change.changes("route"))
    .flatMap((change) => routesOf(change, change.after));
  const routeKey = ({ table, destination }: Route): string => `${table} ${destination.text}`;
  const next = indexBy(after, (route) => [routeKey(route)]);
  const touched = ({ change }: Route): boolean =>
    change.destroys || (change.type !== "aws_route" && change.changes("route") && !change.after.get("route").unknown);
  const lost = indexBy(before.filter(touched), (route) => [routeKey(route)]);

  const gateways = plan.ofType("aws_nat_gateway").filter(({ destroys }) => destroys);
  const deletedGateways = indexBy(gateways, (change) => [change.before.get("id").text]);
  const byTarget = indexBy(before, ({ target }) => [target]);
  for (const change of gateways) {
    const routes = byTarget.get(change.before.get("id").text ?? "") ?? [];
    const rerouted = (route: Route): boolean =>
      (change.action === "delete" || change.createsFirst) &&
      (next.get(routeKey(route)) ?? []).some(({ target }) => target !== route.target);
    const usedBy = routes.map((route) => (rerouted(route) ? undefined : tables.get(route.table)?.usedBy)).find(Boolean);
    report.add({
      rule: "route-removed",
      severity: usedBy ? "danger" : "warning",
      change,
      title: `NAT gateway ${change.before.get("id").show()} will be ${outcomeOf(change)}`,
      details: [
        "Open connections through this NAT gateway will be dropped.",
        usedBy && `${usedBy.address} uses it for outbound internet access.`,
      ],
      causes: usedBy ? [] : [subnets.get(subnetOf(change.before))?.[0], usage.teardown],
    });
  }

  for (const [key, [route]] of lost) {
    if (!route) continue;
    const { change, table, destination, target } = route;
    const isRecreated = next.has(key) || change.action === "replace";
    if (isRecreated && !change.destroys) continue;
    const use = tables.get(table);
    report.add({
      rule: "route-removed",
      severity: use?.usedBy && !isRecreated ? "danger" : "warning",
      change,
      title: `The route to ${destination.show()} will be ${isRecreated ? "deleted and created again" : "deleted"}`,
      details: [use?.usedBy && `${use.usedBy.address} uses this route to pull container images and to reach AWS APIs.`],
      causes: [deletedGateways.get(target ?? "")?.[0], ...(use?.usedBy ? [] : [use?.deletedUser, usage.teardown])],
    });
  }

  const associated = new Set(associations.map((change) => subnetOf(change.after)));
  for (const change of associations.filter(({ action }) => action === "delete")) {
    const usedBy = usage.subnets.get(subnetOf(change.before))?.usedBy;
    if (!usedBy || associated.has(subnetOf(change.before))) continue;
    report.add({
      rule: "route-removed",
      severity: "danger",
      change,
      title:
        `Subnet ${change.before.get("subnet_id").show()} will lose its route table association and use the ` +
        "VPC's main route table",
      details: [`${usedBy.address} still uses this subnet.`],
      causes: [subnets.get(subnetOf(change.before))?.[0]],
    });
  }
}
