import { TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { NodeRoleRecord } from "../../cluster-base/inventory";
import { holds, isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { FORMATS } from "../../preflight/formats";
import { repeats, show } from "../../preflight/rule";
import { nodeMappings, withoutPath } from "../aws-auth-data";
import { AwsAuthMapping, AwsAuthProps } from "../options";

const NODE_USERNAME_PREFIX = "system:node:";

/** Whether the aws-auth ConfigMap can refer to the role. A role that a later stack creates does not exist yet. */
export function canMap(awsAuth: Construct, role: NodeRoleRecord): boolean {
  const [awsAuthStack, roleStack] = [TerraformStack.of(awsAuth), TerraformStack.of(role.owner)];
  return awsAuthStack === roleStack || isKnown(role.arn) || awsAuthStack.dependsOn(roleStack);
}

/** Equal for two ARNs that aws-auth treats as one IAM principal. A token equals only itself. */
export function matchKeyOf(arn: string): string {
  return isKnown(arn) ? withoutPath(arn) : arn;
}

export const AWS_AUTH_RULES = defineRules<AwsAuthProps & { readonly owner: Construct }>([
  {
    id: "aws-auth-misses-role",
    severity: "error",
    summary: "A node IAM role is created in a later stack, so the aws-auth ConfigMap cannot have a mapping for it.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check({ cluster, owner }) {
      for (const role of cluster._inventory.nodeRoles.filter((one) => !canMap(owner, one))) {
        yield {
          option: "roles",
          message: `The node IAM role of ${role.owner.node.path} is created in another stack, so each apply of this stack would remove its aws-auth mapping and disconnect its nodes.`,
          fix: "Declare that node group or Fargate profile in this stack, or set its roleArn to a literal ARN.",
        };
      }
    },
  },
  {
    id: "aws-auth-under-api",
    severity: "error",
    summary: "An `AwsAuth` is declared for a cluster in `API` mode, which ignores the aws-auth ConfigMap.",
    *check({ cluster }) {
      if (cluster._settings.authenticationMode !== "API") return;
      yield {
        option: "authenticationMode",
        message: 'The cluster\'s authenticationMode is "API", so EKS would ignore the aws-auth ConfigMap.',
        fix: 'Use accessEntries instead. For a new cluster, you can also set authenticationMode to "API_AND_CONFIG_MAP".',
      };
    },
  },
  {
    id: "aws-auth-on-existing",
    severity: "error",
    summary:
      "An `AwsAuth` is declared for an `ExistingCluster`, where it would remove every mapping that it does not list.",
    awsError: 'configmaps "aws-auth" already exists',
    *check({ cluster }) {
      if (cluster._settings.created) return;
      yield {
        option: "roles",
        message:
          "AwsAuth overwrites the whole aws-auth ConfigMap of the existing cluster, and empties it on destroy. Nodes whose IAM roles are not in roles would lose their access.",
        fix: "List every current mapping, set adopt to true, and acknowledge this rule. Or use access entries instead.",
      };
    },
  },
  {
    id: "aws-auth-row",
    severity: "error",
    summary:
      "An aws-auth mapping has an empty username, or an ARN that is not of an IAM role (in `roles`) or an IAM user (in `users`).",
    awsError: "You must be logged in to the server (Unauthorized)",
    *check({ roles = [], users = [] }) {
      for (const [option, mappings, format] of [
        ["roles", roles, FORMATS["role-arn"]],
        ["users", users, FORMATS["user-arn"]],
      ] as const) {
        for (const { arn, username } of mappings) {
          if (isKnown(arn) && !format?.test(arn))
            yield {
              option,
              message: `${option} has a mapping for ${show(arn)}, which would never match an IAM principal.`,
              fix: `Use ${format?.expected}, not that of an STS session or an IAM group.`,
            };
          else if (username === "")
            yield {
              option,
              message: `${option} maps ${show(arn)} to an empty username, so that IAM principal could not authenticate.`,
              fix: "Set a username in the mapping.",
            };
        }
      }
    },
  },
  {
    id: "aws-auth-node-row",
    severity: "error",
    summary: "An aws-auth mapping has the username of a node, but lacks the group `system:nodes`.",
    awsError: 'cannot create resource "nodes" in API group',
    *check({ roles = [] }) {
      for (const { arn, username, groups } of roles) {
        if (!username.startsWith(NODE_USERNAME_PREFIX)) continue;
        if (holds(groups, Token.isUnresolved) || groups.includes("system:nodes")) continue;
        yield {
          option: "roles",
          message: `roles maps ${show(arn)} to a node's username, but its groups ${show(groups)} lack "system:nodes", so nodes with that IAM role could not join the cluster.`,
          fix: 'Add "system:bootstrappers" and "system:nodes" to the groups of the mapping.',
        };
      }
    },
  },
  {
    id: "aws-auth-hides-node-row",
    severity: "error",
    summary: "In `CONFIG_MAP` mode, an aws-auth mapping gives a node IAM role a username that is not a node's.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check({ roles = [], cluster }) {
      if (cluster._settings.authenticationMode !== "CONFIG_MAP") return;
      const nodeRoles = new Set(cluster._inventory.nodeRoles.map(({ arn }) => matchKeyOf(arn)));
      for (const { arn, username } of roles) {
        if (!nodeRoles.has(matchKeyOf(arn)) || !isKnown(username) || username.startsWith(NODE_USERNAME_PREFIX))
          continue;
        yield {
          option: "roles",
          message: `roles maps the node IAM role ${show(arn)} to the username ${show(username)}. That overrides the role's node mapping, so its nodes would lose access to the cluster.`,
          fix: "Remove the mapping. To give pods IAM permissions, use workloadRoles.",
        };
      }
    },
  },
  {
    id: "aws-auth-duplicate",
    severity: "warning",
    summary: "An IAM principal has two different aws-auth mappings, of which only the last applies.",
    *check({ roles = [], users = [], cluster }) {
      const userSupplied = new Set([...roles, ...users]);
      const mappings = [...nodeMappings(cluster._inventory.nodeRoles), ...userSupplied];
      const identityOf = ({ username, groups }: AwsAuthMapping): string => JSON.stringify([username, groups]);
      for (const [mapping, first] of repeats(mappings, ({ arn }) => matchKeyOf(arn))) {
        if (identityOf(mapping) === identityOf(first) || !userSupplied.has(mapping)) continue;
        yield {
          option: "roles",
          message: `The IAM principal ${show(mapping.arn)} has two different aws-auth mappings, and the later one overrides the earlier.`,
          fix: "Keep one mapping, with all the groups. The library writes the mappings of node IAM roles itself.",
        };
      }
    },
  },
]);
