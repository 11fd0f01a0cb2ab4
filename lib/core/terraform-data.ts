import { TerraformMetaArguments, TerraformResource } from "cdktf";
import { Construct } from "constructs";

/** A precondition or postcondition. */
export interface Condition {
  readonly condition: string;
  readonly errorMessage: string;
}

interface TerraformDataConfig extends TerraformMetaArguments {
  readonly input?: unknown;
  readonly triggersReplace?: unknown;
}

/** `terraform_data`. CDKTF's own binding runs `terraform version` at synth, which needs the binary. */
export class TerraformData extends TerraformResource {
  public constructor(
    scope: Construct,
    id: string,
    private readonly config: TerraformDataConfig,
  ) {
    super(scope, id, { ...config, terraformResourceType: "terraform_data" });
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return { input: this.config.input, triggers_replace: this.config.triggersReplace };
  }

  protected override synthesizeHclAttributes(): Record<string, unknown> {
    return hclAttributes(this.synthesizeAttributes());
  }
}

export function hclAttributes(values: Record<string, unknown>): Record<string, unknown> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, { value, type: "any", isBlock: false }]));
}

/**
 * Keeps its first value in the state until `key` changes, so that a new result from a data source changes no resource.
 */
export class FrozenValue extends TerraformData {
  /** The `input` attribute, because `output` would be unknown in the first plan. */
  public readonly value = this.getStringAttribute("input");

  public constructor(scope: Construct, id: string, value: string, key: unknown) {
    super(scope, id, { input: value, triggersReplace: key, lifecycle: { ignoreChanges: ["input"] } });
  }
}

export function freeze(scope: Construct, id: string, value: string, key: unknown): string {
  return new FrozenValue(scope, id, value, key).value;
}
