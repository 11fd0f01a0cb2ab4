// What an add-on waits for in Kubernetes. On a new cluster, only the stack itself could supply it in time.
import { TerraformStack, Token } from "cdktf";
import { mayBeChangedBy } from "../../aws/stack-contents";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { argumentOf, resourcesOf } from "../../core/introspection";
import { Settings, valueAt } from "../../core/merge";
import { holds } from "../../core/text";
import { TerraformData } from "../../core/terraform-data";
import { KNOWN_ADDONS } from "../../facts/addons";
import { defineCreateRules } from "../../preflight/create-rule";
import { show } from "../../preflight/rule";
import { AddonPlanSubject } from "../plan-subject";

const CUSTOM_NETWORKING = "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG";

/** Resources of other providers, and those of AWS that can run anything. */
const INSTALLERS =
  /^(?!aws_|tls_|terraform_data$)|^aws_(cloudformation_|lambda_|ssm_association|codebuild_|instance$|eks_capability)/;

export const PREREQUISITE_RULES = defineCreateRules<AddonPlanSubject>([
  {
    id: "addon-prerequisite-missing",
    summary: "A new cluster with an add-on that needs another one, in a stack that has no means to install it.",
    awsError: "K8sResourceNotFound: cert-manager is not installed on this cluster",
    warning: {
      id: "addon-prerequisite",
      summary: "An add-on without another one that it needs, such as adot without cert-manager.",
    },
    concerns: ({ name }) => KNOWN_ADDONS.get(name)?.after !== undefined,
    skip: stackMayInstall,
    *check({ name, cluster }) {
      for (const needed of KNOWN_ADDONS.get(name)?.after ?? []) {
        if (cluster._inventory.addons.some((addon) => addon.name === needed)) continue;
        yield {
          option: "name",
          message: `${name} fails to install without ${needed}, which is not among the cluster's add-ons.`,
          fix: `Add the add-on ${show(needed)}. If you install it some other way first, acknowledge this rule.`,
        };
      }
    },
  },
  {
    id: "eni-config-missing",
    summary: "A new cluster whose managed nodes need an ENIConfig, in a stack that has no means to create one.",
    awsError: "Unhealthy nodes in the kubernetes cluster",
    warning: {
      id: "cni-without-eni-config",
      summary: "Custom networking turned on in vpc-cni, with no pod subnets for it.",
      awsError: "Failed to attach any ENIs for custom networking",
    },
    concerns: ({ name, configuration }) => name === "vpc-cni" && lacksEniConfig(configuration()),
    skip: stackMayInstall,
    *check({ scope, cluster }) {
      const waitsForNodes = cluster._inventory.compute.some(
        ({ owner, blocksApply }) => blocksApply && TerraformStack.of(owner) === TerraformStack.of(scope),
      );
      yield {
        only: waitsForNodes ? undefined : "warning",
        option: `configuration.env.${CUSTOM_NETWORKING}`,
        message: `${CUSTOM_NETWORKING} is "true", but the add-on creates no ENIConfig, and no node becomes Ready until one exists.`,
        fix: "Remove that variable, and give the network a podCidr or podSubnetIds. Or pass your own ENIConfigs to cluster.readyForNodes.join, and acknowledge this rule.",
      };
    },
  },
]);

function lacksEniConfig(configuration: Settings): boolean {
  return (
    valueAt(configuration, "env", CUSTOM_NETWORKING) === "true" &&
    !holds(configuration.eniConfig, Token.isUnresolved) &&
    !valueAt(configuration, "eniConfig", "create")
  );
}

function stackMayInstall({ scope }: AddonPlanSubject): string | undefined {
  // The library's own Kubernetes resources, for this cluster or another, install nothing that an add-on waits for.
  const records = scope.node.root.node
    .findAll()
    .flatMap((one) =>
      one instanceof ClusterBase ? [...one._inventory.singletons, ...one._inventory.serviceAccounts] : [],
    );
  const owners = new Set<unknown>(records.map(({ owner }) => owner));
  const installer =
    resourcesOf(scope, INSTALLERS).find(({ node }) => !owners.has(node.scope)) ??
    resourcesOf(scope, /./).find(
      (one) => !(one instanceof TerraformData) && argumentOf(one, "provisioner") !== undefined,
    );
  return mayBeChangedBy(scope, installer);
}
