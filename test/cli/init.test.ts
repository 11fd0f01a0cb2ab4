import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { run } from "../../lib/cli/run";
import { peerDependencies } from "../../package.json";

const FILES = [".gitignore", "cdktf.json", "main.test.ts", "main.ts", "package.json", "tsconfig.json"];

let dir;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "cdktf-eks-init-"));
});
afterEach(() => rmSync(dir, { recursive: true }));

const read = (...path) => readFileSync(join(dir, ...path), "utf8");

async function init(...args) {
  const result = { stdout: "", stderr: "" };
  const status = await run(["init", ...args], {
    stdin: Readable.from([]),
    stdout: { write: (text) => (result.stdout += text) },
    stderr: { write: (text) => (result.stderr += text) },
    env: {},
  });
  return { status, ...result };
}

test("it creates the directory, writes a project and names the next steps", async () => {
  const { status, stdout } = await init(join(dir, "a/b"));
  expect(status).toBe(0);
  expect(readdirSync(join(dir, "a/b")).sort()).toEqual(FILES);
  expect(stdout).toMatch(/npm install.*npm test.*npm run synth/s);
});

test("the project depends on the peers, and leaves the source of cdktf-eks to the user", async () => {
  await init(dir);
  expect(JSON.parse(read("package.json")).dependencies).toEqual(peerDependencies);
});

test("it writes into the current folder by default, beside other files", async () => {
  writeFileSync(join(dir, "README.md"), "mine");
  const cwd = jest.spyOn(process, "cwd").mockReturnValue(dir);
  await init().finally(() => cwd.mockRestore());
  expect(readdirSync(dir).sort()).toEqual([...FILES, "README.md"].sort());
});

test("it names every file that already exists, and writes none", async () => {
  for (const name of [".gitignore", "package.json"]) writeFileSync(join(dir, name), "mine");
  expect(await init(dir)).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("package.json, .gitignore"),
  });
  expect(readdirSync(dir).map((name) => read(name))).toEqual(["mine", "mine"]);
});

test("a broken symbolic link counts as an existing file", async () => {
  symlinkSync(join(dir, "missing"), join(dir, "tsconfig.json"));
  expect((await init(dir)).status).toBe(1);
  expect(readdirSync(dir)).toEqual(["tsconfig.json"]);
});

test("it refuses a second folder, an unknown option and a file as its folder", async () => {
  writeFileSync(join(dir, "file"), "mine");
  for (const args of [[dir, dir], [dir, "--force"], [join(dir, "file")]]) expect((await init(...args)).status).toBe(1);
  expect(readdirSync(dir)).toEqual(["file"]);
});
