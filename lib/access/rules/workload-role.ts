import { isKnown, knownItems } from "../../core/text";
import { BUILT_IN_NAMESPACES } from "../../facts/kubernetes";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { WorkloadRoleProps } from "../options";
import { PRESETS } from "../presets";

export const WORKLOAD_ROLE_RULES = defineRules<WorkloadRoleProps>([
  {
    id: "service-account-missing",
    severity: "error",
    summary: "A workload role with no `preset`, and without `namespace` or `serviceAccount`.",
    *check(props) {
      for (const option of ["namespace", "serviceAccount"] as const) {
        if (props.preset || props[option] !== undefined) continue;
        yield {
          option,
          message: `${option} is missing, so no pod could get the role.`,
          fix: "Add it, or use a preset, which has a default.",
        };
      }
    },
  },
  {
    id: "preset-resources",
    severity: "error",
    summary: "`resourceArns` that a preset needs and lacks, or that it has no use for.",
    awsError: "Policy statement must contain resources",
    *check({ preset, resourceArns = [] }) {
      const wanted = preset && PRESETS[preset].resources;
      const option = "resourceArns";
      if (wanted && resourceArns.length === 0) {
        yield {
          option,
          message: `resourceArns is empty, so the preset ${show(preset)} could do nothing.`,
          fix: `List ${wanted.what}.`,
        };
      }
      const useless = wanted
        ? knownItems(resourceArns).filter((arn) => arn !== "*" && !wanted.services.includes(arn.split(":")[2] ?? ""))
        : resourceArns;
      if (useless.length === 0) return;
      yield {
        option,
        message: `resourceArns has ${show(useless)}, which would have no effect.`,
        fix: wanted ? `List only ${wanted.what}.` : "Remove it, or grant rights on it in statements.",
      };
    },
  },
  {
    id: "wildcard-service-account",
    severity: "error",
    summary: "`createServiceAccount` for a name with a wildcard.",
    *check({ createServiceAccount, namespace = "", serviceAccount = "" }) {
      if (!createServiceAccount || !/[*?]/.test(namespace + serviceAccount)) return;
      yield {
        option: "createServiceAccount",
        message: `createServiceAccount is set, but ${show(`${namespace}/${serviceAccount}`)} is a pattern, not a name.`,
        fix: "Create the service accounts yourself.",
      };
    },
  },
  {
    id: "namespace-may-not-exist",
    severity: "warning",
    summary: "`createServiceAccount` in a namespace that nothing is known to create first.",
    awsError: 'namespaces "…" not found',
    *check({ createServiceAccount, preset, namespace = preset && PRESETS[preset].namespace }) {
      if (!createServiceAccount || !isKnown(namespace) || BUILT_IN_NAMESPACES.includes(namespace)) return;
      yield {
        option: "namespace",
        message: `The service account goes in ${show(namespace)}; the apply fails unless that exists.`,
        fix: "Pass the metadata.name of your namespace resource, so that Terraform creates it first.",
      };
    },
  },
]);
