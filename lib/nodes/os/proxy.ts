import { NodeGroupOptions } from "../options";
import { JoinScripts } from "./options";

/** `export HTTPS_PROXY=…`, systemd's `Environment="HTTP_PROXY=…"`, and a key in the YAML of a NodeConfig. */
export const LINUX_PROXY_ASSIGNMENTS = [
  /(?<![\w$]|\$\{)https?_proxy=[\\"']*[\w${`]/i,
  /^\s*["']?https?_proxy["']?:\s+["']?[\w$]/i,
];

export const POWERSHELL_PROXY_ASSIGNMENTS = [
  /\$env:https?_proxy\s*=\s*["']?(?!\$null\b)[\w$(]/i,
  /\bSetEnvironmentVariable\(\s*["']https?_proxy["']\s*,\s*["']?(?!\$null\b)[\w$(]/i,
  /\b(setx(\.exe)?(\s+\/m)?\s+["']?|(Set|New)-Item\s+(-Path\s+)?["']?env:\\?)https?_proxy["']?\s+(-Value\s+)?["']?[\w$(]/i,
  /\bnetsh(\.exe)?\s+winhttp\s+set\s+proxy\s+\S/i,
];

/** The path of the first option whose script assigns a proxy outside a comment. */
export function scriptAssigningProxy(
  { os, userDataTemplate }: NodeGroupOptions,
  { beforeJoin, afterJoin }: JoinScripts = {},
  assignments: RegExp[],
): string | undefined {
  const scripts = { [`${os}.beforeJoin`]: beforeJoin, [`${os}.afterJoin`]: afterJoin, userDataTemplate };
  const assigns = (line: string): boolean => assignments.some((pattern) => pattern.test(line));
  return Object.entries(scripts).find(([, script = ""]) => withoutComments(script).split("\n").some(assigns))?.[0];
}

// Bash, YAML and PowerShell all start a comment with `#`, and PowerShell also has `<# … #>`.
function withoutComments(script: string): string {
  return script.replace(/<#[^]*?#>/g, "").replace(/(^|[ \t])#.*/gm, "");
}
