import { isKnown, knownItems } from "../../core/text";
import { ACCESS_POLICIES, RESERVED_PREFIXES, SERVICE_ACCESS_POLICIES } from "../../facts/access";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";
import { AccessEntryProps } from "../options";
import { accessPolicyName, CLUSTER_ADMIN_POLICY } from "../principals";

/** IAM policies of AWS's with names that look like access policies. */
const IAM_POLICY = /^(arn:|(AmazonEKS(Cluster|Service|WorkerNode|_CNI_)Policy|AdministratorAccess|ReadOnlyAccess)$)/;

export const ACCESS_ENTRY_RULES = defineRules<AccessEntryProps>([
  {
    id: "entry-principal",
    severity: "error",
    summary: "An access entry with both `principalArn` and `ssoPermissionSet`, or with neither.",
    *check({ principalArn, ssoPermissionSet }) {
      if ((principalArn === undefined) !== (ssoPermissionSet === undefined)) return;
      const given =
        principalArn === undefined
          ? "neither principalArn nor ssoPermissionSet"
          : "both principalArn and ssoPermissionSet";
      yield {
        option: "principalArn",
        message: `The entry has ${given}, and it can only be for one principal.`,
        fix: "Give exactly one of them.",
      };
    },
  },
  {
    id: "entry-under-config-map",
    severity: "error",
    summary: "An access entry on a cluster in `CONFIG_MAP` mode.",
    awsError: "authentication mode must be set to one of [API, API_AND_CONFIG_MAP]",
    *check({ cluster }) {
      if (cluster._settings.authenticationMode !== "CONFIG_MAP") return;
      yield {
        option: "authenticationMode",
        message: 'The cluster\'s authenticationMode is "CONFIG_MAP", under which EKS refuses access entries.',
        fix: 'Use "API_AND_CONFIG_MAP", or map the principal in awsAuth.',
      };
    },
  },
  {
    id: "entry-reserved-name",
    severity: "error",
    summary:
      "A group or user name that EKS reserves, such as `system:masters`, or `{{SessionName}}` with no colon before it.",
    awsError: "it cannot start with system:",
    *check({ groups, username }) {
      const names = [
        ...knownItems(groups).map((name) => ["groups", name] as const),
        ...(isKnown(username) ? [["username", username] as const] : []),
      ];
      for (const [option, name] of names) {
        const prefix = RESERVED_PREFIXES.find((reserved) => name.startsWith(reserved));
        const fix =
          name === "system:masters"
            ? `Use admins, or the policy ${CLUSTER_ADMIN_POLICY}.`
            : "Use a name of your own. Node roles get their entries from the library.";
        if (prefix)
          yield {
            option,
            message: `${option} has ${show(name)}, and EKS refuses names that start with "${prefix}".`,
            fix,
          };
        else if (name === "")
          yield { option, message: `${option} has an empty name; EKS would refuse it.`, fix: "Remove it." };
        else if (option === "username" && /^[^:]*\{\{SessionName/.test(name)) {
          yield {
            option,
            message: `username is ${show(name)}, and EKS wants a colon before the session's name.`,
            fix: 'Use a form such as "dev:{{SessionName}}".',
          };
        }
      }
    },
  },
  {
    id: "not-an-access-policy",
    severity: "error",
    summary: "An IAM policy where an EKS access policy belongs.",
    awsError: "The policyArn parameter format is not valid",
    *check({ policies = [] }) {
      for (const { name } of policies.filter(
        (policy) => IAM_POLICY.test(accessPolicyName(policy.name)) || !/^\w+$/.test(accessPolicyName(policy.name)),
      )) {
        yield {
          option: "policies",
          message: `policies has ${show(name)}, which is not an EKS access policy.`,
          fix: `Use one such as ${ACCESS_POLICIES.slice(0, 5).join(", ")}.`,
        };
      }
    },
  },
  {
    id: "unknown-access-policy",
    severity: "warning",
    summary: "An access policy that the library does not know.",
    awsError: "The specified policyArn could not be found",
    *check({ policies = [] }) {
      for (const name of policies.map((policy) => accessPolicyName(policy.name))) {
        if ([...ACCESS_POLICIES, ...SERVICE_ACCESS_POLICIES].includes(name) || IAM_POLICY.test(name)) continue;
        const meant = nearest(name, ACCESS_POLICIES);
        yield {
          option: "policies",
          message: `policies has ${show(name)}, which the library does not know.`,
          fix: `${meant ? `Did you mean ${meant}? ` : ""}See: aws eks list-access-policies`,
        };
      }
    },
  },
  {
    id: "access-policy-scope",
    severity: "error",
    summary: "The same access policy twice in an entry, or with an empty or malformed list of namespaces.",
    *check({ policies = [] }) {
      for (const [{ name }] of repeats(policies, (policy) => accessPolicyName(policy.name))) {
        yield {
          option: "policies",
          message: `policies has ${show(name)} twice, and EKS keeps one scope for each policy.`,
          fix: "List it once, with all its namespaces.",
        };
      }
      for (const { name, namespaces } of policies) {
        if (
          namespaces?.length !== 0 &&
          knownItems(namespaces).every((namespace) => /^[a-z0-9*-]{1,63}$/.test(namespace))
        )
          continue;
        yield {
          option: "policies",
          message: `${name} has the namespaces ${show(namespaces)}, which match none.`,
          fix: "Name namespaces in lower case, or leave the list out for the whole cluster.",
        };
      }
    },
  },
  {
    id: "entry-grants-nothing",
    severity: "warning",
    summary: "An access entry with no policy, group or user name.",
    awsError: "is forbidden: User",
    *check({ policies = [], groups = [], username }) {
      if (policies.length + groups.length > 0 || username !== undefined) return;
      yield {
        option: "policies",
        message: "policies and groups are empty, so the principal could sign in and do nothing.",
        fix: "Add a policy such as AmazonEKSViewPolicy, or a group that your RBAC binds.",
      };
    },
  },
]);
