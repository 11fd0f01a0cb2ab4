// Rewrites the generated files. With --check it writes nothing, and fails if one is stale.
// Either way it fails on a change that breaks what compat/ has on record.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describeApi } from "./api-model";
import { addressCompatibility, apiCompatibility, Compatibility, resultCompatibility } from "./compatibility";
import { synthPrograms } from "./programs";
import { ROOT } from "./public-api";
import { renderShapes } from "./shapes";

function read(name: string): string {
  return existsSync(join(ROOT, name)) ? readFileSync(join(ROOT, name), "utf8") : "";
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

function update(name: string, content: string): void {
  if (read(name) === content) return;
  if (process.argv.includes("--check")) fail(`${name} is stale. Run: npm run generate`);
  else writeFileSync(join(ROOT, name), content);
}

function record(name: string, compare: (recorded: string[]) => Compatibility, remedy: string): void {
  const { lines, breaks: broken } = compare(read(name).split("\n").filter(Boolean));
  if (broken.length > 0) fail([`This breaks ${name}. ${remedy}`, ...broken].join("\n  "));
  else update(name, `${lines.join("\n")}\n`);
}

const banner = { js: "// Generated from lib/cli/clean-up by `npm run generate`. Do not edit." };
const { outputFiles } = buildSync({
  entryPoints: ["lib/cli/clean-up/provisioner.ts"],
  absWorkingDir: ROOT,
  platform: "node",
  target: "node20",
  banner,
  bundle: true,
  write: false,
});
update("assets/clean-up.cjs", outputFiles[0]?.text ?? "");

// The shapes come first. The pages load the library, which must see the new ones.
update("lib/preflight/shapes.generated.ts", renderShapes());
const load = createRequire(__filename);
const { renderRules }: typeof import("./rules-page") = load("./rules-page");
const { renderApiPage }: typeof import("./api-page") = load("./api-page");
update("docs/rules.md", renderRules());
const { ruleCompatibility }: typeof import("./rules") = load("./rules");
record("compat/rules.txt", ruleCompatibility, "Keep the id, or add it to RETIRED_RULE_IDS.");
const api = describeApi();
update("docs/api.md", renderApiPage(api));
record(
  "compat/api.txt",
  (recorded) => apiCompatibility(api, recorded),
  "Keep the old name, choice or default beside the new one.",
);
record(
  "compat/review-api.txt",
  (recorded) => resultCompatibility(describeApi("lib/review/index.ts"), recorded),
  "Keep the old name or choice beside the new one.",
);
record(
  "compat/addresses.txt",
  (recorded) => addressCompatibility(synthPrograms(), recorded),
  "Keep the address, or emit a moved block.",
);
