import { KMS_KEY } from "../../aws/data-sources";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";

export const KMS_KEY_CHECKS = definePlanChecks<ClusterBase>([
  {
    id: "secrets-key-unusable",
    summary: "A KMS key for secrets that does not exist, is disabled, is not symmetric or is managed by AWS.",
    awsError: "User not authorized to perform kms:CreateGrant operation",
    when: "on-create",
    check(cluster, aws) {
      const arn = cluster._settings.created?.kmsKeyArn;
      if (arn === undefined) return undefined;
      const unusable = aws
        .readEach(KMS_KEY, Expr.of([arn]), (keyId) => ({ keyId }))
        .where((key) =>
          key
            .get("enabled")
            .and(key.get("key_manager").is("CUSTOMER"))
            .and(key.get("key_spec").is("SYMMETRIC_DEFAULT"))
            .not(),
        )
        .map((key) =>
          tf.format("%s, %s, managed by %s", key.get("key_state"), key.get("key_spec"), key.get("key_manager")),
        );
      return failIfAny(unusable, (facts) => ({
        message: `kmsKeyArn is ${arn} (${facts}), which EKS cannot encrypt secrets with.`,
        fix: "Use an enabled, symmetric, customer managed KMS key, or remove kmsKeyArn to have one created.",
      }));
    },
  },
]);
