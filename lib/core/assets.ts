import { join } from "node:path";
import { TerraformAsset, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { LIBRARY_FOLDER } from "../location";
import { childOf } from "./names";

/**
 * Copies a file or folder of `assets/` into the stack, once, and gives its path there. The path has a hash of the
 * content, so an edit to the asset changes every resource that uses it.
 */
export function bundledAsset(scope: Construct, name: string): string {
  const stack = TerraformStack.of(scope);
  const path = join(LIBRARY_FOLDER, "../assets", name);
  return `./${childOf(stack, `cdktf-eks-${name}`, (id) => new TerraformAsset(stack, id, { path })).path}`;
}
