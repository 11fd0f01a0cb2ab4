import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";

const ROOT = join(__dirname, "../..");

function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => join(dirname(file), fileName))
    .map((base) => (existsSync(`${base}.ts`) ? `${base}.ts` : join(base, "index.ts")));
}

function cyclesAmong(files, edgesOf) {
  const [cycles, done] = [[] as string[][], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) return void cycles.push(path.slice(path.indexOf(file)));
    if (done.has(file)) return;
    for (const next of edgesOf(file)) visit(next, [...path, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  return cycles;
}

test("the search finds a cycle", () => {
  expect(cyclesAmong(["a"], (file) => ({ a: ["b"], b: ["c"], c: ["b"] })[file])).toEqual([["b", "c"]]);
});

test.each(["lib", "sandbox"])("no files of %s import each other in a circle, even for types", (folder) => {
  const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(ROOT, folder, file));
  expect(cyclesAmong(files, importsOf).map((cycle) => cycle.map((file) => relative(ROOT, file)))).toEqual([]);
});
