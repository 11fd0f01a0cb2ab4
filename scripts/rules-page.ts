import { TABLES_AS_OF } from "../lib/facts/versions";
import { ListedRule, listRules } from "./rules";

const HEADINGS: Record<string, string> = {
  preflight: "Any option",
  stacks: "The stack",
  network: "The network",
  aws: "Security group rules",
  iam: "IAM roles, policies and KMS keys",
  "control-plane": "The control plane",
  nodes: "Node groups and Fargate",
  access: "Access",
  addons: "Add-ons",
  controllers: "Autoscaling",
  cluster: "Across a cluster",
};

function row({ id, severity, atPlan, summary, awsError }: ListedRule): string {
  const cells = [`\`${id}\``, atPlan ? "stops the plan" : severity, summary, awsError ? `\`${awsError}\`` : ""];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function renderRules(): string {
  const rules = listRules();
  const areas = [...new Set([...Object.keys(HEADINGS), ...rules.map(({ area }) => area)])];
  const sections = areas.map((area) => {
    const rows = rules.filter((rule) => rule.area === area).sort((a, b) => (a.id < b.id ? -1 : 1));
    return [
      `## ${HEADINGS[area] ?? area}`,
      "",
      "| Rule | Effect | Catches | The error that it spares you |",
      "| --- | --- | --- | --- |",
      ...rows.map(row),
    ].join("\n");
  });
  const head = `<!-- Generated from the rules by \`npm run generate\`. Do not edit. -->

# Rules

These are the ${rules.length} checks of [preflight](preflight.md). Their tables are in \`lib/facts\`, each with its source, and were last compared with AWS's documentation on ${TABLES_AS_OF}. The error texts come from public reports and documentation, and were not reproduced on AWS.`;
  return `${[head, ...sections].join("\n\n")}\n`;
}
