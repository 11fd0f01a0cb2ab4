import { defineRules } from "../../preflight/catalog";
import { ClusterSubject } from "./subject";

export const ADMINISTRATOR_RULES = defineRules<ClusterSubject>([
  {
    id: "no-admin",
    severity: "error",
    summary: "No IAM principal has administrator access to the cluster.",
    awsError: "You must be logged in to the server (Unauthorized)",
    *check({ settings: { created, authenticationMode }, inventory }) {
      // In CONFIG_MAP mode the cluster creator is an administrator. An aws-auth mapping does not count in the other
      // modes, because it takes an administrator to write the ConfigMap.
      if (!created || created.admins?.length || authenticationMode === "CONFIG_MAP") return;
      if (inventory.principals.some(({ via, isAdmin }) => via === "access-entry" && isAdmin)) return;
      yield {
        option: "admins",
        message:
          "admins is empty and no access entry grants cluster-wide administrator access, so nobody could administer the cluster or write the aws-auth ConfigMap. The cluster creator gets no access automatically.",
        fix: 'Add "deployer", "sso:<permission set>" or the ARN of an IAM role to admins.',
      };
    },
  },
  {
    id: "aws-auth-missing",
    severity: "error",
    summary: "A cluster in `CONFIG_MAP` mode has no `AwsAuth`, although its admins or nodes need aws-auth mappings.",
    awsError: "You must be logged in to the server (Unauthorized)",
    *check({ settings: { created, authenticationMode }, inventory }) {
      if (
        !created ||
        authenticationMode !== "CONFIG_MAP" ||
        inventory.singletons.some(({ kind }) => kind === "AwsAuth")
      )
        return;
      const admins = (created.admins ?? []).filter((admin) => admin !== "deployer");
      const nodes = inventory.nodeRoles.filter(({ mappedByEks }) => !mappedByEks).map(({ owner }) => owner.node.path);
      if (admins.length + nodes.length === 0) return;
      yield {
        option: "authenticationMode",
        message: `authenticationMode is "CONFIG_MAP", but no AwsAuth construct writes the aws-auth ConfigMap, so ${[...admins, ...nodes].join(", ")} would have no access to the cluster.`,
        fix: 'Declare an AwsAuth, or set authenticationMode to "API_AND_CONFIG_MAP".',
      };
    },
  },
]);
