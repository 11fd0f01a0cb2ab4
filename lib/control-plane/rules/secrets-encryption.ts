import { ClusterSettings } from "../../cluster-base/settings";
import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { unusedOptionRule } from "../../preflight/unused-option-rule";
import { createsSecretsKey } from "../secrets-key";

export const SECRETS_ENCRYPTION_RULES = defineRules<ClusterSettings>([
  {
    id: "two-secrets-keys",
    severity: "error",
    summary: "The cluster sets both `createKmsKey: true` and `kmsKeyArn`.",
    *check({ created }) {
      if (created?.createKmsKey !== true || created.kmsKeyArn === undefined) return;
      const arn = isKnown(created.kmsKeyArn) ? show(created.kmsKeyArn) : "set";
      yield {
        option: "createKmsKey",
        message: `createKmsKey is true, but kmsKeyArn is ${arn}, so no KMS key would be created. A cluster's KMS key cannot be changed later.`,
        fix: "Remove createKmsKey to use the existing key, or remove kmsKeyArn to have a key created.",
      };
    },
  },
  {
    id: "aws-managed-secrets-key",
    severity: "error",
    summary: "The cluster's `kmsKeyArn` is an AWS managed key, such as `alias/aws/eks`.",
    awsError: "User not authorized to perform kms:CreateGrant operation",
    *check({ created }) {
      if (!created?.kmsKeyArn?.includes(":alias/aws/")) return;
      yield {
        option: "kmsKeyArn",
        message: `kmsKeyArn is ${show(created.kmsKeyArn)}, an AWS managed key. Its key policy does not allow the grant that EKS needs, so EKS would refuse the cluster.`,
        fix: "Use a customer managed key, or remove kmsKeyArn. With createKmsKey: false, EKS encrypts with an AWS owned key.",
      };
    },
  },
  {
    id: "secrets-key-alias",
    severity: "warning",
    summary: "The cluster's `kmsKeyArn` is an alias ARN, although EKS reports the key ARN.",
    awsError: "Encryption is already enabled on the cluster",
    *check({ created }) {
      if (!created?.kmsKeyArn || !/:alias\/(?!aws\/)/.test(created.kmsKeyArn)) return;
      yield {
        option: "kmsKeyArn",
        message: `kmsKeyArn is ${show(created.kmsKeyArn)}, an alias ARN. EKS stores the key ARN, so every later terraform plan may show a change.`,
        fix: "Use the key ARN. To find it, run: aws kms describe-key",
      };
    },
  },
  unusedOptionRule(
    {
      id: "key-admins-unused",
      severity: "warning",
      summary: "`kmsKeyAdminArns` is set although the library creates no KMS key for the cluster.",
    },
    ({ created }) => [
      {
        option: "kmsKeyAdminArns",
        value: created?.kmsKeyAdminArns,
        isUnused: created !== undefined && !createsSecretsKey(created),
        because: "the library creates no KMS key for this cluster",
        fix: "Remove kmsKeyAdminArns. For an existing key, add the key administrators to its key policy.",
      },
    ],
  ),
]);
