import { ClusterOutline, Part } from "../types";
import { printable } from "./shared";

// Mermaid rejects a diagram with more than 500 edges or 50,000 characters, and one is unreadable long before that.
const MAX_CLUSTERS = 4;
const MAX_PARTS = 14;
const MAX_NAME = 48;

const ACTIONS = {
  keep: "unchanged",
  create: "created",
  update: "updated",
  replace: "replaced",
  delete: "deleted",
  forget: "no longer managed",
};

// The order of these classes decides which boxes a crowded diagram keeps.
const CLASSES = {
  danger: "fill:#ffd7d5,stroke:#cf222e,stroke-width:2px",
  warning: "fill:#fff1b8,stroke:#9a6700,stroke-width:2px",
  changed: "fill:#d2f4d9,stroke:#1a7f37",
  same: "fill:#f6f8fa,stroke:#8c959f",
};

function classOf({ severity, action }: Part): string {
  return severity ?? (action === "keep" ? "same" : "changed");
}

function mostUrgent<T extends Part>(parts: T[], limit: number, within: (part: T) => Part[]): T[] {
  const order = Object.keys(CLASSES);
  const rank = (part: T): number => order.findIndex((name) => within(part).some((one) => classOf(one) === name));
  const ranked = parts.map((part) => ({ part, rank: rank(part) })).sort((a, b) => a.rank - b.rank);
  return ranked.slice(0, limit).map(({ part }) => part);
}

function box(id: string, part: Part): string {
  const characters = [...printable(part.name)];
  const short = characters.length > MAX_NAME ? `${characters.slice(0, MAX_NAME - 1).join("")}…` : characters.join("");
  // Mermaid renders text between $$ as a formula even if it is written as entities. A zero-width space prevents that.
  const name = short
    .replaceAll("$", "$\u200b")
    .replace(/[^A-Za-z0-9 .-]/gu, (character) => `#${character.codePointAt(0)};`);
  const state = [ACTIONS[part.action], part.severity].filter(Boolean).join(", ");
  return `${id}["${part.kind}<br/><b>${name}</b><br/>${state}"]:::${classOf(part)}`;
}

export function diagram(clusters: ClusterOutline[]): string {
  const lines = mostUrgent(clusters, MAX_CLUSTERS, (cluster) => [cluster, ...cluster.parts]).flatMap((cluster, at) => {
    const id = `c${at}`;
    const rest = cluster.parts.length - MAX_PARTS;
    return [
      box(id, cluster),
      ...mostUrgent(cluster.parts, MAX_PARTS, (part) => [part]).map(
        (part, n) => `${id} --- ${box(`${id}p${n}`, part)}`,
      ),
      ...(rest > 0 ? [`${id} --- ${id}rest["and ${rest} more"]:::same`] : []),
    ];
  });
  if (clusters.length > MAX_CLUSTERS) lines.push(`rest["and ${clusters.length - MAX_CLUSTERS} more"]:::same`);
  const styles = Object.entries(CLASSES).map(([name, style]) => `classDef ${name} ${style},color:#1f2328`);
  return ["flowchart LR", ...lines, ...styles].join("\n  ");
}
