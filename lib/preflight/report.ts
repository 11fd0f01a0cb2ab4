import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { LIBRARY_FOLDER } from "../location";
import { Finding, SkippedCheck } from "./rule";

/** How every message starts, at synth and at plan. */
export function formatHeading(rule: string, path: string): string {
  return path ? `[${rule}] ${path}:` : `[${rule}]`;
}

export function formatFinding({ rule, path, message, fix }: Finding): string {
  return `${formatHeading(rule, path)} ${message}\n  ${fix}`;
}

const PATHS_SHOWN = 3;

/** One line for each rule and reason. */
export function formatSkippedChecks(skipped: SkippedCheck[]): string {
  const groups = new Map<string, SkippedCheck & { paths: string[] }>();
  for (const one of skipped) {
    const group = groups.get(one.rule + one.reason) ?? { ...one, paths: [] };
    groups.set(one.rule + one.reason, group);
    group.paths.push(one.path);
  }
  const lines = [...groups.values()].map(({ rule, reason, paths }) => {
    const more = paths.length > PATHS_SHOWN ? ` and ${paths.length - PATHS_SHOWN} more` : "";
    return `  ${rule}, for ${paths.slice(0, PATHS_SHOWN).join(", ")}${more}: ${reason}`;
  });
  return ["The plan will not run these checks. Acknowledge a rule to remove it from this list.", ...lines].join("\n");
}

/** The error that stops a synth. It has no stack trace: each finding says where in the user's code it comes from. */
export class PreflightError extends Error {
  readonly #findings: Finding[];

  /** @param otherErrors what CDKTF's own validation would have reported, had this not been thrown first */
  public constructor(findings: Finding[], otherErrors: string[] = []) {
    const count = findings.length === 1 ? "1 error" : `${findings.length} errors`;
    const locations = [...new Set(findings.map(({ location }) => location))];
    const groups = locations.map((location) => {
      const texts = findings.filter((finding) => finding.location === location).map(formatFinding);
      return [...(location ? [`At ${location}:`] : []), ...texts].join("\n\n");
    });
    const others = otherErrors.length > 0 ? ["The stack has these other errors too:", ...otherErrors] : [];
    super(`${[`Preflight found ${count}.`, ...groups, ...others].join("\n\n")}\n`);
    this.stack = this.message;
    this.#findings = findings;
  }

  public get findings(): Finding[] {
    return this.#findings;
  }
}

/** The first file and line of a trace that lie outside the library, relative to the current folder. */
export function userLocation(trace: Error): string | undefined {
  for (const [, place = "", line] of (trace.stack ?? "").matchAll(/^\s+at (?:.*?\()?(.+?):(\d+):\d+\)?$/gm)) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (isAbsolute(file) && !file.startsWith(LIBRARY_FOLDER) && !file.includes("node_modules"))
      return `${relative(process.cwd(), file)}:${line}`;
  }
  return undefined;
}
