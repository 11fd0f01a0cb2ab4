import { isSettings, Settings, valueAt } from "../../core/merge";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { identityOfObject } from "../objects";

interface ManifestSubject {
  /** Everything that was given as an object, with the option and the place that it comes from. */
  readonly items: { readonly option: string; readonly where: string; readonly value: unknown }[];
  readonly objects: Settings[];
  /** Why `yaml` cannot be read. */
  readonly problem?: string;
}

const REQUIRED = ["apiVersion", "kind", "metadata.name"];

export const MANIFEST_RULES = defineRules<ManifestSubject>([
  {
    id: "manifest-unreadable",
    severity: "error",
    summary: "The `yaml` of a manifest is not valid YAML, or the manifest has no object.",
    awsError: "error converting YAML to JSON",
    *check({ problem, items }) {
      if (problem) yield { option: "yaml", message: `yaml cannot be read: ${problem}.`, fix: "Correct the YAML." };
      else if (items.length === 0)
        yield {
          option: "objects",
          message: "The manifest has no object, in objects or in yaml.",
          fix: "Add an object, or remove the manifest.",
        };
    },
  },
  {
    id: "object-incomplete",
    severity: "error",
    summary: "A Kubernetes object lacks its `apiVersion`, its `kind` or its `metadata.name`.",
    awsError: "resource name may not be empty",
    *check({ items }) {
      for (const { option, where, value } of items) {
        const missing = REQUIRED.filter((path) => {
          const part = valueAt(value, ...path.split("."));
          return typeof part !== "string" || part === "";
        });
        if (!isSettings(value))
          yield {
            option,
            message: `${where} is ${show(value)}, which is not a Kubernetes object.`,
            fix: "Pass the text of a YAML file, not its name. It is parsed at synth, so a token can stand only for a value in it.",
          };
        else if (missing.length > 0)
          yield {
            option,
            message: `${where} has no string for ${missing.join(" and ")}, so Kubernetes would refuse it.`,
            fix: `Set ${missing.join(" and ")}. Helm cannot track an object that has only a generateName.`,
          };
      }
    },
  },
  {
    id: "crd-beside-its-resource",
    severity: "error",
    summary: "A manifest has both a CustomResourceDefinition and a custom resource of that kind.",
    awsError: "ensure CRDs are installed first",
    *check({ objects }) {
      const defined = new Set(
        objects
          .filter(({ kind }) => kind === "CustomResourceDefinition")
          .map((crd) => `${valueAt(crd, "spec", "group")}/${valueAt(crd, "spec", "names", "kind")}`),
      );
      for (const { group, kind, name } of objects.map(identityOfObject)) {
        if (!defined.has(`${group}/${kind}`)) continue;
        yield {
          option: "objects",
          message: `The manifest has the ${kind} ${show(name)} and its CustomResourceDefinition. Helm looks up every kind before it creates anything, so it would fail.`,
          fix: 'Move the CustomResourceDefinition to a manifest of its own, with the stage "controller".',
        };
      }
    },
  },
]);
