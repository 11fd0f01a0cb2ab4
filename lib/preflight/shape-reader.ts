import { Token } from "cdktf";
import { Construct } from "constructs";
import { isSettings } from "../core/merge";
import { FORMATS } from "./formats";
import { Problem, RuleInfo, show } from "./rule";
import { LIMITS, SHAPE_RULES, VALUE_RULES } from "./rules/shapes";
import { TagMaps } from "./rules/tags";
import { Field, Type } from "./shape";
import { SHAPES } from "./shapes.generated";
import { nearest, squash } from "./suggest";

/** A member that marks each class. `instanceof` fails when an app loads two copies of a package. */
const MARKERS: Record<string, string> = {
  ClusterBase: "apiReady",
  NetworkBase: "networkReady",
  AwsProvider: "assumeRole",
};

interface Place {
  readonly path: string;
  readonly field: Field;
  readonly delegated: boolean;
  readonly depth: number;
}

/** Walks props beside their shape, and gives a clean copy: values trimmed, choices spelt one way, nulls dropped. */
export class ShapeReader {
  /** What stops the constructor. */
  public readonly refusals: [RuleInfo, Problem][] = [];
  /** What is reported at synth. */
  public readonly deferred: [RuleInfo, Problem][] = [];

  /** Every map of AWS tags that is this construct's to check. */
  public readonly tagMaps: TagMaps = {};

  private valuesLeft = LIMITS.values;

  public readProps(shape: string, value: unknown): unknown {
    const type = { struct: shape };
    return this.read(value ?? {}, type, { path: "", field: { type }, delegated: false, depth: 0 });
  }

  private read(value: unknown, type: Type, place: Place): unknown {
    if (this.valuesLeft < 0) return undefined;
    if (--this.valuesLeft < 0) return this.tooLarge(place, `brings the props to over ${LIMITS.values} values`);
    if (place.depth > LIMITS.depth)
      return this.tooLarge(place, `is nested over ${LIMITS.depth} deep, or contains itself`);
    if (typeof value === "string" && value.length > LIMITS.characters) {
      return this.tooLarge(place, `has ${value.length} characters, over the limit of ${LIMITS.characters}`);
    }
    if (type === "string") return this.readString(value, place);
    if (type === "number") return this.readNumber(value, place);
    if (type === "boolean") return typeof value === "boolean" ? value : this.mistyped(value, place, "true or false");
    if (type === "json") return this.readJson(value, place);
    if ("oneOf" in type) return this.readChoice(value, type.oneOf, place);
    if ("list" in type) return this.readList(value, type.list, place);
    if ("map" in type) return this.readMap(value, type.map, place);
    if ("struct" in type) return this.readStruct(value, SHAPES[type.struct] ?? {}, place);
    const isInstance = Construct.isConstruct(value) && (MARKERS[type.instance] ?? "node") in value;
    return isInstance ? value : this.mistyped(value, place, `a construct of the class ${type.instance}`);
  }

  private readString(value: unknown, place: Place): unknown {
    const { field, path } = place;
    if (typeof value === "number" && field.format === "version") {
      return this.refuse(
        SHAPE_RULES.type,
        place,
        `is the number ${value}, and as a number 1.30 is 1.3`,
        'Write the version in quotes, such as "1.36".',
      );
    }
    if (typeof value !== "string") return this.mistyped(value, place, "a string");
    if (Token.isUnresolved([value]) || value.includes("#{TfToken[")) {
      return this.refuse(
        SHAPE_RULES.token,
        place,
        "holds a list token where one string belongs",
        "Pass the list whole, or take an item with Fn.element.",
      );
    }
    if (value.includes("\0")) {
      const fix = 'Save the file as UTF-8, or read it with the encoding "utf16le".';
      return this.refuse(
        SHAPE_RULES.unreadable,
        place,
        "holds NUL characters, as UTF-16 does when it is read as UTF-8",
        fix,
      );
    }
    if (field.literal && Token.isUnresolved(value)) return this.notLiteral(place);
    if (field.file) return value.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
    const clean = field.text ? value : value.trim();
    const format = FORMATS[field.format ?? ""];
    if (!format || Token.isUnresolved(clean)) return clean;
    const spelt = format.lowerCase ? clean.toLowerCase() : clean;
    if (format.test(spelt)) return spelt;
    const problem = {
      option: path,
      message: `${path} ${show(value)} is not valid.`,
      fix: `It must be ${format.expected}.`,
    };
    if (format.essential) this.refusals.push([SHAPE_RULES.unreadable, problem]);
    else if (!place.delegated) this.deferred.push([VALUE_RULES.format, problem]);
    return spelt;
  }

  private readNumber(value: unknown, place: Place): unknown {
    if (typeof value === "number" && Token.isUnresolved(value))
      return place.field.literal ? this.notLiteral(place) : value;
    if (typeof value !== "number" || !Number.isSafeInteger(value)) return this.mistyped(value, place, "a whole number");
    const [least, most] = place.field.range ?? [-Infinity, Infinity];
    if ((value < least || value > most) && !place.delegated) {
      const message = `${place.path} ${value} is out of range.`;
      this.deferred.push([
        VALUE_RULES.range,
        { option: place.path, message, fix: `Use a number from ${least} to ${most}.` },
      ]);
    }
    return value;
  }

  private readChoice(value: unknown, choices: string[], place: Place): unknown {
    if (Token.isUnresolved(value)) return this.notLiteral(place);
    const match = typeof value === "string" ? choices.find((choice) => squash(choice) === squash(value)) : undefined;
    if (match !== undefined) return match;
    const meant = typeof value === "string" ? nearest(value, choices) : undefined;
    const fix = `${meant ? `Did you mean ${show(meant)}? ` : ""}Use one of ${choices.map(show).join(", ")}.`;
    return this.refuse(SHAPE_RULES.type, place, `is ${show(value)}, which is not one of its choices`, fix);
  }

  private readList(value: unknown, item: Type, place: Place): unknown {
    if (!Array.isArray(value)) return this.mistyped(value, place, "a list");
    if (Token.isUnresolved(value)) return place.field.tokenList || item === "json" ? value : this.notLiteral(place);
    if (value.length > LIMITS.values) return this.tooLarge(place, `has over ${LIMITS.values} items`);
    return Array.from(value, (inner, index) => this.read(inner, item, inside(place, `${place.path}[${index}]`)));
  }

  private readMap(value: unknown, item: Type, place: Place): unknown {
    if (!isPlain(value)) return this.mistyped(value, place, "an object");
    const entries = Object.entries(value).filter(
      ([, inner]) => inner !== undefined && (inner !== null || item === "json"),
    );
    const namesConstructs = typeof item === "object" && "struct" in item;
    return Object.fromEntries(
      entries.map(([key, inner]) => {
        const unusable = key === "__proto__" || key.length > 1024 || key.includes("#{TfToken[");
        if (
          unusable ||
          (namesConstructs && (!/^[^/\s]+$/.test(key) || key in Object.prototype || Token.isUnresolved(key)))
        ) {
          this.refuse(
            SHAPE_RULES.unreadable,
            place,
            `has the key ${show(key)}, which cannot be a name`,
            "Use a plain name, with no space, slash or token.",
          );
        }
        return [key, this.read(inner, item, inside(place, `${place.path}.${key.slice(0, 100)}`))];
      }),
    );
  }

  private readStruct(value: unknown, fields: Record<string, Field>, place: Place): unknown {
    if (!isPlain(value)) return this.mistyped(value, place, "an object");
    const at = (name: string, field: Field): Place => ({
      ...inside(place, place.path ? `${place.path}.${name}` : name),
      field,
      delegated: place.delegated || field.delegated === true,
    });
    const meant = new Set<string | undefined>();
    for (const name of Object.keys(value).filter((key) => !Object.hasOwn(fields, key) && value[key] !== undefined)) {
      const suggestion = nearest(name, Object.keys(fields));
      meant.add(suggestion);
      const fix = suggestion
        ? `Did you mean ${suggestion}?`
        : `Remove it. The options here are ${Object.keys(fields).join(", ")}.`;
      this.refuse(
        SHAPE_RULES.unknown,
        at(name.slice(0, 100), place.field),
        `is not an option (given ${show(value[name])})`,
        fix,
      );
    }
    const result: Record<string, unknown> = {};
    for (const [name, field] of Object.entries(fields)) {
      const inner = value[name] ?? undefined;
      if (inner !== undefined) result[name] = this.read(inner, field.type, at(name, field));
      else if (field.required && !meant.has(name))
        this.refuse(SHAPE_RULES.missing, at(name, field), "is missing", "Add it: it has no default.");
      if (/^tags$|Tags$/.test(name) && typeof field.type === "object" && "map" in field.type && !place.delegated)
        this.tagMaps[at(name, field).path] = result[name] as TagMaps[string];
    }
    return result;
  }

  private readJson(value: unknown, place: Place): unknown {
    if (typeof value === "string") return this.readString(value, { ...place, field: { type: "string", text: true } });
    if (Array.isArray(value)) return this.readList(value, "json", place);
    if (value === null || typeof value === "boolean" || Number.isFinite(value) || Token.isUnresolved(value))
      return value;
    return isPlain(value) ? this.readMap(value, "json", place) : this.mistyped(value, place, "plain JSON data");
  }

  private mistyped(value: unknown, place: Place, wanted: string): undefined {
    if (Token.isUnresolved(value)) return this.notLiteral(place);
    return this.refuse(SHAPE_RULES.type, place, `is ${show(value)}`, `It must be ${wanted}.`);
  }

  private notLiteral(place: Place): undefined {
    return this.refuse(
      SHAPE_RULES.token,
      place,
      "is a token, but its value is needed at synth",
      "Write the value out.",
    );
  }

  private tooLarge(place: Place, what: string): undefined {
    // Reading on could take for ever, and would say the same again.
    this.valuesLeft = -1;
    return this.refuse(
      SHAPE_RULES.size,
      place,
      what,
      "Make it smaller; keep large files in S3 and fetch them from a script.",
    );
  }

  private refuse(rule: RuleInfo, { path }: Place, what: string, fix: string): undefined {
    const option = path || "props";
    this.refusals.push([rule, { option, message: `${option} ${what}.`, fix }]);
    return undefined;
  }
}

function inside(place: Place, path: string): Place {
  return { ...place, path, depth: place.depth + 1 };
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isSettings(value) && !Construct.isConstruct(value);
}
