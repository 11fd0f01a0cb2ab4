import { Construct } from "constructs";
import { Expr } from "../core/expr";
import { ignoreChangesIf } from "../core/lifecycle";
import { TerraformData } from "../core/terraform-data";
import { deferred } from "../core/text";

export interface RecordedAddon {
  readonly had_configuration: boolean;
  /** Which IAM role it last used through IRSA, or "". */
  readonly irsa_role: string;
}

/** All are asked at synth. */
interface HistoryConfig {
  readonly hasConfiguration: () => boolean;
  readonly irsaRole: () => string;
  /** Whether the IRSA role that the state has is still on the add-on. */
  readonly keepsIrsaRole: () => boolean;
}

/** Remembers the two settings of an add-on that the AWS provider cannot remove by leaving them out. */
export class AddonHistory extends TerraformData {
  public readonly recorded = Expr.token<RecordedAddon>(this.getStringAttribute("input"));

  public constructor(scope: Construct, id: string, { hasConfiguration, irsaRole, keepsIrsaRole }: HistoryConfig) {
    super(scope, id, {
      input: deferred((): RecordedAddon => ({ had_configuration: hasConfiguration(), irsa_role: irsaRole() })),
    });
    ignoreChangesIf(this, "input.had_configuration", () => !hasConfiguration());
    ignoreChangesIf(this, "input.irsa_role", keepsIrsaRole);
  }
}
