import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { nearest } from "../../preflight/suggest";
import { PLACEHOLDERS } from "../os/template";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

const SIGNS_OF_JOINING = /bootstrap|nodeadm|api-?server|eks\.(clusterName|endpoint)/i;

/** The options that are set, each with the placeholder through which it reaches a node. */
function placeholdersNeeded(spec: NodeGroupSpec): [option: string, placeholder: string | undefined][] {
  const { os, labels = {}, taints = [], maxPods, localDisks } = spec.props;
  const placeholders: Record<string, string | undefined> = {
    bootstrapArgs: undefined,
    nodeConfig: "settings",
    toml: "settings",
  };
  const own = Object.keys(spec.props[os] ?? {}).map((name): [string, string | undefined] => [
    `${os}.${name}`,
    name in placeholders ? placeholders[name] : name,
  ]);
  // EKS's API carries the labels and taints of a managed group.
  if (!spec.managed && Object.keys(labels).length > 0) own.push(["labels", "kubeletArgs"]);
  if (!spec.managed && taints.length > 0) own.push(["taints", "kubeletArgs"]);
  if (maxPods !== undefined) own.push(["maxPods", os === "al2023" ? "settings" : "kubeletArgs"]);
  if (localDisks) own.push(["localDisks", os === "al2023" ? "settings" : undefined]);
  return own;
}

export const TEMPLATE_RULES = defineRules<NodeGroupSubject>([
  {
    id: "unknown-placeholder",
    severity: "error",
    summary: "An `{{eks.…}}` placeholder that the library does not fill in.",
    *check(spec) {
      for (const name of setupOf(spec).template?.names ?? []) {
        if (PLACEHOLDERS.some((known) => known === name)) continue;
        const meant = nearest(name, PLACEHOLDERS);
        yield {
          option: "userDataTemplate",
          message: `userDataTemplate has {{eks.${name}}}, which would be left empty.`,
          fix: meant ? `Did you mean {{eks.${meant}}}?` : `Use one of ${PLACEHOLDERS.join(", ")}.`,
        };
      }
    },
  },
  {
    id: "template-drops-option",
    severity: "error",
    summary: "An option that `userDataTemplate` has no placeholder for.",
    *check(spec) {
      const { template } = setupOf(spec);
      if (!template || (template.source.trim() !== "" && !spec.system.takesTemplateWhole(template.source))) return;
      for (const [option, placeholder] of placeholdersNeeded(spec)) {
        if (placeholder && template.names.includes(placeholder)) continue;
        yield {
          option,
          message: `${option} is set, but userDataTemplate has no place for it; the nodes would never see it.`,
          fix: placeholder
            ? `Put {{eks.${placeholder}}} in the template, or remove ${option}.`
            : `Write it into the template, and remove ${option}.`,
        };
      }
    },
  },
  {
    id: "template-never-joins",
    severity: "warning",
    summary: "A `userDataTemplate` with no sign of joining the cluster, on a group for which EKS writes no user data.",
    *check(spec) {
      const template = spec.props.userDataTemplate;
      if (!isKnown(template) || SIGNS_OF_JOINING.test(template) || !setupOf(spec).join) return;
      yield {
        option: "userDataTemplate",
        message: `userDataTemplate ${template.trim() ? "has no bootstrap and names no endpoint" : "is empty"}, and EKS adds nothing to this group's user data; the nodes join only if the image does that by itself.`,
        fix: "Remove userDataTemplate, so that the library writes the bootstrap. A script goes in beforeJoin.",
      };
    },
  },
]);
