// `npm run bench`: the cost of a synth, as whole processes. The jobs take turns, so that the ratios come from one run.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { AWS_CDK_JOB, FLOOR, ourJob } from "./jobs";

const ROOT = join(__dirname, "..");
const PEER = join(ROOT, ".tools/bench");
const PEER_PACKAGES = { "aws-cdk-lib": "2.278.0", "@aws-cdk/lambda-layer-kubectl-v32": "2.1.0", constructs: "^10.5.0" };
const ROUNDS = 9;

interface Job {
  readonly source: string;
  readonly cwd: string;
  readonly env?: Record<string, string>;
}

interface Cost {
  readonly cpuMs: number;
  readonly megabytes: number;
}

const JOBS = {
  'require("cdktf")': { source: FLOOR, cwd: ROOT },
  "the job": { source: ourJob(ROOT, 3), cwd: ROOT },
  "30 node groups": { source: ourJob(ROOT, 30), cwd: ROOT },
  "300 node groups": { source: ourJob(ROOT, 300), cwd: ROOT },
  "AWS CDK": { source: AWS_CDK_JOB, cwd: PEER },
  "AWS CDK, validation off": { source: AWS_CDK_JOB, cwd: PEER, env: { CDK_VALIDATION: "false" } },
} satisfies Record<string, Job>;

type Name = keyof typeof JOBS;

function installPeer(): void {
  if (existsSync(join(PEER, "node_modules/.package-lock.json"))) return;
  mkdirSync(PEER, { recursive: true });
  writeFileSync(join(PEER, "package.json"), JSON.stringify({ private: true, dependencies: PEER_PACKAGES }));
  execSync("npm install --ignore-scripts --no-audit --no-fund --no-update-notifier", { cwd: PEER, stdio: "inherit" });
}

function measure({ source, cwd, env }: Job): Cost {
  const OUTDIR = mkdtempSync(join(tmpdir(), "cdktf-eks-bench-"));
  try {
    const output = execFileSync(process.execPath, ["--eval", source], {
      cwd,
      env: { ...env, OUTDIR },
      encoding: "utf8",
      stdio: "pipe",
    });
    return JSON.parse(output.trimEnd().split("\n").at(-1) ?? "");
  } finally {
    rmSync(OUTDIR, { recursive: true });
  }
}

installPeer();
const names = Object.keys(JOBS) as Name[];
const rounds = Array.from({ length: ROUNDS }, () => new Map(names.map((name) => [name, measure(JOBS[name])])));
const median = (name: Name, of: keyof Cost): number =>
  rounds.map((round) => round.get(name)?.[of] ?? NaN).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
const ratio = (a: Name, b: Name): number => median(a, "cpuMs") / median(b, "cpuMs");

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}; medians of ${ROUNDS} runs`);
console.table(
  Object.fromEntries(
    names.map((name) => [
      name,
      { "CPU ms": Math.round(median(name, "cpuMs")), MB: Math.round(median(name, "megabytes")) },
    ]),
  ),
);
const figures: [what: string, value: number, limit?: number][] = [
  ['The job over require("cdktf")', ratio("the job", 'require("cdktf")'), 3],
  ["The job's megabytes", median("the job", "megabytes"), 150],
  ["300 groups over 30", ratio("300 node groups", "30 node groups"), 10],
  ["AWS CDK over the job", ratio("AWS CDK", "the job")],
  ["AWS CDK with validation off over the job", ratio("AWS CDK, validation off", "the job")],
];
for (const [what, value, limit] of figures) {
  console.log(`${what}: ${value.toFixed(2)}${limit ? ` (at most ${limit})` : ""}`);
  if (limit && value > limit) process.exitCode = 1;
}
