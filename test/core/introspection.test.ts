import { DataAwsSubnets } from "@cdktf/provider-aws/lib/data-aws-subnets";
import { Vpc } from "@cdktf/provider-aws/lib/vpc";
import { App, Fn, TerraformHclModule, TerraformLocal, TerraformStack, TerraformVariable } from "cdktf";
import { isKnownAtPlan } from "../../lib/core/introspection";

const made = (stack) => new Vpc(stack, "vpc");
const variable = (stack) => new TerraformVariable(stack, "given", {}).stringValue;
const subnets = (stack, value, more = {}) =>
  new DataAwsSubnets(stack, "found", { filter: [{ name: "tag:kubernetes.io/role", values: [value] }], ...more }).ids;

// prettier-ignore
test.each<[string, boolean, (stack) => unknown]>([
  ["a literal with dots", true, () => ["a.b"]],
  ["a variable in a function", true, (stack) => Fn.split(".", variable(stack))],
  ["a look-up by a variable", true, (stack) => subnets(stack, variable(stack))],
  ["a local of a look-up", true, (stack) => new TerraformLocal(stack, "ids", subnets(stack, "a")).asList],
  ["another stack's resource", true, (stack) => made(new TerraformStack(App.of(stack), "other")).id],
  ["a resource", false, (stack) => ["a", made(stack).id]],
  ["a resource in a text", false, (stack) => Fn.lower(`a-${made(stack).id}`)],
  ["a resource between texts", false, (stack) => Fn.element([`a-${variable(stack)}-b`, made(stack).id, "c"], 1)],
  ["a look-up by a resource", false, (stack) => subnets(stack, made(stack).id)],
  ["a look-up that waits", false, (stack) => subnets(stack, "a", { dependsOn: [made(stack)] })],
  ["a local of a resource", false, (stack) => new TerraformLocal(stack, "id", made(stack).id).asString],
  ["a module", false, (stack) => new TerraformHclModule(stack, "net", { source: "acme/net/aws" }).getString("id")],
])("%s is known at plan: %s", (_what, expected, value) => {
  const stack = new TerraformStack(new App(), "demo");
  const given = value(stack);
  // A stack learns of references to others when it prepares its synth.
  new TerraformLocal(stack, "use", given);
  stack.prepareStack();
  expect(isKnownAtPlan(stack, given)).toBe(expected);
});
