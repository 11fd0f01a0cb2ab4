import { isDeepStrictEqual } from "node:util";

export const SENSITIVE = "(sensitive)";
export const UNKNOWN = "(known after apply)";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function child(tree: unknown, key: string | number): unknown {
  if (typeof tree !== "object" || tree === null || !Object.hasOwn(tree, key)) return undefined;
  return (tree as Record<string | number, unknown>)[key];
}

function markAt(marks: unknown, key: string | number): unknown {
  return marks === true || child(marks, key);
}

function hasMark(marks: unknown): boolean {
  return marks === true || (typeof marks === "object" && marks !== null && Object.values(marks).some(hasMark));
}

function isEmpty(value: unknown): boolean {
  return value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

/**
 * A value in a plan, with Terraform's marks for its unknown and sensitive parts. Use `raw` and `text` only for
 * comparisons: everything that is printed must go through `show`, which hides sensitive values.
 */
export class Value {
  public constructor(
    public readonly raw: unknown,
    private readonly unknownMarks?: unknown,
    private readonly sensitiveMarks: unknown[] = [],
  ) {}

  /** Follows a path such as "vpc_config.0.subnet_ids". */
  public at(path: string): Value {
    return path.split(".").reduce<Value>((value, key) => value.get(key), this);
  }

  public get(key: string | number): Value {
    const sensitive = this.sensitiveMarks.map((marks) => markAt(marks, key));
    return new Value(child(this.raw, key), markAt(this.unknownMarks, key), sensitive);
  }

  /** Whether any part is unknown. */
  public get unknown(): boolean {
    return hasMark(this.unknownMarks);
  }

  /** Whether any part is sensitive. */
  public get sensitive(): boolean {
    return this.sensitiveMarks.some(hasMark);
  }

  public get text(): string | undefined {
    return typeof this.raw === "string" && this.raw !== "" ? this.raw : undefined;
  }

  public get number(): number | undefined {
    if (typeof this.raw === "number") return this.raw;
    return /^\d+$/.test(this.text ?? "") ? Number(this.text) : undefined;
  }

  public get items(): Value[] {
    return Array.isArray(this.raw) ? this.raw.map((_, index) => this.get(index)) : [];
  }

  public get texts(): string[] {
    return this.items.flatMap((item) => item.text ?? []);
  }

  public get keys(): string[] {
    return [...new Set([this.raw, this.unknownMarks].flatMap((tree) => (isRecord(tree) ? Object.keys(tree) : [])))];
  }

  /** Treats null, "" and an empty collection as equal, because providers use all three for an unset attribute. */
  public differsFrom(other: Value): boolean {
    return !(isEmpty(this.raw) && isEmpty(other.raw)) && !isDeepStrictEqual(this.raw, other.raw);
  }

  /**
   * The text to print for this value, or `derived` if the caller has computed a text from it. Either is hidden if the
   * value is sensitive. Old plan formats have no such marks, so call this only for attributes that contain no secret.
   */
  public show(derived?: string): string {
    if (this.sensitive) return SENSITIVE;
    if (derived !== undefined) return derived;
    if (this.unknown) return UNKNOWN;
    if (isEmpty(this.raw)) return "(none)";
    if (Array.isArray(this.raw)) return `[${this.items.map((item) => item.show()).join(", ")}]`;
    return isRecord(this.raw) ? "(a block)" : String(this.raw);
  }
}
