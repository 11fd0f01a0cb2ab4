import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { emitMoves, recordMove } from "./moves";
import { isKnown } from "./text";

/** Keeps a change to the structure of your code from changing anything in AWS. */
export class Refactor {
  /**
   * Declares that a construct had another ID or another scope. Terraform then moves every resource inside it, your own
   * included, instead of destroying and creating it. Call it once for each path that some state may still have.
   * @param oldPath the former path within the stack, such as `"cluster"` or `"platform/nodeGroups/main"`
   */
  public static movedFrom(construct: Construct, oldPath: string): void {
    if (!Construct.isConstruct(construct) || !construct.node.scopes.slice(0, -1).some(TerraformStack.isStack))
      throw new Error(
        "Refactor.movedFrom takes a construct inside a stack. A stack's ID names its state, which a moved block cannot change, so keep that ID.",
      );
    const ids = typeof oldPath === "string" ? oldPath.trim().split("/").filter(Boolean) : [];
    if (ids.length === 0 || !isKnown(oldPath))
      throw new Error(
        `Refactor.movedFrom cannot use the oldPath ${JSON.stringify(oldPath)} for ${construct.node.path}. Write out its former path within the stack, such as "cluster".`,
      );
    recordMove(construct, ids);
    emitMoves(TerraformStack.of(construct));
  }

  private constructor() {}
}
