import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extraPath, installExtra, ROOT } from "../../sandbox/host/tools";
import { PROGRAMS } from "../support/programs";
import { programOf, synthInto } from "../support/synth";
import { readJson, run, scratch, write } from "./support";

const TABLE_ROW = /^\| (`CKV.*?) +\| `(.*?)` /gm;
const EXCEPTIONS = [...readFileSync(join(ROOT, "docs/security.md"), "utf8").matchAll(TABLE_ROW)].flatMap(
  ([, checks, where]) => checks.match(/CKV\w+/g)!.map((check) => ({ check, where: new RegExp(where) })),
);

const dir = scratch();
const stackFiles: string[] = [];
let results;

const covers = (exception, finding) => exception.check === finding.check && exception.where.test(finding.where);
const unexcused = (findings) => findings.filter((finding) => !EXCEPTIONS.some((one) => covers(one, finding)));

function scan(folder) {
  const args = ["--directory", folder, "--framework", "terraform_json", "--skip-download"];
  // An empty key keeps a user's own from switching on the upload of results.
  const env = { HOME: dir, BC_API_KEY: "", CKV_SKIP_PACKAGE_UPDATE_CHECK: "true" };
  const report = ["--output", "json", "--compact", "--soft-fail"];
  const { results } = JSON.parse(run(dir, extraPath("checkov", "bin/checkov"), [...args, ...report], env));
  return {
    files: new Set(results.passed_checks.map(({ file_path }) => file_path)),
    findings: results.failed_checks.map(({ check_id, check_name, file_path, resource }) => ({
      check: check_id,
      name: check_name,
      where: `${file_path} ${resource}`.replace(/^.*\/stacks\/(.*)\/cdk\.tf\.json/, "$1"),
    })),
  };
}

beforeAll(() => {
  installExtra("checkov");
  for (const program of PROGRAMS) {
    const outdir = join(dir, "output", program);
    mkdirSync(outdir, { recursive: true });
    const names = Object.keys(synthInto(outdir, dir, programOf(program)));
    stackFiles.push(...names.map((name) => `/${program}/stacks/${name}/cdk.tf.json`));
  }
  // checkov crashes on `moved` blocks in JSON, which hold nothing for it to judge.
  for (const file of stackFiles)
    write(
      join(dir, "output", file),
      JSON.stringify({ ...readJson(dir, `output${file}`), moved: undefined }, undefined, 2),
    );
  results = scan(join(dir, "output"));
});

test("the scan reads every stack", () => expect(results.files).toEqual(new Set(stackFiles)));

test("every finding has its reason in docs/security.md", () => expect(unexcused(results.findings)).toEqual([]));

test("every exception still covers a finding", () => {
  expect(EXCEPTIONS.filter((one) => !results.findings.some((finding) => covers(one, finding)))).toEqual([]);
});

test("planted faults fail the scan, in nested blocks too", () => {
  const json = readJson(dir, "output/examples/minimal/stacks/minimal/cdk.tf.json");
  const first = (type) => Object.values<any>(json.resource[type])[0];
  first("aws_kms_key").enable_key_rotation = false;
  first("aws_launch_template").metadata_options.http_tokens = "optional";
  write(join(dir, "faulty/cdk.tf.json"), JSON.stringify(json, undefined, 2));

  const checks = unexcused(scan(join(dir, "faulty")).findings).map(({ check }) => check);
  expect(checks.sort()).toEqual(["CKV_AWS_7", "CKV_AWS_79"]);
});
