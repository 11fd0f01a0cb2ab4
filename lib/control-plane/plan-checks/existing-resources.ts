// Plan-time checks of the key and the security groups that a user brings to a new cluster.
import type { DataAwsKmsKeyConfig } from "@cdktf/provider-aws/lib/data-aws-kms-key";
import type { DataAwsSecurityGroupsConfig } from "@cdktf/provider-aws/lib/data-aws-security-groups";
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { inspect } from "../../cluster-base/inspection";
import { Condition } from "../../core/terraform-data";
import { concat, expr, isKnown } from "../../core/text";
import { none } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";

export const BROUGHT_PLAN_CHECKS = {
  key: errorRule(
    "secrets-key-unusable",
    "A key for secrets that does not exist, is disabled, is not symmetric or is managed by AWS.",
    "User not authorized to perform kms:CreateGrant operation",
  ),
  securityGroup: errorRule(
    "security-group-not-in-vpc",
    "A security group that the cluster's VPC does not have.",
    "are not (in/associated to) the same VPC as the subnets",
  ),
};

export function secretsKeyConditions(cluster: ClusterBase, keyArn: string | undefined): Condition[] {
  if (keyArn === undefined) return [];
  const isUsable = expr`key.enabled && key.key_manager == "CUSTOMER" && key.key_spec == "SYMMETRIC_DEFAULT"`;
  return inspect<DataAwsKmsKeyConfig>(cluster, cluster, {
    rule: BROUGHT_PLAN_CHECKS.key,
    subject: "kmsKeyArn",
    type: "aws_kms_key",
    // The provider validates a literal even where the count is 0, and a failure there would block a destroy.
    config: { keyId: expr`[${keyArn}][count.index]` },
    judge: (keys) =>
      none(
        expr`[for key in ${keys} : format("%s, %s, managed by %s", key.key_state, key.key_spec, key.key_manager) if !${isUsable}]`,
        (facts) =>
          `kmsKeyArn is ${keyArn} (${facts}); EKS would refuse it. Use an enabled, symmetric key of your own, or remove kmsKeyArn.`,
      ),
  });
}

export function securityGroupConditions(scope: Construct, cluster: ClusterBase, ids: string[] = []): Condition[] {
  const vpcId = cluster._settings.network?.vpcId;
  if (vpcId === undefined || (isKnown(ids) && ids.length === 0)) return [];
  return inspect<DataAwsSecurityGroupsConfig>(scope, cluster, {
    rule: BROUGHT_PLAN_CHECKS.securityGroup,
    subject: "securityGroupIds",
    type: "aws_security_groups",
    // Naming the ids makes the look-up wait for a group that the stack makes. A filter cannot be empty.
    config: {
      filter: [
        { name: "vpc-id", values: [vpcId] },
        { name: "group-id", values: concat(ids, ["none"]) },
      ],
    },
    judge: (lists) =>
      none(
        expr`flatten([for list in ${lists} : tolist(setsubtract(${ids}, list.ids))])`,
        (missing) =>
          `securityGroupIds has ${missing}, which is not in the VPC ${vpcId}; AWS would refuse it. Use a group of that VPC or, if this one is associated with it, acknowledge this rule.`,
      ),
  });
}
