import { ClusterSettings } from "../../cluster-base/settings";
import { retentionProblems } from "../../network/log-retention";
import { defineRules } from "../../preflight/catalog";

export const LOGGING_RULES = defineRules<ClusterSettings>([
  {
    id: "log-retention",
    severity: "error",
    summary: "`logRetentionDays` is not a retention period that CloudWatch Logs supports.",
    awsError: "expected retention_in_days to be one of",
    check: ({ created }) => retentionProblems("logRetentionDays", created?.logRetentionDays),
  },
]);
