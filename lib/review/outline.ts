import { Change } from "./change";
import { EksResources, nameOf } from "./eks-resources";
import { indexBy } from "./plan";
import { Report } from "./report";
import { ClusterOutline, Part } from "./types";

/** Lists each cluster with its node groups, Fargate profiles and add-ons, and with the access resources that change. */
export function outline(eks: EksResources, report: Report, access: Change[]): ClusterOutline[] {
  const part = (change: Change, kind: string, name: string): Part => ({
    kind,
    name,
    action: change.action,
    severity: report.severityOf(change),
  });
  const accessPart = (change: Change): Part => {
    if (!change.type.startsWith("aws_eks_")) return part(change, "ConfigMap", "aws-auth");
    const arn = change.current.get("principal_arn");
    const kind = change.type === "aws_eks_access_entry" ? "Access entry" : "Access policy";
    return part(change, kind, arn.show(arn.text?.split("/").pop()));
  };
  const members: [Change, Part][] = [
    ...eks.compute.map(({ change, kind }): [Change, Part] => [
      change,
      part(change, kind.label, nameOf(change, kind.name)),
    ]),
    ...eks.plan
      .ofType("aws_eks_addon")
      .map((change): [Change, Part] => [change, part(change, "Add-on", nameOf(change, "addon_name"))]),
    ...access
      .filter((change) => change.action !== "keep" || report.severityOf(change))
      .map((change): [Change, Part] => [change, accessPart(change)]),
  ];
  const byCluster = indexBy(members, ([change]) => [eks.clusterOf(change)]);
  return eks.clusters.map((cluster) => ({
    ...(cluster.change
      ? part(cluster.change, "Cluster", cluster.name)
      : { kind: "Cluster", name: cluster.name, action: "keep" }),
    parts: (byCluster.get(cluster) ?? []).map(([, one]) => one),
  }));
}
