import { TerraformStack } from "cdktf";
import { mayBeChangedBy } from "../../aws/stack-contents";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { startsLinuxNodes } from "../../cluster-base/scheduling";
import { resourcesOf } from "../../core/introspection";
import { defineCreateRules } from "../../preflight/create-rule";
import { show } from "../../preflight/rule";

const NO_PROVIDER = "No OpenIDConnect provider found in your account";

export const OIDC_PROVIDER_RULES = defineCreateRules<ClusterBase>([
  {
    id: "irsa-provider-missing",
    summary:
      "A new cluster with `oidcProvider: false` whose vpc-cni or EBS CSI driver uses IRSA, in a stack that creates no IAM OIDC provider.",
    awsError: NO_PROVIDER,
    warning: {
      id: "irsa-without-provider",
      summary: "A service account that uses IRSA on a cluster with `oidcProvider: false`.",
      awsError: NO_PROVIDER,
    },
    concerns: (cluster) => cluster._settings.created?.oidcProvider === false,
    skip(cluster) {
      // The provider that the library creates for another cluster has that cluster's issuer.
      const providers = resourcesOf(cluster, /^aws_iam_openid_connect_provider$/);
      return mayBeChangedBy(
        cluster,
        providers.find(({ node }) => node.scope === cluster || !(node.scope instanceof ClusterBase)),
      );
    },
    *check(cluster) {
      const inventory = cluster._inventory;
      for (const { owner, name, blocksApply } of inventory.serviceAccounts.filter(({ via }) => via() === "irsa")) {
        const isCreatedAlong = TerraformStack.of(owner) === TerraformStack.of(cluster);
        yield {
          at: owner,
          only: blocksApply && isCreatedAlong && startsLinuxNodes(inventory, cluster) ? undefined : "warning",
          option: "via",
          message: `The service account ${show(name)} uses IRSA, but the cluster's oidcProvider is false, so its pods get no AWS credentials until an IAM OIDC provider exists.`,
          fix: "Remove oidcProvider, or declare the IAM OIDC provider in the cluster's stack yourself.",
        };
      }
    },
  },
]);
