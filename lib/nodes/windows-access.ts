import { EksAccessEntry } from "@cdktf/provider-aws/lib/eks-access-entry";
import { Token } from "cdktf";
import { Construct } from "constructs";
import { RoleRef } from "../aws/role";
import { Expr } from "../core/expr";
import { tf } from "../core/functions";
import { argumentOf, resourcesOf } from "../core/introspection";
import { identityOf } from "../core/names";
import { freeze } from "../core/terraform-data";
import { textMap } from "../core/text";
import { liveGroups } from "./live-group";
import { NodeGroupSpec } from "./spec";

/**
 * EKS cannot tell that a custom AMI is Windows. It would give the node IAM role a Linux access entry, with which
 * kube-proxy cannot work, so the right one must exist first. Who created the entry is recorded for as long as the role
 * stays, because EKS never creates it a second time.
 */
export function declareWindowsAccess(scope: Construct, spec: NodeGroupSpec, role: RoleRef): EksAccessEntry[] {
  const { cluster, imageId, tags } = spec.props;
  const { env, name, authenticationMode } = cluster._settings;
  if (spec.system.platform !== "windows" || authenticationMode === "CONFIG_MAP") return [];
  const arn = identityOf(scope, role.arn);
  const hasOtherOwner = (): boolean =>
    cluster._inventory.nodeRoles.find((use) => use.arn === role.arn)?.owner !== scope ||
    resourcesOf(scope, /^aws_eks_access_entry$/).some(
      (one) => one !== entry && argumentOf(one, "principal_arn") === arn,
    );
  const isRunning = liveGroups(scope, spec).some((live) => tf.matches("^(WINDOWS|CUSTOM)", live.get("ami_type")));
  const isWanted = Expr.atSynth(() => imageId !== undefined && !hasOtherOwner()).and(isRunning.not());
  const isOurs = Expr.token<boolean>(
    freeze(scope, "creates-access", String(isWanted), [name, role.created ? "" : role.arn]),
  );
  const entry: EksAccessEntry = new EksAccessEntry(scope, "access", {
    provider: env.provider,
    count: Token.asNumber(isOurs.choose(1, 0)),
    clusterName: cluster.clusterName,
    principalArn: role.arn,
    type: "EC2_WINDOWS",
    tags: textMap(tags),
  });
  return [entry];
}
