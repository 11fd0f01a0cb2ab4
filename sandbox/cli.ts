import { constants } from "node:os";
import { demo } from "./demo";
import { ToolsUnavailable } from "./host/tools";
import { startSandbox } from "./sandbox";

async function main([command, ...args]: string[]): Promise<number> {
  const starting = startSandbox();
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => resolve(128 + constants.signals[signal]));
    }
  });
  const sandbox = await starting;
  try {
    // npm runs scripts from the package's root, and keeps the caller's folder in INIT_CWD.
    const cwd = (process.env.npm_lifecycle_event === "sandbox" && process.env.INIT_CWD) || process.cwd();
    const work =
      command === undefined
        ? demo(sandbox)
        : sandbox.run(command, args, { cwd, inherit: true }).then(({ status }) => status);
    return await Promise.race([interrupted, work]);
  } finally {
    await sandbox.stop();
  }
}

main(process.argv.slice(2)).then(
  (status) => process.exit(status),
  (error: unknown) => {
    console.error(error instanceof ToolsUnavailable ? error.message : error);
    process.exit(1);
  },
);
