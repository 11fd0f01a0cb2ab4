import { show } from "../../preflight/rule";
import { isDirective, isMultipart } from "./cloud-init";
import { lineMatching, Script, Shell } from "./scripts";

// Anchored to the start of a line, because a script may edit bootstrap.sh or name it in a comment without running it.
const BOOTSTRAP_SH = /^(sudo )?((\/bin\/)?(ba)?sh )?\/etc\/eks\/bootstrap\.sh\b/;

export const BASH: Shell = {
  joinCommands: [
    BOOTSTRAP_SH,
    /^(sudo )?(\/usr\/bin\/)?nodeadm init\b/,
    /^(sudo )?systemctl (start|restart|enable --now) kubelet\b/,
  ],
  proxyAssignments: [
    // `export HTTPS_PROXY=…`, or systemd's `Environment="HTTP_PROXY=…"`.
    /(?<![\w$]|\$\{)https?_proxy=[\\"']*[\w${`]/i,
    // A YAML key, as in the `instance.environment` of a NodeConfig.
    /^["']?https?_proxy["']?:\s+["']?[\w$]/i,
  ],
  notAScript(option, source) {
    const start = source.trimStart();
    if (!isMultipart(start) && !isDirective(start) && !/^(---\n)?apiVersion: node\.eks\.aws/.test(start))
      return undefined;
    return {
      option,
      message: `${option} starts with ${show(start.split("\n", 1)[0])}, so it is a user data document rather than a script, and Bash would fail to run it.`,
      fix: `Put only the shell script in ${option}, or pass the whole document as userDataTemplate.`,
    };
  },
};

/** The option paths of the scripts that run Amazon Linux 2's `bootstrap.sh`. */
export function scriptsCallingBootstrapSh(scripts: Script[]): string[] {
  return scripts.filter(({ source }) => lineMatching(source, [BOOTSTRAP_SH])).map(({ option }) => option);
}
