import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { scriptsCallingBootstrapSh } from "../os/bash";
import { lineMatching, Script } from "../os/scripts";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

const IMDS_REQUEST = /^(?!#)(?=.*\b(curl|wget|Invoke-(RestMethod|WebRequest))\b).*169\.254\.169\.254\/latest\//i;

function scriptsOf({ props, system }: NodeGroupSpec): Script[] {
  return system.inspect(props).scripts;
}

/** The option paths of the node group's scripts that run Amazon Linux 2's `bootstrap.sh`. */
export function bootstrapCallers(spec: NodeGroupSpec): string[] {
  return scriptsCallingBootstrapSh(scriptsOf(spec));
}

export const SCRIPT_RULES = defineRules<NodeGroupSubject>([
  {
    id: "script-joins-early",
    severity: "warning",
    summary: "A script that bootstraps the node or starts the kubelet before EKS or the library does.",
    *check(spec) {
      const { join, template } = setupOf(spec);
      // Where EKS adds no user data, a template is responsible for joining the cluster.
      if (join && template) return;
      for (const { option, source, shell } of scriptsOf(spec).filter(({ hook }) => hook !== "afterJoin")) {
        const line = lineMatching(source, shell.joinCommands);
        if (line === undefined) continue;
        yield {
          option,
          message: `${option} runs ${show(line)} before ${join ? "the library's" : "EKS's"} own bootstrap, so the node may fail to join the cluster, or join without its labels and taints.`,
          fix: "Remove the line. To control the bootstrap yourself, set imageId and userDataTemplate.",
        };
      }
    },
  },
  {
    id: "not-a-script",
    severity: "error",
    summary:
      "A `beforeJoin` or `afterJoin` that contains a MIME document, cloud-config, a NodeConfig or `<powershell>` tags instead of a plain script.",
    check(spec) {
      // The template decides what format the text of a placeholder needs.
      const placeholders = setupOf(spec).template?.names ?? [];
      return scriptsOf(spec)
        .filter(({ hook }) => hook && !placeholders.includes(hook))
        .flatMap(({ option, source, shell }) => shell.notAScript(option, source) ?? []);
    },
  },
  {
    id: "metadata-without-token",
    severity: "warning",
    summary: "A script that reads instance metadata without a session token, although the nodes require IMDSv2.",
    awsError: "401 - Unauthorized",
    *check(spec) {
      const scripts = scriptsOf(spec);
      if (scripts.some(({ source }) => /x-aws-ec2-metadata-token/i.test(source))) return;
      for (const { option, source } of scripts) {
        const line = lineMatching(source, [IMDS_REQUEST]);
        if (line === undefined) continue;
        yield {
          option,
          message: `${option} runs ${show(line)} without a session token, but the nodes require IMDSv2, so the request would fail with HTTP 401.`,
          fix: "Get a token with a PUT request to /latest/api/token, and send it in the X-aws-ec2-metadata-token header.",
        };
      }
    },
  },
]);
