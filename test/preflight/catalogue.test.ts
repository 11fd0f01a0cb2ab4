import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listRules } from "../../scripts/rules";

const rules = listRules();
const tests = readdirSync(join(__dirname, ".."), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => readFileSync(join(__dirname, "..", file), "utf8"))
  .join();

test("each rule has an id of its own, in kebab case", () => {
  expect(rules.map(({ id }) => id).filter((id) => !/^[a-z0-9]+(-[a-z0-9]+)+$/.test(id))).toEqual([]);
  // One rule may be checked both at synth and at plan.
  const summariesOf = (id) => new Set(rules.filter((rule) => rule.id === id).map(({ summary }) => summary));
  expect(rules.filter(({ id }) => summariesOf(id).size > 1)).toEqual([]);
});

test("each rule is named by a test", () => {
  expect(rules.length).toBeGreaterThan(100);
  expect(rules.map(({ id }) => id).filter((id) => !new RegExp(`["[]${id}["\\]\\\\]`).test(tests))).toEqual([]);
});
