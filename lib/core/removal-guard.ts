// A guard that outlives its code. Terraform refuses to plan while the state holds a resource whose provider
// configuration is gone. So each anchor has an alias of the built-in provider, which goes when the code does. The
// error is Terraform's, and prints only the two names, so the alias says what to do.
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { Fragment } from "./fragment";
import { formerLogicalIds } from "./moves";
import { TerraformData } from "./terraform-data";

/** An alias is declared for each generation, so they are counted only this far. */
const LAST_GUARDED_GENERATION = 100;

const REMOVED = "is-gone-from-the-code--restore-it--or-declare-Refactor-movedFrom--or-first-apply-allowRemoval";

interface RemovalConfig {
  /** What the construct is, for the error, such as "cluster". */
  readonly noun: string;
  /** Drops the anchors and keeps their aliases. After one apply, the construct may go. */
  readonly allowRemoval?: boolean;
  /** A counter that may rise but not fall. */
  readonly generation?: number;
}

export function guardRemoval(owner: Construct, { noun, allowRemoval = false, generation = 1 }: RemovalConfig): void {
  const scope = new Construct(owner, "removal-guard");
  const reached = Math.min(generation, LAST_GUARDED_GENERATION);
  const lowered = (from: number): string => `was-at-generation-${from}--restore-it--or-first-apply-allowRemoval`;
  const endings = [REMOVED, ...Array.from({ length: Math.max(0, reached - 1) }, (_, index) => lowered(index + 2))];
  const aliasOf = (logicalId: string, ending: string): string => `${noun}--${logicalId}--${ending}`;
  const present = TerraformStack.of(owner).getLogicalId(owner.node);
  new Fragment(scope, "aliases", () => {
    const aliases = [present, ...formerLogicalIds(owner)].flatMap((id) => endings.map((ending) => aliasOf(id, ending)));
    return { provider: { terraform: aliases.map((alias) => ({ alias })) } };
  });
  if (allowRemoval) return;
  const anchor = (id: string, ending: string): void =>
    new TerraformData(scope, id, {}).addOverride("provider", `terraform.${aliasOf(present, ending)}`);
  anchor("Resource", REMOVED);
  if (reached > 1) anchor(`generation-${reached}`, lowered(reached));
}
