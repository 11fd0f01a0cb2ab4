// The record of which plan checks and guards stopped a plan, over all of Jest's workers.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const VARIABLE = "CDKTF_EKS_FIRED_CHECKS";

/** Jest's global setup. Each run has a new record, so that none profits from an earlier one. */
export default function startRecord() {
  const file = join(mkdtempSync(join(tmpdir(), "cdktf-eks-")), "fired-checks.txt");
  writeFileSync(file, "");
  process.env[VARIABLE] = file;
}

/** Only `npm run test:checks` keeps a record. */
export function recordFired(ruleIds: string[]) {
  const file = process.env[VARIABLE];
  if (file) appendFileSync(file, ruleIds.map((id) => `${id}\n`).join(""));
}

export function endRecord(): Set<string> {
  const file = process.env[VARIABLE]!;
  const ids = readFileSync(file, "utf8").split("\n").filter(Boolean);
  rmSync(dirname(file), { recursive: true });
  return new Set(ids);
}
