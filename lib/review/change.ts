import { Action, UnreadablePlanError } from "./types";
import { isRecord, Value } from "./value";

const ACTIONS = new Map<string, Action>([
  ["no-op", "keep"],
  ["read", "keep"],
  ["create", "create"],
  ["update", "update"],
  ["delete", "delete"],
  ["forget", "forget"],
  ["delete,create", "replace"],
  ["create,delete", "replace"],
  // The old object is removed from the state without being destroyed.
  ["create,forget", "create"],
  ["forget,create", "create"],
]);

/** One entry of a plan's resource_changes. */
export class Change {
  public readonly address: string;
  public readonly type: string;
  public readonly module: string;
  public readonly managed: boolean;
  public readonly action: Action;
  public readonly createsFirst: boolean;
  public readonly before: Value;
  public readonly after: Value;

  public constructor(
    public readonly entry: Value,
    position: number,
  ) {
    const change = entry.get("change");
    const [address, type] = [entry.get("address").text, entry.get("type").text];
    const actions = change.get("actions").texts;
    const action = ACTIONS.get(actions.join());
    const [before, after] = [change.get("before").raw, change.get("after").raw];
    const needsBefore = action === "update" || action === "replace" || action === "delete";
    if (!address || !type || !action) {
      throw new UnreadablePlanError(
        `resource_changes[${position}] in the plan does not have an address, a type and a known action.`,
      );
    }
    if (type.startsWith("aws_eks_") && action === "update" && !(isRecord(before) && isRecord(after))) {
      throw new UnreadablePlanError(
        `resource_changes[${position}] in the plan is an update without before and after values.`,
      );
    }
    this.address = address;
    this.type = type;
    this.module = entry.get("module_address").text ?? "";
    this.managed = entry.get("mode").raw !== "data";
    this.action = action;
    this.createsFirst = needsBefore && actions[0] === "create";
    // Terraform often marks a value as sensitive only before or only after the change, so both marks apply to both.
    const sensitive = [change.get("before_sensitive").raw, change.get("after_sensitive").raw];
    this.before = new Value(before, undefined, sensitive);
    this.after = action === "forget" ? this.before : new Value(after, change.get("after_unknown").raw, sensitive);
  }

  /** Whether the existing object is deleted, with or without a replacement. */
  public get destroys(): boolean {
    return this.action === "delete" || this.action === "replace";
  }

  /** Whether the object exists before the apply and still exists after it. */
  public get isKept(): boolean {
    return !this.destroys && this.action !== "create";
  }

  public get deposed(): boolean {
    return this.entry.get("deposed").text !== undefined;
  }

  /** The object's current attributes, or its planned attributes if it is being created. */
  public get current(): Value {
    return this.action === "create" ? this.after : this.before;
  }

  /** Whether the value at this path changes, or is unknown until apply. */
  public changes(path: string): boolean {
    const after = this.after.at(path);
    return after.unknown || after.differsFrom(this.before.at(path));
  }

  /** Prints an attribute's old and new value. Use it only for attributes that never contain a secret. */
  public describe(path: string): string {
    return `${labelOf(path)}: ${this.before.at(path).show()} → ${this.after.at(path).show()}`;
  }
}

export function labelOf(path: string): string {
  return path.replace(/\.0(?=\.|$)/g, "");
}
