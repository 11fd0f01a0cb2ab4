// The Helm provider and its release, without the bindings package, which is deprecated and would be one more peer.
import { TerraformMetaArguments, TerraformProvider, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { withTerraformNames } from "../core/data-source";
import { hclAttributes } from "../core/terraform-data";

/** It is pinned, because the settings of the provider and its releases work around the quirks of this version. */
const METADATA = { providerName: "helm", providerVersionConstraint: "3.1.1" };

export class HelmProvider extends TerraformProvider {
  public constructor(
    scope: Construct,
    id: string,
    private readonly values: { readonly alias: string } & Record<string, unknown>,
  ) {
    super(scope, id, {
      terraformResourceType: "helm",
      terraformGeneratorMetadata: METADATA,
      terraformProviderSource: "hashicorp/helm",
    });
  }

  public override get alias(): string {
    return this.values.alias;
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.values;
  }

  protected override synthesizeHclAttributes(): Record<string, unknown> {
    return hclAttributes(this.values);
  }
}

export class HelmRelease extends TerraformResource {
  private readonly values: Record<string, unknown>;

  /** @param values the release's arguments, with their names in camel case */
  public constructor(scope: Construct, id: string, meta: TerraformMetaArguments, values: object) {
    super(scope, id, { ...meta, terraformResourceType: "helm_release", terraformGeneratorMetadata: METADATA });
    this.values = withTerraformNames(values);
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.values;
  }

  protected override synthesizeHclAttributes(): Record<string, unknown> {
    return hclAttributes(this.values);
  }
}
