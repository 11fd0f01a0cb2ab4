import { Change } from "./change";
import { UnreadablePlanError } from "./types";
import { isRecord, Value } from "./value";

/** Groups items under each of their keys. */
export function indexBy<T, K>(items: T[], keysOf: (item: T) => (K | undefined)[]): Map<K, T[]> {
  const index = new Map<K, T[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (key === undefined) continue;
      if (!index.has(key)) index.set(key, []);
      index.get(key)?.push(item);
    }
  }
  return index;
}

export const EVENT_STREAM = "The input is the event stream of `terraform plan -json`, which has no attribute values.";

function problemWith(json: unknown): string | undefined {
  if (typeof json === "string" || ArrayBuffer.isView(json)) {
    return "The plan is a string or a Buffer, not an object. Parse the plan's JSON with JSON.parse first.";
  }
  if (!isRecord(json)) return "The input is not a plan: it is not a JSON object.";
  if ("@level" in json) return EVENT_STREAM;
  if ("encrypted_data" in json) return "The input is an encrypted OpenTofu plan or state file.";
  if ("serial" in json || "lineage" in json) return "The input is a state file, not a plan.";
  if (typeof json.format_version !== "string") return "The input is not a plan: it has no format_version.";
  if (!/^[01]\.\d+$/.test(json.format_version))
    return "The plan's format_version is not supported: only 0.1 to 1.x can be read.";
  // A plan without resources has no resource_changes.
  if (!("resource_changes" in json || "planned_values" in json || "errored" in json)) {
    return "The input is not a plan. `terraform show -json` prints the state unless you give it a plan file.";
  }
  return Array.isArray(json.resource_changes ?? []) ? undefined : "The plan's resource_changes is not an array.";
}

/** The managed resources of a plan. */
export class Plan {
  public readonly root: Value;
  public readonly changes: Change[];
  /** The IAM roles, subnets and launch templates that are replaced, by their current ID and ARN. */
  public readonly replaced: Map<string, Change[]>;
  private readonly byType: Map<string, Change[]>;

  public constructor(json: unknown) {
    const problem = problemWith(json);
    if (problem) throw new UnreadablePlanError(problem);
    this.root = new Value(json);
    const entries = this.root.get("resource_changes").items;
    this.changes = entries.map((entry, position) => new Change(entry, position)).filter(({ managed }) => managed);
    this.byType = indexBy(this.changes, ({ type }) => [type]);
    const replaced = this.ofType("aws_iam_role", "aws_subnet", "aws_launch_template").filter(
      ({ action }) => action === "replace",
    );
    this.replaced = indexBy(replaced, ({ before }) => [before.get("id").text, before.get("arn").text]);
  }

  public ofType(...types: string[]): Change[] {
    return types.flatMap((type) => this.byType.get(type) ?? []);
  }
}
