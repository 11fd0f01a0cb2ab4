// Plan-time checks of the keys and security groups that a user brings to a node group.
import type { DataAwsKeyPairConfig } from "@cdktf/provider-aws/lib/data-aws-key-pair";
import type { DataAwsSecurityGroupsConfig } from "@cdktf/provider-aws/lib/data-aws-security-groups";
import { Construct } from "constructs";
import { inspect, refuseWhileNew } from "../../cluster-base/inspection";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { securityGroupConditions } from "../../control-plane/plan-checks/existing-resources";
import { argumentsOf, declared } from "../../core/declared";
import { valueAt } from "../../core/merge";
import { Condition } from "../../core/terraform-data";
import { expr, isKnown, knownItems, text } from "../../core/text";
import { none } from "../../preflight/plan-check";
import { errorRule } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";
import { imageConditions } from "./ami";

export const LAUNCH_PLAN_CHECKS = {
  keyPair: errorRule(
    "key-pair-unusable",
    "A `remoteAccess.keyName` that the region does not have, or an ED25519 key on Windows.",
    "KeyPair … not found",
  ),
  diskKey: errorRule(
    "disk-key-closed",
    "A new cluster whose disk key the stack declares with the default policy, which shuts Auto Scaling out.",
    "Client.InvalidKMSKey.InvalidState",
  ),
  clusterTag: errorRule(
    "second-cluster-security-group",
    "A security group on nodes that has the cluster's tag, as EKS's own does.",
    "Multiple tagged security groups found for instance",
  ),
};

export function launchConditions(group: Construct, spec: NodeGroupSpec): Condition[] {
  const { cluster, securityGroupIds } = spec.props;
  return [
    ...imageConditions(group, spec),
    ...keyPairConditions(group, spec),
    ...diskKeyConditions(group, spec),
    ...securityGroupConditions(group, cluster, securityGroupIds),
    ...clusterTagConditions(group, spec),
    ...declaredTagConditions(group, spec),
  ];
}

function keyPairConditions(group: Construct, { props: { cluster, os, remoteAccess } }: NodeGroupSpec): Condition[] {
  const keyName = remoteAccess?.keyName;
  if (!isKnown(keyName)) return [];
  return inspect<DataAwsKeyPairConfig>(group, cluster, {
    rule: LAUNCH_PLAN_CHECKS.keyPair,
    subject: "keyName",
    type: "aws_key_pair",
    config: { keyName: text(keyName) },
    madeBy: /^aws_key_pair$/,
    judge: (pairs) => ({
      condition: expr`!(${os === "windows"} && contains(${pairs}[*].key_type, "ed25519"))`,
      errorMessage: `remoteAccess.keyName is "${keyName}", an ED25519 key, which EC2 refuses for Windows. Use an RSA key, or remove keyName to have one made.`,
    }),
  });
}

function diskKeyConditions(group: Construct, { props: { cluster, disk } }: NodeGroupSpec): Condition[] {
  const arn = disk?.kmsKeyArn;
  if (arn === undefined || isKnown(arn) || !cluster._settings.made) return [];
  const applies = (): boolean => {
    const key = declared(group, arn, "aws_kms_key", "arn");
    return key !== undefined && !key.toTerraform().import && argumentsOf(key).policy === undefined;
  };
  return refuseWhileNew(
    group,
    cluster,
    {
      rule: LAUNCH_PLAN_CHECKS.diskKey,
      madeBy: /^aws_kms_(grant|key_policy)$/,
      applies,
      // A key that has served a running cluster may have a grant from elsewhere.
      onlyIf: LiveCluster.of(group, cluster).isAbsent,
    },
    "disk.kmsKeyArn is a key of this stack with no policy, so Auto Scaling could not use it, and each node would be terminated as it starts. Use disk.createKmsKey, or admit AWSServiceRoleForAutoScaling in the key's policy.",
  );
}

function clusterTagConditions(group: Construct, { props: { cluster, securityGroupIds } }: NodeGroupSpec): Condition[] {
  // A token could be EKS's own group.
  const ids = knownItems(securityGroupIds);
  if (ids.length === 0) return [];
  const tag = `kubernetes.io/cluster/${cluster._settings.name}`;
  return inspect<DataAwsSecurityGroupsConfig>(group, cluster, {
    rule: LAUNCH_PLAN_CHECKS.clusterTag,
    subject: "securityGroupIds",
    type: "aws_security_groups",
    config: {
      filter: [
        { name: "group-id", values: ids },
        { name: "tag-key", values: [tag] },
      ],
    },
    judge: (lists) => none(expr`flatten(${lists}[*].ids)`, (tagged) => hasTag(tagged, tag)),
  });
}

function declaredTagConditions(group: Construct, { props: { cluster, securityGroupIds } }: NodeGroupSpec): Condition[] {
  if (!isKnown(securityGroupIds) || knownItems(securityGroupIds).length === securityGroupIds.length) return [];
  const tag = `kubernetes.io/cluster/${cluster._settings.name}`;
  const applies = (): boolean =>
    securityGroupIds
      .flatMap((id) => declared(group, id, "aws_security_group", "id") ?? [])
      .some((one) => valueAt(argumentsOf(one), "tags", tag) !== undefined);
  return refuseWhileNew(
    group,
    cluster,
    { rule: LAUNCH_PLAN_CHECKS.clusterTag, applies },
    hasTag("a group of this stack", tag),
  );
}

function hasTag(groups: string, tag: string): string {
  return `securityGroupIds has ${groups}, with the tag ${tag}. EKS's own group has it too, and with two no load balancer can be made. Take the tag off.`;
}
