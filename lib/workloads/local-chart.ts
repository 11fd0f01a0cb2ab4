import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "yaml";

/** Either `version` or `problem` is set. */
export interface LocalChart {
  readonly folder: string;
  readonly version?: string;
  /** A clause that says why Helm could not load it. */
  readonly problem?: string;
}

export function readLocalChart(path: string): LocalChart {
  const folder = resolve(path);
  const file = join(folder, "Chart.yaml");
  try {
    const content = readFileSync(file, "utf8");
    if (content.includes("\0")) return { folder, problem: `${file} is saved as UTF-16, not as UTF-8` };
    // Every value is read as a string, so that the version 1.10 stays as it is.
    const version: unknown = parse(content, { schema: "failsafe", uniqueKeys: false })?.version;
    return typeof version === "string" && version.trim()
      ? { folder, version: version.trim() }
      : { folder, problem: `${file} has no version` };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    return {
      folder,
      problem: isMissing ? `${file} does not exist` : `${file} cannot be read (${message.split(/:?\n/)[0]})`,
    };
  }
}
