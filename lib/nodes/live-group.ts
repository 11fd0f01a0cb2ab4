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

/** EKS allows 63 characters, and the provider adds 26. */
const PREFIX_LIMIT = 37;

/** A pattern for what follows the stem in a managed group's name. */
export const GENERATED_SUFFIX = "[-_][0-9a-f]{26}$";

/** How the name of a managed group starts. */
export function stemOf({ name }: NodeGroupSpec): string {
  return namePrefix([name], PREFIX_LIMIT).slice(0, -1);
}

/** What AWS has under this name at plan: the managed node group, or the one that it replaces. */
export function liveGroups(group: Construct, spec: NodeGroupSpec): Expr<EksNodeGroup[]> {
  // Matching the whole suffix keeps "apps" apart from "apps-gpu".
  const pattern = `^${stemOf(spec)}${GENERATED_SUFFIX}`;
  const all = LiveCluster.of(group, spec.props.cluster).nodeGroups;
  return all.where((live) => tf.matches(pattern, live.get("node_group_name")));
}

/** Whether the user has given the node group's resource a name, as when importing one. Ask at synth. */
export function hasOwnName(group: Construct): boolean {
  const resource = group.node.tryFindChild("Resource");
  return TerraformResource.isTerraformResource(resource) && argumentOf(resource, "node_group_name") !== undefined;
}

/** Whether the plan would create the managed node group, or create it again for another IAM role. */
export function isNewGroup(group: Construct, spec: NodeGroupSpec): Expr<boolean> {
  const { fqn } = childOf(group, "is-new", (id) => {
    const [live, { roleArn, cluster }] = [liveGroups(group, spec), spec.props];
    const isNew = isKnown(roleArn) ? live.pluck("node_role_arn").contains(roleArn).not() : live.isEmpty();
    const isClusterNew = LiveCluster.of(group, cluster).isNew;
    return new TerraformLocal(
      group,
      id,
      deferred(() => (hasOwnName(group) ? isClusterNew : isNew)),
    );
  });
  return Expr.token(fqn);
}
