import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(__dirname, "../..");

const PROGRAMS = [
  "terraform",
  "tofu",
  "etcd",
  "kube-apiserver",
  "kube-controller-manager",
  "kubectl",
  "moto_server",
  "aws",
  "openssl",
];
const INSTALLERS = ["micromamba", "mamba", "conda"];

export interface Tools {
  /** The folders that hold the programs. */
  bins: string[];
  /** The folder of the Terraform providers. */
  plugins: string;
}

export class ToolsUnavailable extends Error {
  constructor(reason: string) {
    super(
      `The sandbox's tools are missing: ${reason}. Put micromamba, mamba or conda on PATH and run this again, which ` +
        `installs them into .tools/; or create the environment in environment.yml yourself and activate it.`,
    );
  }
}

const folderOf = (program: string, folders: string[]): string | undefined =>
  folders.find((folder) => existsSync(path.join(folder, program)));

function locate(folders: string[]): Tools | undefined {
  const bins = PROGRAMS.flatMap((program) => folderOf(program, folders) ?? []);
  if (bins[0] === undefined || bins.length < PROGRAMS.length) return undefined;
  const plugins = path.resolve(realpathSync(path.join(bins[0], "terraform")), "../../plugins");
  return existsSync(plugins) ? { bins: [...new Set(bins)], plugins } : undefined;
}

function isAbandoned(lock: string): boolean {
  try {
    process.kill(Number(readlinkSync(lock)), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** The lock is a symbolic link, because it is created atomically with its content: the process ID of the holder. */
function withLock(lock: string, work: () => void): void {
  for (;;) {
    try {
      symlinkSync(String(process.pid), lock);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (isAbandoned(lock)) rmSync(lock, { force: true });
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250 + Math.random() * 250);
    }
  }
  try {
    work();
  } finally {
    rmSync(lock, { force: true });
  }
}

function install(manifest: string, prefix: string, folders: string[]): string {
  const stamp = path.join(prefix, "installed.yml");
  const wanted = readFileSync(manifest, "utf8");
  const isCurrent = (): boolean => existsSync(stamp) && readFileSync(stamp, "utf8") === wanted;
  if (isCurrent()) return prefix;

  const installer = INSTALLERS.find((name) => folderOf(name, folders));
  if (!installer) throw new ToolsUnavailable("they are not on PATH, and neither is an installer");
  mkdirSync(path.dirname(prefix), { recursive: true });
  withLock(`${prefix}.lock`, () => {
    if (isCurrent()) return;
    process.stderr.write(`Installing the tools of ${path.basename(manifest)} into .tools/ with ${installer}\n`);
    rmSync(prefix, { recursive: true, force: true });
    const { status, stderr, error } = spawnSync(
      installer,
      ["env", "create", "--yes", "--quiet", "--prefix", prefix, "--file", manifest],
      {
        encoding: "utf8",
        maxBuffer: 2 ** 28,
        env: { ...process.env, PATH: folders.join(path.delimiter), CONDA_NOTIFY_OUTDATED_CONDA: "false" },
      },
    );
    if (status !== 0) throw new ToolsUnavailable(`${installer} failed (${error?.message ?? stderr.trim()})`);
    writeFileSync(stamp, wanted);
  });
  return prefix;
}

const foldersOf = (searchPath: string): string[] =>
  searchPath.split(path.delimiter).flatMap((folder) => (folder ? path.resolve(folder) : []));

/** Finds the tools on PATH, or installs them. Synchronous, since Jest decides what to skip while it loads a file. */
export function findTools(root: string = ROOT, searchPath: string = process.env.PATH ?? ""): Tools {
  const folders = foldersOf(searchPath);
  const [manifest, prefix] = [path.join(root, "environment.yml"), path.join(root, ".tools", "env")];
  const tools = locate(folders) ?? locate([path.join(install(manifest, prefix, folders), "bin")]);
  if (!tools) throw new ToolsUnavailable(".tools/ is incomplete and should be deleted");
  return tools;
}

/** A pinned tool that only one test needs. Each has a manifest in extras/ and its own conda environment. */
export type Extra = "oldest-terraform" | "newest-provider" | "checkov";

export const extraPath = (name: Extra, ...inside: string[]): string => path.join(ROOT, ".tools", name, ...inside);

export function installExtra(name: Extra): void {
  install(path.join(__dirname, "extras", `${name}.yml`), extraPath(name), foldersOf(process.env.PATH ?? ""));
}
