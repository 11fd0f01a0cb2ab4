import { Construct } from "constructs";
import { matchKeyOf } from "../../access/rules/aws-auth";
import { isServiceLinkedRole } from "../../facts/access";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

interface AccessEntryUse {
  readonly owner: Construct;
  readonly principal: string;
  readonly option: string;
}

/** The access entries that the library creates for admins and for `AccessEntry` constructs. */
function standardEntriesOf({ cluster, settings, inventory }: ClusterSubject): AccessEntryUse[] {
  const admins = settings.authenticationMode === "CONFIG_MAP" ? [] : [...new Set(settings.created?.admins)];
  const declared = inventory.principals.filter(({ via }) => via === "access-entry");
  return [
    ...admins.map((principal) => ({ owner: cluster, principal, option: "admins" })),
    ...declared.map((entry) => ({ ...entry, option: "principalArn" })),
  ];
}

/** The access entries of node IAM roles. Node groups that share a role share its entry. */
function nodeEntriesOf({ cluster, settings, inventory }: ClusterSubject): AccessEntryUse[] {
  const autoModeRole = settings.created?.autoMode?.nodeRoleArn;
  const roles = settings.authenticationMode === "CONFIG_MAP" ? [] : inventory.nodeRoles;
  return [
    ...(autoModeRole ? [{ owner: cluster, principal: autoModeRole, option: "autoMode.nodeRoleArn" }] : []),
    ...new Map(roles.map(({ arn, owner }) => [arn, { owner, principal: arn, option: "roleArn" }])).values(),
  ];
}

function fixForDuplicate(entry: AccessEntryUse, first: AccessEntryUse): string {
  if (entry.option === "roleArn")
    return "Give these nodes a separate IAM role, because Auto Mode nodes need an access entry of another type.";
  if (/roleArn$/i.test(first.option))
    return `Remove the principal from ${entry.option}. A node IAM role gets its access entry from EKS or from the library.`;
  return "Keep one access entry, and give it all the access policies and groups.";
}

export const PRINCIPAL_RULES = defineRules<ClusterSubject>([
  {
    id: "duplicate-principal",
    severity: "error",
    summary: "An IAM principal would get two access entries, counting those of `admins` and of node IAM roles.",
    awsError: "The specified access entry resource is already in use on this cluster",
    *check(subject) {
      const entries = [...nodeEntriesOf(subject), ...standardEntriesOf(subject)];
      for (const [entry, first] of repeats(entries, ({ principal }) => principal)) {
        yield {
          at: entry.owner,
          option: entry.option,
          message: `${entry.option} has ${show(entry.principal)}, which is also in ${first.option} of ${first.owner.node.path}, but EKS allows only one access entry for each IAM principal.`,
          fix: fixForDuplicate(entry, first),
        };
      }
    },
  },
  {
    id: "unusable-principal",
    severity: "error",
    summary:
      "An access entry is for a service-linked role, or for an IAM Identity Center role whose ARN lacks its path.",
    awsError: "The specified principalArn is invalid",
    *check(subject) {
      for (const { owner: at, principal, option } of standardEntriesOf(subject)) {
        const permissionSet = /:role\/AWSReservedSSO_(.+)_[0-9a-f]+$/.exec(principal)?.[1];
        const message = (what: string): string =>
          `${option} has ${show(principal)}, ${what}, so EKS would refuse the access entry.`;
        if (permissionSet)
          yield {
            at,
            option,
            message: message("the ARN of an IAM Identity Center role without its path"),
            fix:
              option === "admins"
                ? `Use "sso:${permissionSet}" instead.`
                : `Use ssoPermissionSet: "${permissionSet}" instead.`,
          };
        else if (isServiceLinkedRole(principal))
          yield { at, option, message: message("a service-linked role"), fix: "Map the role in awsAuth instead." };
      }
    },
  },
  {
    id: "entry-overrides-row",
    severity: "warning",
    summary: "An IAM principal has both an access entry and an aws-auth mapping, and EKS uses only the access entry.",
    *check(subject) {
      const withEntry = new Set(standardEntriesOf(subject).map(({ principal }) => matchKeyOf(principal)));
      for (const { owner, principal } of subject.inventory.principals.filter(({ via }) => via === "aws-auth")) {
        if (!withEntry.has(matchKeyOf(principal))) continue;
        yield {
          at: owner,
          option: "roles",
          message: `The IAM principal ${show(principal)} also has an access entry, so EKS ignores its aws-auth mapping and the groups in it.`,
          fix: "Give the access entry everything that the aws-auth mapping grants, then remove the mapping.",
        };
      }
    },
  },
]);
