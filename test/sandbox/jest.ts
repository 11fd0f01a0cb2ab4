import { describe, test } from "@jest/globals";
import { findTools, ToolsUnavailable } from "../../sandbox/host/tools";

/** `describe` for tests that need the sandbox. Without its tools they are skipped, except under CI, where they fail. */
export function describeSandbox(name: string, body: () => void): void {
  try {
    findTools();
  } catch (error) {
    if (!(error instanceof ToolsUnavailable)) throw error;
    if (process.env.CI) {
      describe(name, () => test("has the sandbox's tools", () => Promise.reject(error)));
    } else {
      // Jest drops the console output of a file whose tests are all skipped.
      process.stderr.write(`\nSkipping "${name}". ${error.message}\n`);
      describe.skip(name, body);
    }
    return;
  }
  describe(name, body);
}
