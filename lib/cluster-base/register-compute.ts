import { dependable } from "cdktf";
import { Construct } from "constructs";
import { Milestone } from "../core/milestone";
import { readOptions } from "../preflight/props";
import { ComputeOptions } from "./compute-options";
import { Inventory } from "./inventory";

/** The resources for whose nodes EKS creates the access entry or the aws-auth mapping. */
const MANAGED_BY_EKS = "aws_eks_node_group";

interface Milestones {
  /** What must exist before a node starts. */
  readonly before: Milestone[];
  readonly after: Milestone;
}

/** Records compute that the user declares in the inventory, and gives it the same dependencies as a node group. */
export function registerCompute(
  scope: Construct,
  inventory: Inventory,
  given: ComputeOptions,
  milestones: Milestones,
): void {
  const options = readOptions(scope, "ComputeOptions", given);
  const { name, platform = "linux", labels, taints, nodeRoleArn, resources = [] } = options;
  const isManaged = resources.some(({ terraformResourceType }) => terraformResourceType === MANAGED_BY_EKS);
  if (nodeRoleArn !== undefined) {
    const type = platform === "windows" ? "EC2_WINDOWS" : "EC2_LINUX";
    inventory.nodeRoles.push({ owner: scope, arn: nodeRoleArn, type, mappedByEks: isManaged });
  }
  inventory.addCompute({
    owner: scope,
    name,
    platform,
    labels,
    taints,
    runsDaemonSets: true,
    usesCoreAddons: true,
    startsWithNodes: true,
    blocksApply: isManaged,
  });
  for (const resource of resources) {
    resource.dependsOn = [...(resource.dependsOn ?? []), ...milestones.before.map(dependable)];
    milestones.after.join(resource);
  }
}
