import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listRules } from "../../scripts/rules";

const rules = listRules();
const tests = readdirSync(join(__dirname, ".."), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => readFileSync(join(__dirname, "..", file), "utf8"))
  .join();

test("each rule has an id of its own, in kebab case", () => {
  const ids = rules.filter(({ stage }) => stage !== "plan").map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z0-9]+(-[a-z0-9]+)+$/.test(id))).toEqual([]);
});

test("each rule is named by a test", () => {
  expect(rules.length).toBeGreaterThan(100);
  expect(rules.map(({ id }) => id).filter((id) => !new RegExp(`["[]${id}["\\]\\\\]`).test(tests))).toEqual([]);
});
