import { ITerraformDependable } from "cdktf";
import { Construct } from "constructs";
import { TerraformData } from "../core/terraform-data";
import { expr, text } from "../core/text";
import { register } from "./catalog";
import { formatHeading } from "./report";
import { RuleInfo } from "./rule";

export function defineGuard(id: string, summary: string): RuleInfo {
  return register("guard", { id, severity: "error", summary });
}

export interface GuardConfig {
  readonly rule: RuleInfo;
  /** The construct that the message names. */
  readonly owner: Construct;
  /** What must not change. It has to be known at plan: an unknown one would pass, and fail halfway through the apply. */
  readonly value: string;
  /** The value may change together with this. */
  readonly unless: unknown;
  /** For a value that may be set later but never changed or removed again: whether it is set. */
  readonly isSet?: boolean;
  /** What the guard waits for, so that a failed first apply records nothing. */
  readonly after: ITerraformDependable[];
  /** What the plan says, given a token for the recorded value. */
  readonly message: (recorded: string) => string;
}

/** Records a value in state, and fails any later plan in which it differs. Unlike `prevent_destroy`, it never blocks a destroy. */
export function declareGuard(
  scope: Construct,
  id: string,
  { rule, owner, value, unless, isSet, after, message }: GuardConfig,
): TerraformData {
  const errorMessage = text(`${formatHeading(rule.id, owner.node.path)} ${message(expr`self.input`)}`);
  return new TerraformData(scope, id, {
    input: text(value),
    triggersReplace: isSet === undefined ? unless : { unless, set: isSet },
    dependsOn: after,
    lifecycle: {
      // What depended on the old record may outlive its own successor, and so must the record, or the plan has a cycle.
      createBeforeDestroy: true,
      // Setting the value starts a new record. Removing it does not, so the old record still objects.
      ignoreChanges: isSet === false ? ["input", "triggers_replace.set"] : ["input"],
      postcondition: [{ condition: expr`self.input == ${value}`, errorMessage }],
    },
  });
}
