import { join } from "node:path";
import { cluster, plan } from "../review/plans";
import { run, write } from "./support";

const REVIEW = `
const plan = ${JSON.stringify(plan(cluster.remove()))};
const acknowledge = [{ rule: "cluster-destroyed" }];
const verdicts = [reviewPlan(plan).verdict, reviewPlan(plan, { acknowledge }).verdict];
const cdktf = Object.keys(require.cache).filter((file) => /node_modules.(@cdktf|cdktf|constructs)[\\\\/]/.test(file));
console.log(JSON.stringify({ verdicts, cdktf }));
`;

const IMPORTS = {
  "review.cjs": 'const { reviewPlan } = require("cdktf-eks/review");',
  "review.mjs": `import { createRequire } from "node:module";
import { reviewPlan } from "cdktf-eks/review";
const require = createRequire(import.meta.url);`,
};

/** Specifiers that Node resolves in a package without an `exports` map, so released programs may use them. */
const DEEP_IMPORTS = {
  "package.json": "package.json",
  package: "package.json",
  dist: "dist/index.js",
  "dist/index": "dist/index.js",
  "dist/index.js": "dist/index.js",
  "dist/index.d.ts": "dist/index.d.ts",
  "dist/cli/main": "dist/cli/main.js",
  "dist/cli/main.js": "dist/cli/main.js",
  "assets/empty.kubeconfig": "assets/empty.kubeconfig",
};

const TYPED = `import { reviewPlan, type Review, type ReviewOptions } from "cdktf-eks/review";
import type { Finding } from "cdktf-eks/dist/review";
import type { Verdict } from "cdktf-eks/dist/review/types";
import type { Severity } from "cdktf-eks/dist/review/types.js";

const options: ReviewOptions = { acknowledge: [{ rule: "nodes-roll", address: "aws_eks_node_group.apps" }] };
const review: Review = reviewPlan({}, options);
export const result: [Verdict, Finding[], Severity] = [review.verdict, review.findings, review.findings[0].severity];
// @ts-expect-error An acknowledgement is an object.
reviewPlan({}, { acknowledge: ["nodes-roll"] });
`;

/** Tests how the package that is installed in `app` resolves, in Node and in TypeScript. */
export function testEntryPoints(app: string) {
  test.each(Object.entries(IMPORTS))("cdktf-eks/review runs in %s without loading CDKTF", (file, imports) => {
    write(join(app, file), imports + REVIEW);
    expect(JSON.parse(run(app, "node", [file]))).toEqual({ verdicts: ["danger", "safe"], cdktf: [] });
  });

  test.each(Object.entries(DEEP_IMPORTS))("cdktf-eks/%s resolves to %s", (specifier, file) => {
    const resolved = run(app, "node", ["--print", `require.resolve("cdktf-eks/${specifier}")`]);
    expect(resolved.trim()).toBe(join(app, "node_modules/cdktf-eks", file));
  });

  test.each([
    ["node10", "commonjs", "ts"],
    ["node16", "node16", "cts"],
    ["node16", "node16", "mts"],
    ["bundler", "esnext", "ts"],
  ])("the types of cdktf-eks/review resolve under %s (module %s, a .%s file)", (moduleResolution, module, ending) => {
    const folder = join(app, `types-${moduleResolution}-${ending}`);
    write(join(folder, `main.${ending}`), TYPED);
    // TypeScript 6 deprecates node10, which many CDKTF projects still use.
    const compilerOptions = {
      moduleResolution,
      module,
      strict: true,
      noEmit: true,
      types: [],
      ignoreDeprecations: "6.0",
    };
    write(join(folder, "tsconfig.json"), { compilerOptions });
    expect(run(folder, "node", [require.resolve("typescript/bin/tsc")])).toBe("");
  });
}
