import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../sandbox/host/tools";
import { cluster, plan } from "../review/plans";
import { testEntryPoints } from "./entry-points";
import { attempt, readJson, run, scratch, write } from "./support";

const [, README_STACK] = /^```ts\n(.*?)^```/ms.exec(readFileSync(join(ROOT, "README.md"), "utf8"))!;

/** Runs a program of `dir`, and returns the resources of the one stack that it synthesizes. */
function resourcesFrom(dir, command, args: string[]) {
  const outdir = join(dir, `${args.at(-1)}.out`);
  run(dir, command, args, { CDKTF_OUTDIR: outdir });
  const [stack] = Object.values<any>(readJson(outdir, "manifest.json").stacks);
  return readJson(outdir, stack.synthesizedStackPath).resource;
}

function expectCluster(resources) {
  expect(Object.keys(resources)).toEqual(expect.arrayContaining(["aws_vpc", "aws_eks_cluster", "aws_eks_node_group"]));
}

/** What a user does with the package. `sourceIn` gets a scratch folder, and returns what `npm install` takes. */
export function testInstalled(sourceIn: (dir: string) => string, npmFlags: string[] = []) {
  const dir = scratch();
  const [app, project] = [join(dir, "app"), join(dir, "project")];
  const cli = join(app, "node_modules/.bin/cdktf-eks");
  let source;
  const install = (cwd) => run(cwd, "npm", ["install", ...npmFlags, source]);

  beforeAll(() => {
    source = sourceIn(dir);
    write(join(app, "package.json"), { private: true });
    install(app);
  });

  describe("in an empty folder", () => {
    test("the package holds only what users need", () => {
      const installed = join(app, "node_modules/cdktf-eks");
      // npm puts a dependency in here when its version conflicts with another package's.
      const names = readdirSync(installed).filter((name) => name !== "node_modules");
      expect(names.sort()).toEqual(["LICENSE", "README.md", "assets", "dist", "package.json"]);
      expect(readJson(installed, "package.json").license).toBe("MIT");
    });

    test("the README's stack synthesizes from ESM", () => {
      write(join(app, "readme.mjs"), README_STACK);
      expectCluster(resourcesFrom(app, "node", ["readme.mjs"]));
    });

    test("the README's stack synthesizes from CommonJS", () => {
      write(
        join(app, "readme.cjs"),
        README_STACK.replace(/^import (\{.*?\}) from (".*?");/gms, "const $1 = require($2);"),
      );
      expectCluster(resourcesFrom(app, "node", ["readme.cjs"]));
    });

    test("cdktf-eks review fails a plan that deletes a cluster", () => {
      write(join(app, "plan.json"), plan(cluster.remove()));
      expect(attempt(app, cli, ["review", "plan.json"])).toMatchObject({
        status: 2,
        stdout: expect.stringContaining("shop"),
      });
    });

    testEntryPoints(app);
  });

  describe("in the project that init writes", () => {
    beforeAll(() => {
      run(app, cli, ["init", project]);
      // This saves unpacking the provider bindings again.
      for (const name of ["node_modules", "package-lock.json"]) renameSync(join(app, name), join(project, name));
      install(project);
    });

    test("the project and the README's stack compile, and the stack synthesizes from TypeScript", () => {
      write(join(project, "readme.ts"), README_STACK);
      run(project, "npm", ["run", "typecheck"]);
      expectCluster(resourcesFrom(project, "node", ["--require", "tsx/cjs", "readme.ts"]));
    });

    test("npm run synth writes the cluster", () => expectCluster(resourcesFrom(project, "npm", ["run", "synth"])));

    test("its tests pass, and pass in another folder with the same snapshot", () => {
      run(project, "npm", ["test", "--", "--ci=false"]);
      expect(readFileSync(join(project, "__snapshots__/main.test.ts.snap"), "utf8")).toContain("aws_eks_cluster");

      const moved = join(dir, "moved");
      renameSync(project, moved);
      const result = JSON.parse(run(moved, "npm", ["--silent", "test", "--", "--ci", "--json"]));
      expect(result).toMatchObject({ numPassedTests: 2, snapshot: { matched: 1, added: 0 } });
    });
  });
}
