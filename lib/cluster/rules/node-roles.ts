import { NodeRoleRecord } from "../../cluster-base/inventory";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

function riskOfSharing(role: NodeRoleRecord, other: NodeRoleRecord): string | undefined {
  if (role.type !== other.type)
    return "A role is mapped for only one type of node (Linux, Windows or Fargate), so the other type may lack Kubernetes permissions. On Windows nodes, DNS resolution then fails.";
  if (role.mappedByEks !== other.mappedByEks)
    return "EKS removes the role's access to the cluster when its last managed node group is deleted, which would disconnect the other nodes.";
  return undefined;
}

export const NODE_ROLE_RULES = defineRules<ClusterSubject>([
  {
    id: "cluster-role-on-nodes",
    severity: "warning",
    summary: "The cluster IAM role is also used as a node IAM role.",
    awsError: "Following required service principals [ec2.amazonaws.com] were not found in the trust relationships",
    *check({ settings, inventory }) {
      for (const { owner, arn } of inventory.nodeRoles.filter((role) => role.arn === settings.created?.roleArn)) {
        yield {
          at: owner,
          option: "roleArn",
          message: `roleArn is ${show(arn)}, which is also the cluster IAM role. EKS refuses it unless its trust policy allows the nodes too, and then every node has the control plane's IAM permissions.`,
          fix: "Give the nodes a separate IAM role, or remove roleArn to have one created.",
        };
      }
    },
  },
  {
    id: "shared-node-role",
    severity: "warning",
    summary: "One IAM role is shared by Linux and Windows nodes, or by managed and self-managed node groups.",
    *check({ inventory }) {
      for (const [role, first] of repeats(inventory.nodeRoles, ({ arn }) => arn)) {
        const risk = riskOfSharing(role, first);
        if (!risk) continue;
        yield {
          at: role.owner,
          option: "roleArn",
          message: `roleArn is ${show(role.arn)}, which is also the IAM role of ${first.owner.node.path}. ${risk}`,
          fix: "Give each of the two a separate IAM role.",
        };
      }
    },
  },
]);
