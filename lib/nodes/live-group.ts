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
  return all.where((live) => {
    const name = live.get("node_group_name");
    const [isGenerated, isOwn] = [tf.matches(pattern, name), name.is(Expr.atSynth(() => ownNameOf(group) ?? ""))];
    return Expr.atSynth<boolean>(() => (hasOwnName(group) ? isOwn : isGenerated));
  });
}

/** The `node_group_name` that the user has set on the resource, as when importing a node group. Call it at synth. */
function ownNameOf(group: Construct): string | undefined {
  const resource = group.node.tryFindChild("Resource");
  if (!TerraformResource.isTerraformResource(resource)) return undefined;
  return argumentOf(resource, "node_group_name") as string | undefined;
}

export function hasOwnName(group: Construct): boolean {
  return ownNameOf(group) !== undefined;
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
