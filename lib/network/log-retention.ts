import { isKnown } from "../core/text";
import { Problem } from "../preflight/rule";

// Source: the CloudWatch Logs API, PutRetentionPolicy. As of 2026-12-25.
const RETENTION_DAYS = [
  0, 1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
];

export function* retentionProblems(option: string, days: number | undefined): Iterable<Problem> {
  if (!isKnown(days) || RETENTION_DAYS.includes(days)) return;
  const next = RETENTION_DAYS.find((allowed) => allowed > Math.max(days, 0)) ?? 0;
  yield {
    option,
    message: `${option} is ${days}, which is not a retention period that CloudWatch Logs supports, so terraform plan would fail.`,
    fix: `Use ${next}. The supported values are ${RETENTION_DAYS.slice(1).join(", ")}, and 0 to keep logs indefinitely.`,
  };
}
