import { EksResources } from "./eks-resources";
import { outline } from "./outline";
import { Plan } from "./plan";
import { Report } from "./report";
import { accessChanges, reviewAccess } from "./rules/access";
import { reviewAddons } from "./rules/addons";
import { reviewClusters } from "./rules/cluster";
import { reviewKeys, reviewRoles } from "./rules/iam";
import { reviewRoutes, reviewSubnets } from "./rules/network";
import { reviewGroups } from "./rules/nodes";
import { reviewStatus } from "./rules/plan-status";
import { Finding, Review } from "./types";
import { usageOf } from "./usage";

export * from "./types";
export { readPlan } from "./read";
export { formatJson } from "./formats/json";
export { formatMarkdown } from "./formats/markdown";
export { formatText } from "./formats/text";

// Causes come before what may follow from them.
const RULES = [
  reviewStatus,
  reviewClusters,
  reviewGroups,
  reviewAccess,
  reviewRoles,
  reviewKeys,
  reviewSubnets,
  reviewRoutes,
  reviewAddons,
];

/**
 * Says what a plan means for EKS.
 *
 * @param planJson the parsed output of `terraform show -json PLAN`
 * @throws UnreadablePlanError if it is anything else
 */
export function reviewPlan(planJson: unknown): Review {
  const plan = new Plan(planJson);
  const eks = new EksResources(plan);
  const report = new Report();
  const usage = usageOf(eks);
  for (const rule of RULES) rule(eks, report, usage);

  const findings = report.findings();
  const clusters = outline(eks, report, accessChanges(eks));
  const hasEks = clusters.length > 0 || plan.changes.some(({ type }) => type.startsWith("aws_eks_"));
  return {
    verdict: findings[0]?.severity ?? "safe",
    summary: summarize(findings, hasEks),
    hasEks,
    findings,
    notes: report.notes,
    harmless: countHarmless(plan, report),
    clusters,
  };
}

/** The findings with all their consequences, in one list. */
export function allFindings(findings: Finding[]): Finding[] {
  return findings.flatMap((finding) => [finding, ...allFindings(finding.consequences)]);
}

function summarize(findings: Finding[], hasEks: boolean): string {
  const count = (number: number, noun: string): string[] =>
    number === 0 ? [] : [`${number} ${noun}${number === 1 ? "" : "s"}`];
  const roots = ["danger", "warning"].flatMap((level) =>
    count(findings.filter(({ severity }) => severity === level).length, level),
  );
  const following = count(allFindings(findings).length - findings.length, "consequence");
  const found = roots.length > 0 ? `${[roots.join(" and "), ...following].join(", with ")}.` : "";
  if (!hasEks) return `${found} This plan has no EKS resources.`.trim();
  return found || "Nothing found that puts a cluster, its nodes or access to it at risk.";
}

function countHarmless(plan: Plan, report: Report): Review["harmless"] {
  const counts = { create: 0, update: 0, replace: 0, delete: 0, forget: 0, move: 0, import: 0 };
  for (const change of plan.changes) {
    if (report.severityOf(change)) continue;
    if (change.action !== "keep") counts[change.action]++;
    if (change.entry.get("previous_address").text) counts.move++;
    if (change.entry.at("change.importing").raw) counts.import++;
  }
  return counts;
}
