import { TerraformStack } from "cdktf";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { defineRules } from "../../preflight/catalog";
import { ClusterSubject } from "./subject";

export const ACCESS_RULES = defineRules<ClusterSubject>([
  {
    id: "no-admin",
    severity: "error",
    summary: "A cluster that nobody can administer.",
    awsError: "You must be logged in to the server (Unauthorized)",
    *check({ settings: { made, authenticationMode }, inventory }) {
      // Under CONFIG_MAP the creator is an admin. A row of aws-auth is none: it takes an admin to write it.
      if (!made || made.admins?.length || authenticationMode === "CONFIG_MAP") return;
      if (inventory.principals.some(({ via, isAdmin }) => via === "access-entry" && isAdmin)) return;
      yield {
        option: "admins",
        message:
          "admins is empty, and no access entry makes an admin; nobody could use the cluster, or write aws-auth. Its creator gets no access unasked.",
        fix: 'Add "deployer", "sso:<permission set>" or the ARN of a role to admins.',
      };
    },
  },
  {
    id: "aws-auth-missing",
    severity: "error",
    summary: "`CONFIG_MAP` with admins or nodes that only aws-auth can let in, and no `AwsAuth`.",
    awsError: "You must be logged in to the server (Unauthorized)",
    *check({ settings: { made, authenticationMode }, inventory }) {
      if (!made || authenticationMode !== "CONFIG_MAP" || inventory.singletons.some(({ kind }) => kind === "AwsAuth"))
        return;
      const admins = (made.admins ?? []).filter((admin) => admin !== "deployer");
      const nodes = inventory.nodeRoles.filter(({ mappedByEks }) => !mappedByEks).map(({ owner }) => owner.node.path);
      if (admins.length + nodes.length === 0) return;
      yield {
        option: "authenticationMode",
        message: `authenticationMode is "CONFIG_MAP" and there is no AwsAuth, so ${[...admins, ...nodes].join(", ")} would have no access.`,
        fix: 'Declare an AwsAuth, or use "API_AND_CONFIG_MAP".',
      };
    },
  },
  {
    id: "no-kubernetes-provider",
    severity: "error",
    summary: 'Kubernetes resources with `kubernetesAuth: "none"`.',
    *check({ settings, inventory }) {
      if (settings.kubernetesAuth !== "none" || !inventory.has("kubernetes")) return;
      yield {
        option: "kubernetesAuth",
        message:
          'kubernetesAuth is "none", but aws-auth, the autoscaler or a service account needs the Kubernetes provider.',
        fix: 'Use "token" or "exec".',
      };
    },
  },
  {
    id: "private-api-unreachable",
    severity: "warning",
    summary: "Kubernetes resources on a private-only endpoint that admits nothing but the nodes.",
    awsError: "i/o timeout",
    *check({ settings: { made }, inventory }) {
      const sources = [
        made?.endpoint?.privateCidrs,
        made?.endpoint?.privateSecurityGroupIds,
        made?.ingress,
        made?.securityGroupIds,
      ];
      if (
        made?.endpoint?.publicAccess !== false ||
        !inventory.has("kubernetes") ||
        sources.some((list) => list?.length)
      )
        return;
      yield {
        option: "endpoint.publicAccess",
        message:
          "endpoint.publicAccess is false and only the nodes may connect, so Terraform could not write the Kubernetes resources.",
        fix: "Put the network that Terraform runs in into endpoint.privateCidrs.",
      };
    },
  },
  {
    id: "duplicate-cluster",
    severity: "error",
    summary: "Two clusters with one name on the same provider of a stack.",
    awsError: "Cluster already exists with name",
    *check({ cluster, settings: { made, env, name } }) {
      const namesakes = TerraformStack.of(cluster)
        .node.findAll()
        .filter(
          (other) => other instanceof ClusterBase && other._settings.made?.name === name && other._settings.env === env,
        );
      if (!made || namesakes[0] === cluster) return;
      yield {
        option: "name",
        message: `name is "${name}", as is that of ${namesakes[0]?.node.path}; EKS would refuse the second.`,
        fix: "Give each its own name.",
      };
    },
  },
]);
