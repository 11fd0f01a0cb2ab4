import { TerraformStack, TerraformVariable, Testing } from "cdktf";
import { Expr } from "../../lib/core/expr";
import { tf } from "../../lib/core/functions";
import { resolveNow } from "../../lib/core/names";

const stack = new TerraformStack(Testing.app(), "demo");
const code = (value) => resolveNow(stack, String(value));
const subnets = Expr.reference<{ id: string; zones: string[] }[]>("local.subnets");

test("an operand keeps its grouping", () => {
  expect(code(Expr.of(1).plus(2).times(3).is(9).not())).toBe("${!(((1 + 2) * 3) == 9)}");
});

test("an inner loop cannot hide the variable of an outer one", () => {
  const pairs = subnets.map((outer) =>
    subnets.where((inner, index) => inner.get("id").is(outer.get("zones").at(index))),
  );
  expect(code(pairs)).toBe(
    "${[for item in local.subnets : [for index2, item2 in local.subnets : item2 if (item2.id == item.zones[index2])]]}",
  );
});

test("what follows a splat applies to the list, not to each item", () => {
  expect(code(subnets.pluck("zones").at(0))).toBe("${(local.subnets[*].zones)[0]}");
});

test("text stays text, and a token stays a reference", () => {
  const name = new TerraformVariable(stack, "name", {}).stringValue;
  expect(code(tf.strcontains(name, '${a}"'))).toBe('${strcontains(var.name, "\\u0024{a}\\"")}');
});
