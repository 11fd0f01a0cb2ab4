import { TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { NodeRoleRecord } from "../../cluster-base/inventory";
import { holds, isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { FORMATS } from "../../preflight/formats";
import { repeats, show } from "../../preflight/rule";
import { nodeRows, withoutPath } from "../aws-auth-data";
import { AwsAuthMapping, AwsAuthProps } from "../options";

/** Whether the ConfigMap can name the role. One that a later stack makes does not exist yet. */
export function canMap(awsAuth: Construct, role: NodeRoleRecord): boolean {
  const [here, there] = [TerraformStack.of(awsAuth), TerraformStack.of(role.owner)];
  return here === there || isKnown(role.arn) || here.dependsOn(there);
}

const keyOf = (arn: string): string => (isKnown(arn) ? withoutPath(arn) : arn);

export const AWS_AUTH_RULES = defineRules<AwsAuthProps & { readonly owner: Construct }>([
  {
    id: "aws-auth-misses-role",
    severity: "error",
    summary: "A node role that another stack makes, which aws-auth cannot hold.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check({ cluster, owner }) {
      for (const role of cluster._inventory.nodeRoles.filter((one) => !canMap(owner, one))) {
        yield {
          option: "roles",
          message: `The role of ${role.owner.node.path} is made in another stack, so each apply of this one would drop its row.`,
          fix: "Declare that compute in this stack, or give it a roleArn that is written out.",
        };
      }
    },
  },
  {
    id: "aws-auth-under-api",
    severity: "error",
    summary: "aws-auth on a cluster in `API` mode, which ignores it.",
    *check({ cluster }) {
      if (cluster._settings.authenticationMode !== "API") return;
      yield {
        option: "authenticationMode",
        message: 'The cluster\'s authenticationMode is "API", under which aws-auth grants nothing.',
        fix: 'Use accessEntries, or "API_AND_CONFIG_MAP" on a new cluster.',
      };
    },
  },
  {
    id: "aws-auth-on-existing",
    severity: "error",
    summary: "aws-auth on an `ExistingCluster`, where it drops every row that the library does not know.",
    awsError: 'configmaps "aws-auth" already exists',
    *check({ cluster }) {
      if (cluster._settings.made) return;
      yield {
        option: "roles",
        message:
          "This writes all of an existing cluster's aws-auth, and empties it on destroy; nodes whose roles are not in roles would lose their access.",
        fix: "List every row, set adopt, and acknowledge this rule. Or use access entries.",
      };
    },
  },
  {
    id: "aws-auth-row",
    severity: "error",
    summary:
      "A row whose ARN is not of its list's kind, or with no user name. aws-auth takes such a row, and never matches it.",
    awsError: "You must be logged in to the server (Unauthorized)",
    *check({ roles = [], users = [] }) {
      for (const [option, rows, format] of [
        ["roles", roles, FORMATS["role-arn"]],
        ["users", users, FORMATS["user-arn"]],
      ] as const) {
        for (const { arn, username } of rows) {
          if (isKnown(arn) && !format?.test(arn))
            yield {
              option,
              message: `${option} has ${show(arn)}, which would match nobody.`,
              fix: `It must be ${format?.expected}, not of a session or a group.`,
            };
          else if (username === "")
            yield {
              option,
              message: `${option} has ${show(arn)} with an empty username, which cannot sign in.`,
              fix: "Give it a name.",
            };
        }
      }
    },
  },
  {
    id: "aws-auth-node-row",
    severity: "error",
    summary:
      "A row with a node's user name and without the group `system:nodes`, which Kubernetes does not take for a node.",
    awsError: 'cannot create resource "nodes" in API group',
    *check({ roles = [] }) {
      for (const { arn, username, groups } of roles) {
        if (
          !username.startsWith("system:node:") ||
          holds(groups, Token.isUnresolved) ||
          groups.includes("system:nodes")
        )
          continue;
        yield {
          option: "roles",
          message: `roles maps ${show(arn)} to a node, but its groups are ${show(groups)}; such nodes would never join.`,
          fix: 'Add "system:bootstrappers" and "system:nodes" to its groups.',
        };
      }
    },
  },
  {
    id: "aws-auth-hides-node-row",
    severity: "error",
    summary: "Under `CONFIG_MAP`, a row that maps a node role to anything but a node.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check({ roles = [], cluster }) {
      if (cluster._settings.authenticationMode !== "CONFIG_MAP") return;
      const nodeRoles = cluster._inventory.nodeRoles.map(({ arn }) => keyOf(arn));
      for (const { arn, username } of roles) {
        if (!nodeRoles.includes(keyOf(arn)) || !isKnown(username) || username.startsWith("system:node:")) continue;
        yield {
          option: "roles",
          message: `roles maps the node role ${show(arn)} to ${show(username)}, which hides its row as a node; its nodes would drop out.`,
          fix: "Remove the row. Give pods their own roles, in workloadRoles.",
        };
      }
    },
  },
  {
    id: "aws-auth-duplicate",
    severity: "warning",
    summary: "Two different rows for one principal, of which only one counts.",
    *check({ roles = [], users = [], cluster }) {
      const rows = [...nodeRows(cluster._inventory.nodeRoles), ...roles, ...users];
      const content = ({ username, groups }: AwsAuthMapping): string => JSON.stringify([username, groups]);
      for (const [row, first] of repeats(rows, ({ arn }) => keyOf(arn))) {
        if (content(row) === content(first) || !(roles.includes(row) || users.includes(row))) continue;
        yield {
          option: "roles",
          message: `${show(row.arn)} has two rows, and the later hides the earlier.`,
          fix: "Keep one, with all its groups. The library writes the rows of node roles.",
        };
      }
    },
  },
]);
