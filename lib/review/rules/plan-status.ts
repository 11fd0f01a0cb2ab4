import { EksResources } from "../eks-resources";
import { Report } from "../report";

/** A plan that stopped early leaves changes out, so what it shows proves nothing. */
export function reviewStatus({ plan }: EksResources, report: Report): void {
  const { root } = plan;
  if (root.get("errored").raw === true) {
    report.add({
      rule: "plan-failed",
      severity: "danger",
      title: "Planning failed, so this plan is partial and cannot be applied",
      advice: "Fix the errors that the plan printed, then plan and review again.",
    });
  }
  for (const check of root.get("checks").items) {
    if (!["fail", "error"].includes(check.get("status").text ?? "")) continue;
    const problems = check.get("instances").items.flatMap((instance) => instance.get("problems").items);
    report.add({
      rule: "check-failed",
      severity: "warning",
      address: check.at("address.to_display").text,
      title: "A condition fails",
      // Terraform withholds an error message that holds a sensitive value.
      details: [...new Set(problems.flatMap((problem) => problem.get("message").text?.trim().split(/\s*\n/) ?? []))],
    });
  }
  if (root.get("deferred_changes").items.length > 0) {
    report.add({ rule: "plan-incomplete", severity: "warning", title: "Some changes are deferred and not reviewed" });
  } else if (root.get("complete").raw === false && root.get("errored").raw !== true) {
    report.notes.push("This plan covers only part of the configuration, as with -target.");
  }
  for (const { action, type, address } of plan.changes) {
    if (action === "forget" && type.startsWith("aws_eks_")) {
      report.notes.push(`${address} leaves the state and keeps running.`);
    }
  }
}
