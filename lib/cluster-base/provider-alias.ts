import { TerraformProvider, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { Fragment } from "../core/fragment";
import { formerLogicalIds } from "../core/moves";

const asAlias = (logicalId: string): string => logicalId.replace(/^(?=[\d-])/, "_");

/** The alias of a provider for a cluster. `home` is the cluster, or what stands for it in another stack. */
export function aliasFor(home: Construct): string {
  return asAlias(TerraformStack.of(home).getLogicalId(home.node));
}

/** A resource that leaves the code together with a move is deleted through the alias that the state has for it. */
export function keepFormerAliases(provider: TerraformProvider, home: Construct): void {
  const type = provider.terraformResourceType;
  new Fragment(provider, "former-aliases", () => {
    const copies = formerLogicalIds(home).map((id) => ({
      ...provider.toTerraform().provider[type][0],
      alias: asAlias(id),
    }));
    return copies.length > 0 ? { provider: { [type]: copies } } : {};
  });
}
