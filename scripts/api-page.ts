import { FORMATS } from "../lib/preflight/formats";
import { Field, Type } from "../lib/preflight/shape";
import { SHAPES } from "../lib/preflight/shapes.generated";
import { ApiType, Member } from "./api-model";

const LEGEND = `The **Allowed values** column gives the choices, numeric range or format that the option's value, or each item of its list, must have. [Preflight rules](rules.md) check further limits, such as those that depend on another option.

The **Token** column says where the option accepts a CDKTF token, which is a value that only Terraform can resolve, such as a variable or an attribute of another resource. Anywhere else, the constructor throws \`token-not-allowed\`.`;

const TOKEN_USES = {
  Yes: "The value can be a token.",
  Items: "The items of the list can be tokens, but the list itself cannot be a list token.",
  "List or items": "The items can be tokens, or the whole list can be a list token, such as a data source's `ids`.",
  Values: "The values in the map or object can be tokens, but the map or object itself cannot.",
  No: "The value must be known at synth. If it contains options of its own, their table says which accept tokens.",
};

/** Follows `ShapeReader`, which a test compares with the page for every option. */
function tokenUse({ type, literal, tokenList }: Field): keyof typeof TOKEN_USES {
  const takesToken = (one: Type): boolean => one === "json" || ((one === "string" || one === "number") && !literal);
  if (typeof type === "string") return takesToken(type) ? "Yes" : "No";
  if ("map" in type && takesToken(type.map)) return "Values";
  if ("list" in type && takesToken(type.list)) return tokenList || type.list === "json" ? "List or items" : "Items";
  return "No";
}

function choicesOf(type: Type): string[] {
  if (typeof type === "string") return [];
  return "list" in type ? choicesOf(type.list) : "oneOf" in type ? type.oneOf : [];
}

function allowedValues({ type, format = "", range }: Field): string {
  if (range) return `${range[0]} to ${range[1]}`;
  const choices = choicesOf(type).map((choice) => `\`"${choice}"\``);
  return FORMATS[format]?.expected.replace(/[<*_[\]$]/g, "\\$&") ?? choices.join(", ");
}

function table(headings: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length > 0 ? [[headings, headings.map(() => "---"), ...rows].map(line).join("\n")] : [];
}

function defaultOf({ optional, defaultValue = "" }: Member): string {
  if (!optional) return "required";
  return defaultValue.startsWith("- ") ? defaultValue.slice(2).replaceAll("<", "\\<") : `\`${defaultValue}\``;
}

/** The shape of each option, by "Interface.option". A base interface has shapes only through those that extend it. */
function fieldsOf(api: ApiType[]): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const owner of api) {
    for (const { name, declaredBy } of owner.members) {
      const field = SHAPES[owner.name]?.[name];
      if (field) fields.set(`${declaredBy}.${name}`, field);
    }
  }
  return fields;
}

export function renderApiPage(api: ApiType[]): string {
  const names = new Set(api.map(({ name }) => name));
  const fields = fieldsOf(api);
  const fieldOf = ({ declaredBy, name }: Member): Field | undefined => fields.get(`${declaredBy}.${name}`);
  const ownMembers = ({ name, members }: ApiType): Member[] => members.filter(({ declaredBy }) => declaredBy === name);
  const link = (name: string): string => (names.has(name) ? `[${name}](#${name.toLowerCase()})` : `\`${name}\``);
  const typeOf = ({ type, declaredBy }: Member): string => {
    const named = type.match(/\w+/g)?.find((word) => names.has(word) && word !== declaredBy);
    return named ? `[\`${type}\`](#${named.toLowerCase()})` : `\`${type}\``;
  };
  const memberTable = (members: Member[]): string[] =>
    table(
      ["Member", "Type", "Description"],
      members.map((member) => [`\`${member.name}${member.optional ? "?" : ""}\``, typeOf(member), member.doc]),
    );
  const optionTable = (members: Member[]): string[] =>
    table(
      ["Option", "Type", "Default", "Allowed values", "Token", "Description"],
      members.map((member) => {
        const field = fieldOf(member) as Field;
        const checks = [allowedValues(field), tokenUse(field)];
        return [`\`${member.name}\``, typeOf(member), defaultOf(member), ...checks, member.doc];
      }),
    );
  const sections = (types: ApiType[], tableOf: (members: Member[]) => string[]): string[] =>
    types.flatMap((type) => [
      `### ${type.name}`,
      [type.doc, ...(type.bases.length > 0 ? [`Extends ${type.bases.map(link).join(" and ")}.`] : [])].join(" "),
      ...tableOf(ownMembers(type)),
    ]);

  const classes = api.filter(({ kind }) => kind === "class");
  const interfaces = api.filter(({ kind }) => kind === "interface");
  const options = interfaces.filter(({ members }) => members.every(fieldOf));
  const others = interfaces.filter((type) => !options.includes(type));
  const blocks = [
    "<!-- Generated from the source by `npm run generate`. Do not edit. -->",
    "# API reference",
    classes.map(({ name }) => link(name)).join(" · "),
    "## Allowed values and tokens",
    LEGEND,
    ...table(["Token", "Meaning"], Object.entries(TOKEN_USES)),
    "Where AWS, Terraform or Kubernetes has another name for a setting, the description gives it in parentheses.",
    "## Classes",
    ...sections(classes, memberTable),
    "## Options",
    ...sections(options, optionTable),
    "## Other interfaces",
    ...sections(others, memberTable),
  ];
  return `${blocks.join("\n\n")}\n`;
}
