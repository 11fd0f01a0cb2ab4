import { TerraformLocal, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { EksNodeGroup } from "../aws/data-sources";
import { LiveCluster } from "../cluster-base/live-cluster";
import { Expr } from "../core/expr";
import { tf } from "../core/functions";
import { argumentOf } from "../core/introspection";
import { childOf, namePrefix } from "../core/names";
import { deferred, isKnown } from "../core/text";
import { NodeGroupSpec } from "./spec";

/** A node group's name has at most 63 characters, and the AWS provider appends 26 to the prefix. */
const PREFIX_LIMIT = 37;

/** Matches the separator and the generated suffix at the end of a managed node group's name. */
export const GENERATED_SUFFIX = "[-_][0-9a-f]{26}$";

/** The name of a managed node group without its separator and generated suffix. */
export function stemOf({ name }: NodeGroupSpec): string {
  return namePrefix([name], PREFIX_LIMIT).slice(0, -1);
}

/**
 * The managed node groups that have this name in AWS at plan time: the node group itself, or the one that it replaces.
 */
export function liveGroups(group: Construct, spec: NodeGroupSpec): Expr<EksNodeGroup[]> {
  // Matching the whole suffix keeps "apps" apart from "apps-gpu".
  const pattern = `^${stemOf(spec)}${GENERATED_SUFFIX}`;
  const all = LiveCluster.of(group, spec.props.cluster).nodeGroups;
  return all.where((live) => tf.matches(pattern, live.get("node_group_name")));
}

/** Whether the user has set `node_group_name` on the resource, as when importing a node group. Call it at synth. */
export function hasOwnName(group: Construct): boolean {
  const resource = group.node.tryFindChild("Resource");
  return TerraformResource.isTerraformResource(resource) && argumentOf(resource, "node_group_name") !== undefined;
}

/** Whether the plan would create the managed node group, or create it again for another IAM role. */
export function isNewGroup(group: Construct, spec: NodeGroupSpec): Expr<boolean> {
  const { friendlyUniqueId } = childOf(group, "is-new", (id) => {
    const [live, { roleArn, cluster }] = [liveGroups(group, spec), spec.props];
    const isNew = isKnown(roleArn) ? live.pluck("node_role_arn").contains(roleArn).not() : live.isEmpty();
    const isClusterNew = LiveCluster.of(group, cluster).isNew;
    return new TerraformLocal(
      group,
      id,
      deferred(() => (hasOwnName(group) ? isClusterNew : isNew)),
    );
  });
  return Expr.reference(`local.${friendlyUniqueId}`);
}
