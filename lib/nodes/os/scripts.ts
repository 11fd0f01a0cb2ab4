import { Problem } from "../../preflight/rule";
import { NodeGroupOptions } from "../options";
import { JoinScripts } from "./options";

/** What the rules recognize in the scripts of one shell. Each pattern is matched against one trimmed line. */
export interface Shell {
  /** Commands that bootstrap the node or start the kubelet. */
  readonly joinCommands: RegExp[];
  readonly proxyAssignments: RegExp[];
  /** Reports a `beforeJoin` or `afterJoin` that is a whole user data document rather than a script. */
  notAScript(option: string, source: string): Problem | undefined;
}

/** A user-supplied script, or a `userDataTemplate` that may contain scripts. */
export interface Script {
  readonly option: string;
  /** Undefined for `userDataTemplate`. */
  readonly hook?: keyof JoinScripts;
  readonly source: string;
  readonly shell: Shell;
}

export function userScripts(
  { os, userDataTemplate }: NodeGroupOptions,
  hooks: JoinScripts | undefined,
  shell: Shell,
): Script[] {
  const candidates = [
    ...(["beforeJoin", "afterJoin"] as const).map((hook) => ({ option: `${os}.${hook}`, hook, source: hooks?.[hook] })),
    { option: "userDataTemplate", source: userDataTemplate },
  ];
  return candidates.flatMap(({ source, ...script }) => (source ? { ...script, source, shell } : []));
}

export function lineMatching(source: string, patterns: RegExp[]): string | undefined {
  const lines = source.split("\n").map((line) => line.trim());
  return lines.find((line) => patterns.some((pattern) => pattern.test(line)));
}

/** The option path of the first script that assigns a proxy outside a comment. */
export function scriptAssigningProxy(scripts: Script[]): string | undefined {
  return scripts.find(({ source, shell }) => lineMatching(withoutComments(source), shell.proxyAssignments))?.option;
}

// Bash, YAML and PowerShell all start a comment with `#`, and PowerShell also has `<# … #>`.
function withoutComments(source: string): string {
  return source.replace(/<#[^]*?(#>|$)/g, "").replace(/(^|[ \t])#.*/gm, "");
}
