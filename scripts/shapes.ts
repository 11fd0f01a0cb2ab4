import ts from "typescript";
import { FORMATS } from "../lib/preflight/formats";
import { Field, Shapes, Type } from "../lib/preflight/shape";
import { loadPublicApi, tagsOf } from "./public-api";

const FLAGS = ["literal", "tokenList", "text", "file", "delegated"];

/** The source of `lib/preflight/shapes.generated.ts`: every `…Props` interface and `ComputeOptions`, and all that it refers to. */
export function renderShapes(): string {
  const { checker, exports } = loadPublicApi();
  const shapes: Shapes = {};

  function typeOf(type: ts.Type): Type {
    if (type.flags & ts.TypeFlags.Unknown) return "json";
    if (type.flags & ts.TypeFlags.String) return "string";
    if (type.flags & ts.TypeFlags.Number) return "number";
    if (type.flags & ts.TypeFlags.Boolean) return "boolean";
    if (type.isUnion()) return { oneOf: type.types.map((member) => String((member as ts.LiteralType).value)).sort() };
    const item = checker.isArrayType(type) ? type.getNumberIndexType() : undefined;
    if (item) return { list: typeOf(item) };
    const value = type.getStringIndexType();
    if (value) return { map: typeOf(value) };
    const { name } = type.symbol;
    if (type.isClass() || name === "ITerraformDependable") return { instance: name };
    shapes[name] ??= Object.fromEntries(type.getProperties().map((property) => [property.name, fieldOf(property)]));
    return { struct: name };
  }

  function fieldOf(property: ts.Symbol): Field {
    const tags = tagsOf(property, checker);
    const format = tags.get("format");
    if (format && !FORMATS[format]) throw new Error(`${property.name} has the unknown format "${format}"`);
    return {
      type: typeOf(checker.getNonNullableType(checker.getTypeOfSymbol(property))),
      required: property.flags & ts.SymbolFlags.Optional ? undefined : true,
      format,
      range: tags.get("range")?.split(" ").map(Number) as [number, number] | undefined,
      ...Object.fromEntries(FLAGS.filter((flag) => tags.has(flag)).map((flag) => [flag, true])),
    };
  }

  for (const symbol of exports.filter(({ name }) => name.endsWith("Props") || name === "ComputeOptions"))
    typeOf(checker.getDeclaredTypeOfSymbol(symbol));
  const structs = Object.entries(shapes).sort(([a], [b]) => (a < b ? -1 : 1));
  const lines = structs.flatMap(([name, fields]) => [
    `  ${name}: {`,
    ...Object.entries(fields).map(([option, field]) => `    ${option}: ${JSON.stringify(field)},`),
    "  },",
  ]);
  const head = [
    "// Generated from the option interfaces by `npm run generate`. Do not edit.",
    'import { Shapes } from "./shape";',
    "",
  ];
  return [...head, "export const SHAPES: Shapes = {", ...lines, "};", ""].join("\n");
}
