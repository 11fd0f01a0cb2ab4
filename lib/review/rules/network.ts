import { Change } from "../change";
import { EksResources } from "../eks-resources";
import { indexBy } from "../plan";
import { fate, whyDestroyed } from "../replacement";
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
const WAYS_OUT = ["0.0.0.0/0", "::/0", "64:ff9b::/96"];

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
    if (!destination || !(WAYS_OUT.includes(destination.text ?? "") || route.get("nat_gateway_id").text)) return [];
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
      title: `Subnet ${change.before.get("id").show()} is ${fate(change)}`,
      details: [
        ...whyDestroyed(change),
        use?.usedBy && `${use.usedBy.address} is in it, and AWS deletes no subnet that has network interfaces.`,
        !use && "No cluster or group in this plan is in it, but load balancers or those of another state may be.",
      ],
      // A replaced subnet has a cause of its own.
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
    const stays = change.lasts && !change.changes("route_table_id");
    const known = tables.get(table);
    const deletedUser = known?.deletedUser ?? subnets.get(subnetOf(change.before))?.[0];
    tables.set(table, { usedBy: known?.usedBy ?? (stays ? use?.usedBy : undefined), deletedUser });
  }

  const owners = plan.ofType("aws_route", "aws_route_table", "aws_default_route_table");
  const before = owners.flatMap((change) => routesOf(change, change.before));
  // A table repeats its standalone routes as they were, so only a change to the table itself says anything.
  const after = owners
    .filter((change) => change.type === "aws_route" || change.changes("route"))
    .flatMap((change) => routesOf(change, change.after));
  const slot = ({ table, destination }: Route): string => `${table} ${destination.text}`;
  const next = indexBy(after, (route) => [slot(route)]);
  const touched = ({ change }: Route): boolean =>
    change.destroys || (change.type !== "aws_route" && change.changes("route") && !change.after.get("route").unknown);
  const lost = indexBy(before.filter(touched), (route) => [slot(route)]);

  const gateways = plan.ofType("aws_nat_gateway").filter(({ destroys }) => destroys);
  const goneGateways = indexBy(gateways, (change) => [change.before.get("id").text]);
  const byTarget = indexBy(before, ({ target }) => [target]);
  for (const change of gateways) {
    const routes = byTarget.get(change.before.get("id").text ?? "") ?? [];
    const rerouted = (route: Route): boolean =>
      (change.action === "delete" || change.createsFirst) &&
      (next.get(slot(route)) ?? []).some(({ target }) => target !== route.target);
    const usedBy = routes.map((route) => (rerouted(route) ? undefined : tables.get(route.table)?.usedBy)).find(Boolean);
    report.add({
      rule: "route-removed",
      severity: usedBy ? "danger" : "warning",
      change,
      title: `NAT gateway ${change.before.get("id").show()} is ${fate(change)}`,
      details: ["Connections through it are cut.", usedBy && `${usedBy.address} reaches the internet through it.`],
      causes: usedBy ? [] : [subnets.get(subnetOf(change.before))?.[0], usage.teardown],
    });
  }

  for (const [key, [route]] of lost) {
    if (!route) continue;
    const { change, table, destination, target } = route;
    const returns = next.has(key) || change.action === "replace";
    if (returns && !change.destroys) continue;
    const use = tables.get(table);
    report.add({
      rule: "route-removed",
      severity: use?.usedBy && !returns ? "danger" : "warning",
      change,
      title: `The route to ${destination.show()} is ${returns ? "removed and made again" : "removed"}`,
      details: [use?.usedBy && `${use.usedBy.address} relies on it, to pull images and to reach AWS.`],
      causes: [goneGateways.get(target ?? "")?.[0], ...(use?.usedBy ? [] : [use?.deletedUser, usage.teardown])],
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
      title: `Subnet ${change.before.get("subnet_id").show()} falls back to the VPC's main route table`,
      details: [`${usedBy.address} is in it.`],
      causes: [subnets.get(subnetOf(change.before))?.[0]],
    });
  }
}
