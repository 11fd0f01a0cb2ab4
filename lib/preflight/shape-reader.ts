import { Token } from "cdktf";
import { Construct } from "constructs";
import { isSettings } from "../core/merge";
import { FORMATS } from "./formats";
import { meantOption } from "./meant-option";
import { Problem, RuleInfo, show } from "./rule";
import { LIMITS, SHAPE_RULES, VALUE_RULES } from "./rules/shapes";
import { TagMaps } from "./rules/tags";
import { Field, Type } from "./shape";
import { SHAPES } from "./shapes.generated";
import { nearest, squash } from "./suggest";

/** A member by which each class is recognized. `instanceof` fails when an app loads two copies of a package. */
const MARKERS: Record<string, string> = {
  ClusterBase: "apiReady",
  NetworkBase: "networkReady",
  AwsProvider: "assumeRole",
  ITerraformDependable: "fqn",
};

/** Where in the props a value is. */
interface Position {
  readonly path: string;
  readonly field: Field;
  readonly delegated: boolean;
  readonly depth: number;
}

/** Validates props against their shape, and returns a copy with strings trimmed, choices normalized and nulls removed. */
export class ShapeReader {
  /** The problems for which the constructor throws. */
  public readonly refusals: [RuleInfo, Problem][] = [];
  /** The problems that are reported at synth. */
  public readonly deferred: [RuleInfo, Problem][] = [];

  /** The maps of AWS tags in the props, except those that a child construct checks. */
  public readonly tagMaps: TagMaps = {};

  private valuesLeft = LIMITS.values;

  public readProps(shape: string, value: unknown): unknown {
    const type = { struct: shape };
    return this.read(value ?? {}, type, { path: "", field: { type }, delegated: false, depth: 0 });
  }

  private read(value: unknown, type: Type, position: Position): unknown {
    if (this.valuesLeft < 0) return undefined;
    if (--this.valuesLeft < 0)
      return this.tooLarge(position, `takes the props over the limit of ${LIMITS.values} values`);
    if (position.depth > LIMITS.depth)
      return this.tooLarge(position, `is nested more than ${LIMITS.depth} levels deep, or contains itself`);
    if (typeof value === "string" && value.length > LIMITS.characters) {
      return this.tooLarge(position, `has ${value.length} characters, over the limit of ${LIMITS.characters}`);
    }
    if (type === "string") return this.readString(value, position);
    if (type === "number") return this.readNumber(value, position);
    if (type === "boolean") return typeof value === "boolean" ? value : this.mistyped(value, position, "true or false");
    if (type === "json") return this.readJson(value, position);
    if ("oneOf" in type) return this.readChoice(value, type.oneOf, position);
    if ("list" in type) return this.readList(value, type.list, position);
    if ("map" in type) return this.readMap(value, type.map, position);
    if ("struct" in type) return this.readStruct(value, SHAPES[type.struct] ?? {}, position);
    const isInstance = Construct.isConstruct(value) && (MARKERS[type.instance] ?? "node") in value;
    return isInstance ? value : this.mistyped(value, position, `a construct of the type ${type.instance}`);
  }

  private readString(value: unknown, position: Position): unknown {
    const { field, path } = position;
    if (typeof value === "number" && field.format === "version") {
      return this.refuse(
        SHAPE_RULES.type,
        position,
        `is the number ${value}, but a version must be a string, because the number 1.30 equals 1.3`,
        'Write the version in quotes, such as "1.36".',
      );
    }
    if (typeof value !== "string") return this.mistyped(value, position, "a string");
    if (Token.isUnresolved([value]) || value.includes("#{TfToken[")) {
      return this.refuse(
        SHAPE_RULES.token,
        position,
        "holds a list token, but must be a single string",
        "Pass the list token in place of the whole list, or select one item with Fn.element.",
      );
    }
    if (value.includes("\0")) {
      const fix = 'Save the file as UTF-8, or read it with the encoding "utf16le".';
      return this.refuse(
        SHAPE_RULES.unreadable,
        position,
        "contains NUL characters, as a UTF-16 file does when it is read as UTF-8",
        fix,
      );
    }
    if (field.literal && Token.isUnresolved(value)) return this.notLiteral(position);
    if (field.file) return value.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
    const clean = field.text ? value : value.trim();
    const format = FORMATS[field.format ?? ""];
    if (!format || Token.isUnresolved(clean)) return clean;
    const normalized = format.lowerCase ? clean.toLowerCase() : clean;
    if (format.test(normalized)) return normalized;
    const problem = {
      option: path,
      message: `${path} is ${show(value)}, which does not have a valid format.`,
      fix: `The value must be ${format.expected}.`,
    };
    if (format.essential) this.refusals.push([SHAPE_RULES.unreadable, problem]);
    else if (!position.delegated) this.deferred.push([VALUE_RULES.format, problem]);
    return normalized;
  }

  private readNumber(value: unknown, position: Position): unknown {
    if (typeof value === "number" && Token.isUnresolved(value))
      return position.field.literal ? this.notLiteral(position) : value;
    if (typeof value !== "number" || !Number.isSafeInteger(value))
      return this.mistyped(value, position, "a whole number");
    const [min, max] = position.field.range ?? [-Infinity, Infinity];
    if ((value < min || value > max) && !position.delegated) {
      const message = `${position.path} is ${value}, which is outside the allowed range.`;
      this.deferred.push([
        VALUE_RULES.range,
        { option: position.path, message, fix: `Use a number from ${min} to ${max}.` },
      ]);
    }
    return value;
  }

  private readChoice(value: unknown, choices: string[], position: Position): unknown {
    if (Token.isUnresolved(value)) return this.notLiteral(position);
    const match = typeof value === "string" ? choices.find((choice) => squash(choice) === squash(value)) : undefined;
    if (match !== undefined) return match;
    const suggestion = typeof value === "string" ? nearest(value, choices) : undefined;
    const fix = `${suggestion ? `Did you mean ${show(suggestion)}? ` : ""}Use one of ${choices.map(show).join(", ")}.`;
    return this.refuse(SHAPE_RULES.type, position, `is ${show(value)}, which is not an allowed value`, fix);
  }

  private readList(value: unknown, item: Type, position: Position): unknown {
    if (!Array.isArray(value)) return this.mistyped(value, position, "a list");
    if (Token.isUnresolved(value))
      return position.field.tokenList || item === "json" ? value : this.notLiteral(position);
    if (value.length > LIMITS.values) return this.tooLarge(position, `has more than ${LIMITS.values} items`);
    return Array.from(value, (inner, index) => this.read(inner, item, inside(position, `${position.path}[${index}]`)));
  }

  private readMap(value: unknown, item: Type, position: Position): unknown {
    if (!isPlain(value)) return this.mistyped(value, position, "an object");
    const entries = Object.entries(value).filter(
      ([, inner]) => inner !== undefined && (inner !== null || item === "json"),
    );
    const areKeysConstructIds = typeof item === "object" && "struct" in item;
    return Object.fromEntries(
      entries.map(([key, inner]) => {
        const isUnusable = key === "__proto__" || key.length > 1024 || key.includes("#{TfToken[");
        if (
          isUnusable ||
          (areKeysConstructIds && (!/^[^/\s]+$/.test(key) || key in Object.prototype || Token.isUnresolved(key)))
        ) {
          this.refuse(
            SHAPE_RULES.unreadable,
            position,
            `has the key ${show(key)}, which cannot be used as a name`,
            "Use a literal name without spaces or slashes.",
          );
        }
        return [key, this.read(inner, item, inside(position, `${position.path}.${key.slice(0, 100)}`))];
      }),
    );
  }

  private readStruct(value: unknown, fields: Record<string, Field>, position: Position): unknown {
    if (!isPlain(value)) return this.mistyped(value, position, "an object");
    const at = (name: string, field: Field): Position => ({
      ...inside(position, position.path ? `${position.path}.${name}` : name),
      field,
      delegated: position.delegated || field.delegated === true,
    });
    const suggested = new Set<string | undefined>();
    for (const name of Object.keys(value).filter((key) => !Object.hasOwn(fields, key) && value[key] !== undefined)) {
      const suggestion = meantOption(name, fields);
      suggested.add(suggestion);
      const fix = suggestion
        ? `Did you mean ${suggestion}?`
        : `Remove it, or use one of these options: ${Object.keys(fields).join(", ")}.`;
      this.refuse(
        SHAPE_RULES.unknown,
        at(name.slice(0, 100), position.field),
        `is not an option (given ${show(value[name])})`,
        fix,
      );
    }
    const result: Record<string, unknown> = {};
    for (const [name, field] of Object.entries(fields)) {
      const inner = value[name] ?? undefined;
      if (inner !== undefined) result[name] = this.read(inner, field.type, at(name, field));
      else if (field.required && !suggested.has(name))
        this.refuse(
          SHAPE_RULES.missing,
          at(name, field),
          "is missing",
          "Set this option. It is required and has no default.",
        );
      if (/^tags$|Tags$/.test(name) && typeof field.type === "object" && "map" in field.type && !position.delegated)
        this.tagMaps[at(name, field).path] = result[name] as TagMaps[string];
    }
    return result;
  }

  private readJson(value: unknown, position: Position): unknown {
    if (typeof value === "string")
      return this.readString(value, { ...position, field: { type: "string", text: true } });
    if (Array.isArray(value)) return this.readList(value, "json", position);
    if (value === null || typeof value === "boolean" || Number.isFinite(value) || Token.isUnresolved(value))
      return value;
    return isPlain(value) ? this.readMap(value, "json", position) : this.mistyped(value, position, "plain JSON data");
  }

  private mistyped(value: unknown, position: Position, expected: string): undefined {
    if (Token.isUnresolved(value)) return this.notLiteral(position);
    return this.refuse(
      SHAPE_RULES.type,
      position,
      `is ${show(value)}, which is the wrong type`,
      `The value must be ${expected}.`,
    );
  }

  private notLiteral(position: Position): undefined {
    return this.refuse(
      SHAPE_RULES.token,
      position,
      "is a token, which Terraform resolves only later, but the library needs the value at synth",
      "Use a literal value.",
    );
  }

  private tooLarge(position: Position, what: string): undefined {
    // Stop here: the rest of the input may be endless, and would only repeat this error.
    this.valuesLeft = -1;
    return this.refuse(
      SHAPE_RULES.size,
      position,
      what,
      "Make the value smaller. Keep large files in Amazon S3, and download them from a script.",
    );
  }

  private refuse(rule: RuleInfo, { path }: Position, what: string, fix: string): undefined {
    const option = path || "props";
    this.refusals.push([rule, { option, message: `${option} ${what}.`, fix }]);
    return undefined;
  }
}

function inside(position: Position, path: string): Position {
  return { ...position, path, depth: position.depth + 1 };
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isSettings(value) && !Construct.isConstruct(value);
}
