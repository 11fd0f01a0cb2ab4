#!/usr/bin/env node
import { run } from "./run";

// A reader such as `head` may close the pipe early. The exit status must still report the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

void run(process.argv.slice(2), process).then((status) => {
  process.exitCode = status;
});
