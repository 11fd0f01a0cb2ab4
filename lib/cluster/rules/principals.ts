import { Construct } from "constructs";
import { withoutPath } from "../../access/aws-auth-data";
import { isKnown } from "../../core/text";
import { isServiceLinkedRole } from "../../facts/access";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

/** Everyone who gets an access entry from the library, apart from nodes. */
function entries({
  cluster,
  settings,
  inventory,
}: ClusterSubject): { owner: Construct; principal: string; option: string }[] {
  const admins = settings.authenticationMode === "CONFIG_MAP" ? [] : [...new Set(settings.made?.admins)];
  const declared = inventory.principals.filter(({ via }) => via === "access-entry");
  return [
    ...admins.map((principal) => ({ owner: cluster, principal, option: "admins" })),
    ...declared.map((entry) => ({ ...entry, option: "principalArn" })),
  ];
}

export const PRINCIPAL_RULES = defineRules<ClusterSubject>([
  {
    id: "duplicate-principal",
    severity: "error",
    summary: "Two access entries for one principal, among the entries, the admins and the node roles.",
    awsError: "The specified access entry resource is already in use on this cluster",
    *check(subject) {
      const nodes = new Map(
        subject.inventory.nodeRoles.map(({ arn, owner }) => [arn, { owner, principal: arn, option: "roleArn" }]),
      );
      const autoRole = subject.settings.made?.autoMode?.nodeRoleArn;
      const all = [
        ...(autoRole ? [{ owner: subject.cluster, principal: autoRole, option: "autoMode.nodeRoleArn" }] : []),
        ...(subject.settings.authenticationMode === "CONFIG_MAP" ? [] : nodes.values()),
        ...entries(subject),
      ];
      for (const [{ owner, principal, option }, first] of repeats(all, (entry) => entry.principal)) {
        const fix =
          option === "roleArn"
            ? "Give these nodes a role of their own: Auto Mode's entry is of another type."
            : /roleArn$/i.test(first.option)
              ? "Remove this: a node role gets its entry from EKS or the library."
              : "Keep one, with all the policies and groups.";
        yield {
          at: owner,
          option,
          message: `${option} has ${show(principal)}, as has ${first.option} of ${first.owner.node.path}; EKS allows a principal one entry.`,
          fix,
        };
      }
    },
  },
  {
    id: "unusable-principal",
    severity: "error",
    summary: "An Identity Center role without its path, or a service-linked role, in an access entry.",
    awsError: "The specified principalArn is invalid",
    *check(subject) {
      for (const { owner: at, principal, option } of entries(subject)) {
        const set = /:role\/AWSReservedSSO_(.+)_[0-9a-f]+$/.exec(principal)?.[1];
        const message = (why: string): string => `${option} has ${show(principal)}, ${why}; EKS would refuse it.`;
        if (set)
          yield {
            at,
            option,
            message: message("an Identity Center role without its path"),
            fix: option === "admins" ? `Use "sso:${set}".` : `Use ssoPermissionSet: "${set}".`,
          };
        else if (isServiceLinkedRole(principal))
          yield { at, option, message: message("a service-linked role"), fix: "Map it in awsAuth instead." };
      }
    },
  },
  {
    id: "entry-overrides-row",
    severity: "warning",
    summary: "A principal in both an access entry and aws-auth, where only the entry counts.",
    *check(subject) {
      const withEntry = new Set(
        entries(subject).map(({ principal }) => (isKnown(principal) ? withoutPath(principal) : principal)),
      );
      for (const { owner, principal } of subject.inventory.principals.filter(({ via }) => via === "aws-auth")) {
        if (!withEntry.has(isKnown(principal) ? withoutPath(principal) : principal)) continue;
        yield {
          at: owner,
          option: "roles",
          message: `${show(principal)} has an access entry too, so EKS ignores its row and the groups in it.`,
          fix: "Give the entry all that the row grants, then remove the row.",
        };
      }
    },
  },
  {
    id: "cluster-role-on-nodes",
    severity: "warning",
    summary: "The cluster's own role used as a node role.",
    awsError: "Following required service principals [ec2.amazonaws.com] were not found in the trust relationships",
    *check({ settings, inventory }) {
      for (const { owner, arn } of inventory.nodeRoles.filter((role) => role.arn === settings.made?.roleArn)) {
        yield {
          at: owner,
          option: "roleArn",
          message: `roleArn is ${show(arn)}, the cluster's own role. EKS refuses it unless it trusts the nodes too, and then each node has the control plane's rights.`,
          fix: "Give the nodes a role of their own, or leave roleArn out.",
        };
      }
    },
  },
  {
    id: "shared-node-role",
    severity: "warning",
    summary: "One role for Linux and Windows nodes, or for managed and self-managed ones.",
    *check({ inventory }) {
      for (const [role, first] of repeats(inventory.nodeRoles, ({ arn }) => arn)) {
        const risk =
          role.type !== first.type
            ? "A role is mapped for one kind of node, so one of them may lack rights: Windows pods then resolve no names."
            : role.mappedByEks !== first.mappedByEks &&
              "EKS removes the role's access with its last managed group, which cuts the other nodes off.";
        if (risk)
          yield {
            at: role.owner,
            option: "roleArn",
            message: `roleArn ${show(role.arn)} is also that of ${first.owner.node.path}. ${risk}`,
            fix: "Give each its own role.",
          };
      }
    },
  },
]);
