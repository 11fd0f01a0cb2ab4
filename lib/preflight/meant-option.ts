import { distance } from "fastest-levenshtein";
import { OTHER_NAMES } from "../facts/option-names";
import { Field } from "./shape";
import { SHAPES } from "./shapes.generated";
import { squash } from "./suggest";

/**
 * The option among `fields` that an unknown name stands for, with dots if it is inside another option. A name that is
 * merely similar gets no suggestion, because a wrong one deploys something that the user did not ask for.
 */
export function meantOption(given: string, fields: Record<string, Field>): string | undefined {
  const wanted = squash(given.slice(0, 100));
  const names = Object.keys(fields);
  return (
    names.find((name) => squash(name) === wanted) ??
    Object.entries(OTHER_NAMES).find(
      ([path, others]) => others.some((other) => squash(other) === wanted) && hasOption(fields, path),
    )?.[0] ??
    names.find((name) => isTypo(wanted, squash(name)))
  );
}

function hasOption(fields: Record<string, Field>, path: string): boolean {
  const [name = "", ...inner] = path.split(".");
  const type = fields[name]?.type;
  if (inner.length === 0) return type !== undefined;
  return typeof type === "object" && "struct" in type && hasOption(SHAPES[type.struct] ?? {}, inner.join("."));
}

/** One wrong letter, or two that changed places. Opposites, such as min and max or egress and ingress, differ by more. */
function isTypo(given: string, name: string): boolean {
  const sorted = (text: string): string => [...text].sort().join("");
  const digits = (text: string): string => text.replace(/\D/g, "");
  return digits(given) === digits(name) && distance(given, name) <= (sorted(given) === sorted(name) ? 2 : 1);
}
