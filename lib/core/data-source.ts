import { TerraformDataSource, TerraformMetaArguments } from "cdktf";
import { Construct } from "constructs";
import { hclAttributes } from "./terraform-data";

/**
 * A data source that the library does not expose. It uses the config type of the provider binding but not its class,
 * because loading those classes would slow synth by a tenth. Only top-level argument names are converted to snake case.
 */
export class DataSource<Config extends TerraformMetaArguments = TerraformMetaArguments> extends TerraformDataSource {
  private readonly values: Record<string, unknown>;

  public constructor(scope: Construct, id: string, type: string, config: Config) {
    const { provider, count, forEach, ...values } = config;
    super(scope, id, { terraformResourceType: type, provider, count, forEach });
    this.values = withTerraformNames(values);
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.values;
  }

  protected override synthesizeHclAttributes(): Record<string, unknown> {
    return hclAttributes(this.values);
  }
}

/** The same arguments, with their top-level names in snake case. */
export function withTerraformNames(values: object): Record<string, unknown> {
  const snakeCase = (name: string): string => name.replace(/[A-Z]/g, "_$&").toLowerCase();
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [snakeCase(name), value]));
}
