import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as api from "cdktf-eks";
import { attempt, copyCheckout, readJson, scratch, write } from "./support";

// "namespace" and "operator" are Kubernetes' own words, and the Go bindings capitalize members and escape parameters.
const TOLERATED = /JSII5018: ("(namespace|operator)" is a reserved word|"\w+" is a reserved word in Go\.)/;

const dir = scratch();

test("the API compiles under jsii, with every exported class in the assembly", () => {
  const copy = copyCheckout(join(dir, "checkout"));
  const manifest = readJson(copy, "package.json");
  write(join(copy, "package.json"), {
    // jsii demands these two, which have no bearing on the API.
    author: { name: manifest.name },
    repository: { type: "git", url: "https://example.com/cdktf-eks.git" },
    ...manifest,
    bundleDependencies: Object.keys(manifest.dependencies ?? {}),
    jsii: { outdir: "targets", targets: {}, tsconfig: "tsconfig.jsii.json", validateTsconfig: "minimal" },
  });

  // The assembly of the AWS bindings outgrows Node's default heap.
  const args = ["--max-old-space-size=4096", "node_modules/jsii/bin/jsii", "--no-fix-peer-dependencies"];
  const { status, stdout, stderr } = attempt(copy, "node", args);
  const diagnostics = stripVTControlCharacters(stdout + stderr).match(/(error|warning) (JSII|TS)\d+.*/g) ?? [];
  expect(diagnostics.filter((line) => !TOLERATED.test(line))).toEqual([]);
  expect({ status, stderr }).toMatchObject({ status: 0 });

  const classes = Object.values<any>(readJson(copy, ".jsii").types).filter(({ kind }) => kind === "class");
  expect(classes.map(({ name }) => name).sort()).toEqual(Object.keys(api).sort());
});
