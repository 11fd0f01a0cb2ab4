import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative, sep } from "node:path";
import { ROOT } from "../../sandbox/host/tools";

const NOT_SOURCE = [".git", ".tools", "cdktf.out", "dist", "node_modules"];

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Writes text as it is, and anything else as JSON. */
export function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
}

/** A folder outside the checkout, removed after the file's tests. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "cdktf-eks-package-")));
  afterAll(() => rmSync(dir, { recursive: true, force: true }), 120_000);
  return dir;
}

/** Runs a command as in a user's shell, where the checkout's programs are not on PATH. */
export function attempt(cwd, command, args: string[], env = {}) {
  const { JEST_WORKER_ID: _worker, NODE_PATH: _modules, npm_config_local_prefix: _prefix, ...inherited } = process.env;
  const folders = process.env.PATH!.split(delimiter).filter((folder) => !folder.endsWith(`node_modules${sep}.bin`));
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    // Jest's own timeout cannot interrupt a synchronous call.
    timeout: 840_000,
    env: {
      ...inherited,
      PATH: folders.join(delimiter),
      AWS_EC2_METADATA_DISABLED: "true",
      CHECKPOINT_DISABLE: "1",
      npm_config_audit: "false",
      npm_config_fund: "false",
      npm_config_prefer_offline: "true",
      npm_config_update_notifier: "false",
      ...env,
    },
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/** The output of a command that has to succeed. */
export function run(cwd, command, args: string[], env = {}) {
  const { status, stdout, stderr } = attempt(cwd, command, args, env);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} ended with status ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** A copy of the working tree to build in, since test files run side by side. */
export function copyCheckout(to) {
  cpSync(ROOT, to, { recursive: true, filter: (path) => !NOT_SOURCE.includes(relative(ROOT, path)) });
  symlinkSync(join(ROOT, "node_modules"), join(to, "node_modules"));
  return to;
}

/** Runs `npm pack` on the working tree, and returns the path of the tarball in `dir`. */
export function pack(dir) {
  run(copyCheckout(join(dir, "checkout")), "npm", ["pack", "--pack-destination", dir]);
  return join(
    dir,
    readdirSync(dir).find((name) => name.endsWith(".tgz"))!,
  );
}
