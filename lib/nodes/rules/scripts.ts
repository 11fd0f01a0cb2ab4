import { knownItems } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { isDirective, isMultipart } from "../os/cloud-init";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

// Only at the start of a line: a script may well edit the bootstrap script, or name it in a comment.
const AL2_BOOTSTRAP = /^(sudo )?((\/bin\/)?(ba)?sh )?\/etc\/eks\/bootstrap\.sh\b/;
const STARTS_KUBELET = [
  AL2_BOOTSTRAP,
  /^(sudo )?(\/usr\/bin\/)?nodeadm init\b/,
  /^(sudo )?systemctl (start|restart|enable --now) kubelet\b/,
  /^& .*(Start-EKSBootstrap\.ps1|\$EKSBootstrapScriptFile)/i,
];
const READS_METADATA = /^(?!#)(?=.*\b(curl|wget|Invoke-(RestMethod|WebRequest))\b).*169\.254\.169\.254\/latest\//i;

type Script = [option: string, text: string];

function scriptsOf({ props }: NodeGroupSpec): Script[] {
  const { os } = props;
  const { beforeJoin = "", afterJoin = "" } = (os !== "bottlerocket" && props[os]) || {};
  return [
    [`${os}.beforeJoin`, beforeJoin],
    [`${os}.afterJoin`, afterJoin],
  ];
}

function lineMatching(script: string, patterns: RegExp[]): string | undefined {
  const lines = script.split("\n").map((line) => line.trim());
  return lines.find((line) => patterns.some((pattern) => pattern.test(line)));
}

/** The options whose scripts call Amazon Linux 2's bootstrap script. */
export function bootstrapCallers(spec: NodeGroupSpec): string[] {
  const template: Script = ["userDataTemplate", spec.props.userDataTemplate ?? ""];
  return [...scriptsOf(spec), template]
    .filter(([, script]) => lineMatching(script, [AL2_BOOTSTRAP]))
    .map(([option]) => option);
}

export const SCRIPT_RULES = defineRules<NodeGroupSubject>([
  {
    id: "script-joins-early",
    severity: "warning",
    summary: "A script that runs the bootstrap or starts the kubelet, where EKS or the library does so afterwards.",
    *check(spec) {
      const { join, template } = setupOf(spec);
      // With a template, a group that joins by itself leaves the join to the user.
      if (join && template) return;
      const early: Script[] = [...scriptsOf(spec).slice(0, 1), ["userDataTemplate", template?.source ?? ""]];
      for (const [option, script] of early) {
        const line = lineMatching(script, STARTS_KUBELET);
        if (line === undefined) continue;
        yield {
          option,
          message: `${option} runs ${show(line)} before ${join ? "the library's" : "EKS's"} own bootstrap; the node may not join, or join without its labels and taints.`,
          fix: "Remove the line. To own the bootstrap, give an imageId and a userDataTemplate.",
        };
      }
    },
  },
  {
    id: "bootstrap-script-gone",
    severity: "error",
    summary: "A call of Amazon Linux 2's `bootstrap.sh` on AWS's AL2023 image, which joins by nodeadm.",
    *check(spec) {
      const { os, imageId } = spec.props;
      if (os !== "al2023" || imageId !== undefined) return;
      for (const option of bootstrapCallers(spec)) {
        yield {
          option,
          message: `${option} calls /etc/eks/bootstrap.sh, which AL2023 no longer supports; the script would fail.`,
          fix: "Remove the call, and move its arguments to labels, taints, maxPods or al2023.nodeConfig.",
        };
      }
    },
  },
  {
    id: "not-a-script",
    severity: "error",
    summary: "MIME, cloud-config, a NodeConfig or `<powershell>` tags where a plain script belongs.",
    *check(spec) {
      const { template } = setupOf(spec);
      for (const [option, script] of scriptsOf(spec)) {
        // What a placeholder stands in is up to the template.
        if (template?.names.some((name) => option.endsWith(`.${name}`))) continue;
        const start = script.trimStart();
        if (spec.props.os === "windows") {
          if (/<\/?powershell>/i.test(script))
            yield {
              option,
              message: `${option} has <powershell> tags, and the library adds its own; the user data would not run.`,
              fix: "Remove the tags.",
            };
        } else if (isMultipart(start) || isDirective(start) || /^(---\n)?apiVersion: node\.eks\.aws/.test(start)) {
          yield {
            option,
            message: `${option} starts with ${show(start.split("\n", 1)[0])}, so it is not a script; Bash would fail on it.`,
            fix: "Give only the script here, or the whole document as userDataTemplate.",
          };
        }
      }
    },
  },
  {
    id: "metadata-without-token",
    severity: "warning",
    summary: "A script that reads the instance's metadata without a token, which the library's nodes require.",
    awsError: "401 - Unauthorized",
    *check(spec) {
      const scripts: Script[] = [...scriptsOf(spec), ["userDataTemplate", spec.props.userDataTemplate ?? ""]];
      if (scripts.some(([, script]) => /x-aws-ec2-metadata-token/i.test(script))) return;
      for (const [option, script] of scripts) {
        const line = lineMatching(script, [READS_METADATA]);
        if (line === undefined) continue;
        yield {
          option,
          message: `${option} runs ${show(line)} with no token; the node requires IMDSv2, so the answer would be an error.`,
          fix: "Get a token by a PUT to /latest/api/token, and send it in the header X-aws-ec2-metadata-token.",
        };
      }
    },
  },
  {
    id: "quote-in-kubelet-args",
    severity: "error",
    summary: "A single quote in `al2.kubeletArgs`, which the bootstrap script writes between single quotes.",
    *check({ props: { al2 } }) {
      for (const flag of knownItems(al2?.kubeletArgs).filter((one) => one.includes("'")))
        yield {
          option: "al2.kubeletArgs",
          message: `al2.kubeletArgs has ${show(flag)}, whose quote would break the kubelet's systemd unit.`,
          fix: "Remove the quotes: no shell reads these flags.",
        };
    },
  },
]);
