import { Lazy } from "cdktf";
import { Construct } from "constructs";
import { LiveCluster } from "../cluster-base/live-cluster";
import { namePrefix } from "../core/names";
import { expr, isKnown } from "../core/text";
import { NodeGroupSpec } from "./spec";

/** EKS allows 63 characters, and the provider adds 26. */
const PREFIX_LIMIT = 37;

/** A pattern for what follows the stem in a managed group's name. */
export const GENERATED_SUFFIX = "[-_][0-9a-f]{26}$";

/** How the name of a managed group starts. */
export function stemOf({ name }: NodeGroupSpec): string {
  return namePrefix([name], PREFIX_LIMIT).slice(0, -1);
}

/** A token for the list of what AWS has under this name at plan: the managed group, or the one that it replaces. */
export function liveGroups(group: Construct, spec: NodeGroupSpec): string {
  const all = LiveCluster.of(group, spec.props.cluster).nodeGroups;
  // Matching the whole suffix keeps "apps" apart from "apps-gpu".
  return expr`[for name, group in ${all} : group if can(regex(${`^${stemOf(spec)}${GENERATED_SUFFIX}`}, name))]`;
}

/** Whether the user has given the group's resource a name, as when importing one. Ask at synth. */
export function hasOwnName(group: Construct): boolean {
  const resource = Object(group.node.tryFindChild("Resource"));
  return (resource.nodeGroupNameInput ?? resource.rawOverrides?.node_group_name) !== undefined;
}

/** A token for whether the managed group is about to be made, or made again for another role. */
export function isNewGroup(group: Construct, spec: NodeGroupSpec): string {
  const [live, { roleArn, cluster }] = [liveGroups(group, spec), spec.props];
  const isNew = isKnown(roleArn) ? expr`!contains(${live}[*].node_role_arn, ${roleArn})` : expr`length(${live}) == 0`;
  const isClusterNew = LiveCluster.of(group, cluster).isAbsent;
  return Lazy.stringValue({ produce: () => (hasOwnName(group) ? isClusterNew : isNew) });
}
