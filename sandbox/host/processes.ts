import { type ChildProcess, spawn, type StdioOptions } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export type Env = Record<string, string | undefined>;

export interface RunOptions {
  cwd?: string;
  env?: Env;
  /** Connects the command to this process's standard input and output, instead of capturing its output. */
  inherit?: boolean;
}

export interface RunResult {
  /**
   * The exit status as a shell reports it: 128 plus the number of a fatal signal, or 127 if the command cannot be run.
   */
  status: number;
  stdout: string;
  stderr: string;
}

export interface Daemon {
  /** Polls `probe` until it returns a value. Throws an error with the daemon's log if the daemon exits first. */
  until<T>(probe: (log: string) => Promise<T | undefined | false>): Promise<T>;
  kill(): void;
}

// Its standard input closes however this process ends. A signal handler could not guarantee that, because Jest kills
// its workers.
const REAPER = `
groups=" "
while read -r change id; do
  if [ "$change" = + ]; then groups="$groups$id "; else groups="\${groups%% $id *} \${groups#* $id }"; fi
done
for id in $groups; do kill -s KILL -- "-$id"; done
rm -rf "$1" || { sleep 1; rm -rf "$1"; }
`;
const START_TIMEOUT_MS = 180_000;

function killGroup(id: number | undefined): void {
  try {
    if (id !== undefined) process.kill(-id, "SIGKILL");
  } catch (error) {
    if (!["ESRCH", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

/** Starts each child in its own process group, and ensures that neither the children nor `dir` outlive this process. */
export class Processes {
  private readonly reaper: ChildProcess;
  private readonly reaped: Promise<unknown>;
  private readonly running = new Map<number, Promise<void>>();
  private stopped = false;

  constructor(
    readonly dir: string,
    private readonly env: Env,
  ) {
    this.reaper = spawn("/bin/sh", ["-c", REAPER, "reaper", dir], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: { PATH: env.PATH },
    });
    this.reaped = new Promise((resolve) => this.reaper.on("exit", resolve));
  }

  run(command: string, args: string[], options: RunOptions = {}): Promise<RunResult> {
    return new Promise((resolve) => {
      const child = this.spawn(command, args, options, options.inherit ? "inherit" : ["ignore", "pipe", "pipe"]);
      const result = { stdout: "", stderr: "" };
      child.stdout?.setEncoding("utf8").on("data", (text: string) => (result.stdout += text));
      child.stderr?.setEncoding("utf8").on("data", (text: string) => (result.stderr += text));
      child.on("error", (error) => {
        const stderr = `Can't run ${command}: ${error.message}\n`;
        if (options.inherit) process.stderr.write(stderr);
        resolve({ status: 127, stdout: "", stderr });
      });
      child.on("close", (code, signal) =>
        resolve({ ...result, status: signal ? 128 + constants.signals[signal] : (code ?? 1) }),
      );
    });
  }

  /** Starts a server that logs to `<name>.log`. */
  daemon(name: string, command: string, args: string[], env: Env = {}): Daemon {
    const file = path.join(this.dir, `${name}.log`);
    const output = openSync(file, "w");
    const child = this.spawn(command, args, { env }, ["ignore", output, output]);
    closeSync(output);
    let ended: string | undefined;
    child.on("error", (error) => (ended = error.message)).on("exit", () => (ended = "it exited"));
    return {
      kill: () => void (ended ?? killGroup(child.pid)),
      until: async (probe) => {
        const deadline = Date.now() + START_TIMEOUT_MS;
        for (;;) {
          const log = readFileSync(file, "utf8");
          if (ended || Date.now() > deadline) {
            throw new Error(`${command} did not start (${ended ?? "timed out"}):\n${log.slice(-2000)}`);
          }
          const value = await probe(log).catch(() => undefined);
          if (value) return value;
          await sleep(150);
        }
      },
    };
  }

  async stop(): Promise<void> {
    this.stopped = true;
    for (const id of this.running.keys()) killGroup(id);
    await Promise.all(this.running.values());
    this.reaper.stdin?.end();
    await this.reaped;
  }

  private spawn(command: string, args: string[], options: RunOptions, stdio: StdioOptions): ChildProcess {
    if (this.stopped) throw new Error("The sandbox has been stopped.");
    const env = { ...this.env, ...options.env };
    const child = spawn(command, args, { cwd: options.cwd ?? this.dir, env, stdio, detached: true });
    const id = child.pid;
    if (id === undefined) return child;
    this.reaper.stdin?.write(`+ ${id}\n`);
    const exited = new Promise((resolve) => child.on("exit", resolve)).then(() => {
      killGroup(id);
      this.running.delete(id);
      this.reaper.stdin?.write(`- ${id}\n`);
    });
    this.running.set(id, exited);
    return child;
  }
}
