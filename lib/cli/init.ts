import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { printable } from "../review/formats/shared";
import { Command } from "./command";
import { Manifest, projectFiles, STACK } from "./init-files";

const TERRAFORM = `terraform -chdir=cdktf.out/stacks/${STACK}`;

const NEXT_STEPS = `  npm install SOURCE   # SOURCE is the path of the cdktf-eks tarball, or its git URL
  npm test             # runs the preflight checks and records a snapshot
  npm run synth        # generates the Terraform configuration

Then, with AWS credentials:
  ${TERRAFORM} init
  ${TERRAFORM} apply
`;

// Unlike existsSync, lstatSync also finds a broken symbolic link.
const isTaken = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export const init: Command = {
  summary: "Create a small CDKTF project with one EKS cluster and its tests",
  help: `Usage: cdktf-eks init [DIR]

Creates a CDKTF stack, its tests and their configuration files in DIR, which defaults to the current directory.
If any of these files already exists, nothing is written.

Exit status: 0 on success, or 1 on an error.
`,

  async run(args, io) {
    const { positionals } = parseArgs({ args, allowPositionals: true });
    if (positionals.length > 1)
      throw new Error(
        `init takes one directory, but got ${positionals.length}: ${positionals.join(", ")}. Run: cdktf-eks init DIR`,
      );
    const dir = resolve(process.cwd(), positionals[0] ?? ".");
    const manifest: Manifest = JSON.parse(readFileSync(join(__dirname, "../../package.json"), "utf8"));
    const files = projectFiles(manifest, randomUUID());
    const names = Object.keys(files);

    const taken = names.filter((name) => isTaken(join(dir, name)));
    if (taken.length > 0) {
      throw new Error(
        `${dir} already contains ${taken.join(", ")}, so nothing was written. ` +
          "Choose a new directory: cdktf-eks init DIR",
      );
    }
    mkdirSync(dir, { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text, { flag: "wx" });

    io.stdout.write(`Wrote ${names.join(", ")}.\n\nNext, in ${printable(dir)}:\n${NEXT_STEPS}`);
    return 0;
  },
};
