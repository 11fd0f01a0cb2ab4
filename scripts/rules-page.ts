import { TABLES_AS_OF } from "../lib/facts/versions";
import { Stage } from "../lib/preflight/catalog";
import { ListedRule, listRules } from "./rules";

const HEADINGS: Record<string, string> = {
  preflight: "Any option",
  stacks: "The stack",
  network: "The network",
  aws: "Security group rules",
  "cluster-base": "Any part of a cluster",
  iam: "IAM roles, policies and KMS keys",
  "control-plane": "The control plane",
  nodes: "Node groups and Fargate",
  access: "Access",
  addons: "Add-ons",
  controllers: "Autoscaling",
  cluster: "Across a cluster",
};

const EFFECTS: Record<Stage, string | undefined> = {
  props: "thrown by the constructor",
  synth: undefined,
  plan: "stops the plan",
  guard: "guard",
};

function row({ id, severity, stage, summary, awsError }: ListedRule): string {
  const cells = [`\`${id}\``, EFFECTS[stage] ?? severity, summary, awsError ? `\`${awsError}\`` : ""];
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
      "| Rule | Effect | The mistake | The error that it prevents |",
      "| --- | --- | --- | --- |",
      ...rows.map(row),
    ].join("\n");
  });
  const head = `<!-- Generated from the rules by \`npm run generate\`. Do not edit. -->

# Rules

These are the ${new Set(rules.map(({ id }) => id)).size} rules, plan checks and guards of [preflight](preflight.md). The tables that they use are in \`lib/facts\`, each with its source, and were last compared with AWS's documentation on ${TABLES_AS_OF}. The error texts come from public reports and documentation, and were not reproduced on AWS.`;
  return `${[head, ...sections].join("\n\n")}\n`;
}
