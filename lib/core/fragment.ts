import { TerraformElement } from "cdktf";
import { Construct } from "constructs";

/** Top-level Terraform JSON for which CDKTF has no class, worked out when the stack is rendered. */
export class Fragment extends TerraformElement {
  public constructor(
    scope: Construct,
    id: string,
    private readonly produce: () => object,
  ) {
    super(scope, id);
  }

  public override toTerraform(): object {
    return this.produce();
  }
}
