import { Readable } from "node:stream";

/** The parts of `process` that a command uses, so that tests can replace them. */
export interface Io {
  readonly stdin: Readable & { isTTY?: boolean };
  readonly stdout: { write(text: string): unknown; isTTY?: boolean };
  readonly stderr: { write(text: string): unknown };
  readonly env: NodeJS.ProcessEnv;
}

export interface Command {
  readonly summary: string;
  readonly help: string;
  /** Resolves to the exit status. If it throws, the message is printed without a stack trace and the status is 1. */
  run(args: string[], io: Io): Promise<number>;
}
