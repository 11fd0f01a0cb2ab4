import { parseAllDocuments, Tags } from "yaml";
import { holds, mapPieces } from "../core/text";

export interface YamlDocuments {
  /** Without the empty ones. */
  readonly documents: unknown[];
  /** Why the text cannot be read. There are then no documents. */
  readonly problem?: string;
}

/** Kubernetes reads YAML 1.1, in which `no` is false and `0644` is octal, but it leaves dates and times as strings. */
const withoutTimes = (tags: Tags): Tags =>
  tags.filter(
    (tag) => typeof tag === "string" || !(/:(timestamp|binary|omap|pairs|set)$/.test(tag.tag) || tag.format === "TIME"),
  );

/** Parses YAML as Kubernetes does. Its tokens stay in the strings that hold them. */
export function readKubernetesYaml(source: string): YamlDocuments {
  // A token's braces and brackets would be YAML's own.
  const tokens: string[] = [];
  const plain = mapPieces(
    source,
    (piece) => piece,
    (token) => `cdktfToken${tokens.push(token) - 1}x`,
  );
  const restore = (piece: string): string => piece.replace(/cdktfToken(\d+)x/g, (mark, index) => tokens[index] ?? mark);
  const revive = (_key: unknown, value: unknown): unknown => {
    if (typeof value === "string") return restore(value);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [restore(key), inner]));
  };
  try {
    const parsed = parseAllDocuments(plain, { version: "1.1", customTags: withoutTimes, logLevel: "silent" });
    const [error] = parsed.flatMap(({ errors }) => errors);
    if (error) throw error;
    const documents = parsed
      .map((one) => one.toJS({ reviver: revive }))
      .filter((one) => one !== null && one !== undefined);
    const hasInfinity = holds(documents, (value) => typeof value === "number" && !Number.isFinite(value));
    return hasInfinity ? { documents: [], problem: "it has a number that is not finite" } : { documents };
  } catch (error) {
    return { documents: [], problem: (error as Error).message.split(/:?\n/)[0] };
  }
}
