import { ClusterSettings } from "../../cluster-base/settings";
import { isKnown } from "../../core/text";
import { retentionProblems } from "../../network/log-retention";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { makesSecretsKey } from "../secrets-key";

export const OPTION_RULES = defineRules<ClusterSettings>([
  {
    id: "log-retention",
    severity: "error",
    summary: "A `logRetentionDays` that CloudWatch does not offer.",
    awsError: "expected retention_in_days to be one of",
    check: ({ made }) => retentionProblems("logRetentionDays", made?.logRetentionDays),
  },
  {
    id: "two-secrets-keys",
    severity: "error",
    summary: "`createKmsKey: true` beside `kmsKeyArn`.",
    *check({ made }) {
      if (made?.createKmsKey !== true || made.kmsKeyArn === undefined) return;
      const arn = isKnown(made.kmsKeyArn) ? show(made.kmsKeyArn) : "set";
      yield {
        option: "createKmsKey",
        message: `createKmsKey is true and kmsKeyArn is ${arn}; no key would be made, and a cluster's key cannot change later.`,
        fix: "Remove one of them.",
      };
    },
  },
  {
    id: "aws-managed-secrets-key",
    severity: "error",
    summary: "A key that AWS manages, such as `alias/aws/eks`, as the key for secrets.",
    awsError: "User not authorized to perform kms:CreateGrant operation",
    *check({ made }) {
      if (!made?.kmsKeyArn?.includes(":alias/aws/")) return;
      yield {
        option: "kmsKeyArn",
        message: `kmsKeyArn is ${show(made.kmsKeyArn)}, which AWS manages; EKS could not be granted its use.`,
        fix: "Use a key of your own, or remove kmsKeyArn. With createKmsKey: false, EKS encrypts with its own key.",
      };
    },
  },
  {
    id: "secrets-key-alias",
    severity: "warning",
    summary: "An alias as the key for secrets, where EKS reports the key itself.",
    awsError: "Encryption is already enabled on the cluster",
    *check({ made }) {
      if (!made?.kmsKeyArn || !/:alias\/(?!aws\/)/.test(made.kmsKeyArn)) return;
      yield {
        option: "kmsKeyArn",
        message: `kmsKeyArn is ${show(made.kmsKeyArn)}, an alias. EKS stores the key's own ARN, so later plans may show a change that never settles.`,
        fix: "Use the ARN of the key. See: aws kms describe-key",
      };
    },
  },
  {
    id: "key-admins-unused",
    severity: "warning",
    summary: "`kmsKeyAdminArns` where the library makes no key.",
    *check({ made }) {
      if (!made?.kmsKeyAdminArns?.length || makesSecretsKey(made)) return;
      yield {
        option: "kmsKeyAdminArns",
        message: `kmsKeyAdminArns is ${show(made.kmsKeyAdminArns)}, but the library makes no key for secrets; they would get no rights.`,
        fix: "Remove it. For a key of your own, name them in its policy.",
      };
    },
  },
  {
    id: "thumbprint-unused",
    severity: "warning",
    summary: "`oidcThumbprint: true` with no OIDC provider.",
    *check({ made }) {
      if (made?.oidcThumbprint !== true || made.oidcProvider !== false) return;
      yield {
        option: "oidcThumbprint",
        message: "oidcThumbprint is true, but oidcProvider is false; it would be ignored.",
        fix: "Remove one of them.",
      };
    },
  },
]);
