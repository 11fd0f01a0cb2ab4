import { TomlError } from "smol-toml";
import { withoutTokens } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { NodeGroupOptions } from "../options";
import { SYSTEMS } from "../os";
import { readToml } from "../os/bottlerocket";
import { NodeGroupSpec } from "../spec";
import { setupOf, userDataOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

const MOST_BYTES = 16384;
/** About 1,500 for the certificate, and the rest for the endpoint and the join. */
const ADDED_BYTES = 2500;
const SHRINK = "Keep large files in S3 or in the image, and fetch them from a short script.";

function literalBytes(spec: NodeGroupSpec): number {
  return Buffer.byteLength(withoutTokens(userDataOf(spec)));
}

function largestSource({ props }: NodeGroupSpec): string {
  const { os, userDataTemplate, labels, taints } = props;
  const sources: [string, unknown][] = [
    ...Object.entries({ userDataTemplate, labels, taints }),
    ...Object.entries(props[os] ?? {}).map(([name, value]): [string, unknown] => [`${os}.${name}`, value]),
  ];
  const sizes = sources.map(([option, value]) => ({ option, size: JSON.stringify(value ?? "").length }));
  return sizes.reduce((largest, next) => (next.size > largest.size ? next : largest)).option;
}

export const USER_DATA_RULES = defineRules<NodeGroupSubject>([
  {
    id: "other-os-settings",
    severity: "error",
    summary: "Settings for one operating system on a group that runs another.",
    *check({ props }) {
      for (const other of Object.keys(SYSTEMS) as NodeGroupOptions["os"][]) {
        if (other === props.os || props[other] === undefined) continue;
        yield {
          option: other,
          message: `${other} is set, but os is ${show(props.os)}; the nodes would never see it.`,
          fix: `Move it to ${props.os}, or change os.`,
        };
      }
    },
  },
  {
    id: "no-bootstrap-hook",
    severity: "error",
    summary: "`afterJoin`, arguments or `maxPods` where EKS runs the bootstrap script itself, and offers no hook.",
    *check(spec) {
      const { props } = spec;
      if ((props.os !== "al2" && props.os !== "windows") || setupOf(spec).join || props.userDataTemplate) return;
      const { afterJoin, kubeletArgs, bootstrapArgs } = props[props.os] ?? {};
      const given = { afterJoin, kubeletArgs: kubeletArgs?.length, bootstrapArgs: bootstrapArgs?.length };
      const options = [
        ...Object.entries(given).flatMap(([name, value]) => (value ? `${props.os}.${name}` : [])),
        ...(props.maxPods ? ["maxPods"] : []),
      ];
      for (const option of options) {
        yield {
          option,
          message: `${option} is set, but EKS runs the bootstrap of a managed ${props.os} group itself; it would have no effect.`,
          fix: `${props.os === "al2" ? 'Use os "al2023", give' : "Give"} the group an imageId, or make it self-managed.`,
        };
      }
    },
  },
  {
    id: "invalid-toml",
    severity: "error",
    summary: "Bottlerocket TOML that does not parse.",
    *check(spec) {
      if (spec.props.os !== "bottlerocket") return;
      const texts = {
        "bottlerocket.toml": spec.props.bottlerocket?.toml,
        userDataTemplate: setupOf(spec).template?.fill({}),
      };
      for (const [option, toml] of Object.entries(texts)) {
        const parsed = readToml(toml);
        if (!(parsed instanceof TomlError)) continue;
        yield {
          option,
          message: `${option} fails at line ${parsed.line}, column ${parsed.column} (${parsed.message.split("\n")[0]}); the nodes would not boot.`,
          fix: "Correct it, or give the same as an object in bottlerocket.settings.",
        };
      }
    },
  },
  {
    id: "user-data-too-large",
    severity: "error",
    summary: "User data over EC2's 16 KB.",
    awsError: "User data is limited to 16384 bytes",
    *check(spec) {
      const bytes = literalBytes(spec);
      if (bytes <= MOST_BYTES) return;
      const option = largestSource(spec);
      yield {
        option,
        message: `With ${option}, the user data has ${bytes} bytes or more, over EC2's 16 KB (${MOST_BYTES}); the launch template would be refused.`,
        fix: SHRINK,
      };
    },
  },
  {
    id: "user-data-near-limit",
    severity: "warning",
    summary: "User data that the cluster's certificate and EKS's own part may take over 16 KB.",
    awsError: "User data is limited to 16384 bytes",
    *check(spec) {
      const bytes = literalBytes(spec);
      if (bytes > MOST_BYTES || bytes <= MOST_BYTES - ADDED_BYTES) return;
      const option = largestSource(spec);
      yield {
        option,
        message: `With ${option}, the user data has ${bytes} bytes; the cluster's certificate and EKS's own part may take it over 16 KB (${MOST_BYTES}).`,
        fix: SHRINK,
      };
    },
  },
]);
