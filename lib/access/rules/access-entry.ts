import { isKnown, knownItems } from "../../core/text";
import { RESERVED_PREFIXES } from "../../facts/access";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { AccessEntryProps } from "../options";
import { CLUSTER_ADMIN_POLICY } from "../principals";
import { ACCESS_POLICY_RULES } from "./access-policies";

export const ACCESS_ENTRY_RULES = defineRules<AccessEntryProps>([
  {
    id: "entry-principal",
    severity: "error",
    summary: "An access entry has both `principalArn` and `ssoPermissionSet`, or neither.",
    *check({ principalArn, ssoPermissionSet }) {
      if ((principalArn === undefined) !== (ssoPermissionSet === undefined)) return;
      const given =
        principalArn === undefined
          ? "neither principalArn nor ssoPermissionSet"
          : "both principalArn and ssoPermissionSet";
      yield {
        option: "principalArn",
        message: `The access entry has ${given}, but it must be for exactly one IAM principal.`,
        fix: "Set exactly one of the two options.",
      };
    },
  },
  {
    id: "entry-under-config-map",
    severity: "error",
    summary: "An access entry is declared for a cluster in `CONFIG_MAP` mode, which does not support access entries.",
    awsError: "authentication mode must be set to one of [API, API_AND_CONFIG_MAP]",
    *check({ cluster }) {
      if (cluster._settings.authenticationMode !== "CONFIG_MAP") return;
      yield {
        option: "authenticationMode",
        message: 'The cluster\'s authenticationMode is "CONFIG_MAP", so EKS would refuse the access entry.',
        fix: 'Set authenticationMode to "API_AND_CONFIG_MAP", or map the IAM principal in awsAuth.',
      };
    },
  },
  {
    id: "entry-reserved-name",
    severity: "error",
    summary:
      "An access entry has a group or username that EKS reserves, such as `system:masters`, or has `{{SessionName}}` with no colon before it.",
    awsError: "it cannot start with system:",
    *check({ groups, username }) {
      const names = [
        ...knownItems(groups).map((name) => ["groups", name] as const),
        ...(isKnown(username) ? [["username", username] as const] : []),
      ];
      for (const [option, name] of names) {
        const prefix = RESERVED_PREFIXES.find((reserved) => name.startsWith(reserved));
        if (prefix)
          yield {
            option,
            message: `${option} has ${show(name)}, but EKS refuses an access entry with a name that starts with "${prefix}".`,
            fix:
              name === "system:masters"
                ? `Add the IAM principal to the cluster's admins, or use the access policy ${CLUSTER_ADMIN_POLICY}.`
                : "Use a name without that prefix. The library creates the access entries of node IAM roles.",
          };
        else if (name === "")
          yield {
            option,
            message: `${option} has an empty name, so EKS would refuse the access entry.`,
            fix: "Remove the empty name.",
          };
        else if (option === "username" && /^[^:]*\{\{SessionName/.test(name))
          yield {
            option,
            message: `username is ${show(name)}, but EKS requires a colon somewhere before the session name placeholder.`,
            fix: 'Use a form such as "dev:{{SessionName}}".',
          };
      }
    },
  },
  ...ACCESS_POLICY_RULES,
  {
    id: "entry-grants-nothing",
    severity: "warning",
    summary: "An access entry has no access policy, Kubernetes group or username, so it grants no permissions.",
    awsError: "is forbidden: User",
    *check({ policies = [], groups = [], username }) {
      if (policies.length + groups.length > 0 || username !== undefined) return;
      yield {
        option: "policies",
        message:
          "policies and groups are both empty, so the IAM principal could authenticate but would have no Kubernetes permissions.",
        fix: "Add an access policy such as AmazonEKSViewPolicy, or a group that one of your RBAC role bindings names.",
      };
    },
  },
]);
