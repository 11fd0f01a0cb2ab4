import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { peerDependencies } from "../../package.json";
import { ROOT } from "../../sandbox/host/tools";
import { programOf, synthInto } from "../support/synth";
import { pack, readJson, run, scratch, write } from "./support";

const CDKTN = "0.24.0";
// The other bindings stay CDKTF's own, and load cdktn through the alias.
const ALIASES = { cdktf: `npm:cdktn@${CDKTN}`, "@cdktf/provider-aws": "npm:@cdktn/provider-aws@25.7.0" };

const dir = scratch();
const app = join(dir, "app");

beforeAll(() => {
  write(join(app, "package.json"), {
    private: true,
    dependencies: {
      ...peerDependencies,
      ...ALIASES,
      cdktn: CDKTN,
      constructs: "~10.7.0",
      "cdktf-eks": `file:${pack(dir)}`,
    },
    overrides: Object.fromEntries(Object.keys(ALIASES).map((name) => [name, `$${name}`])),
  });
  run(app, "npm", ["install", "--ignore-scripts"]);
});

/** A stack without its comments, which hold the core's version, and without the AWS provider's version. */
function unversioned(outdir, stack) {
  const text = readFileSync(join(outdir, "stacks", stack, "cdk.tf.json"), "utf8");
  const json = JSON.parse(text, (key, value) => (key === "//" ? undefined : value));
  const { aws } = json.terraform.required_providers;
  delete aws.version;
  // The fork's bindings spell out the namespace that Terraform assumes.
  aws.source = aws.source.replace("hashicorp/", "");
  return json;
}

test("the library gets cdktn when it asks for cdktf", () => {
  const manifest = require.resolve("cdktf/package.json", { paths: [join(app, "node_modules/cdktf-eks")] });
  expect(readJson(manifest)).toMatchObject({ name: "cdktn", version: CDKTN });
});

test.each(["main", "examples/access", "examples/three-stacks"])("%s synthesizes the same under cdktn", (program) => {
  const [original, fork] = [join(dir, "cdktf", program), join(dir, "cdktn", program)];
  for (const outdir of [original, fork]) mkdirSync(outdir, { recursive: true });
  const stacks = Object.keys(synthInto(original, app, programOf(program)));

  write(
    join(app, "main.ts"),
    readFileSync(join(ROOT, `${program}.ts`), "utf8").replace('from "cdktf"', 'from "cdktn"'),
  );
  run(app, "node", ["--require", require.resolve("tsx/cjs"), "main.ts"], { CDKTF_OUTDIR: fork });

  expect(Object.keys(readJson(fork, "manifest.json").stacks)).toEqual(stacks);
  for (const stack of stacks) expect(unversioned(fork, stack)).toEqual(unversioned(original, stack));
});
