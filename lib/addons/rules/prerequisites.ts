// What an add-on waits for in Kubernetes. On a new cluster, only the stack itself could supply it in time.
import { TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { refuseWhileNew } from "../../cluster-base/inspection";
import { resourcesOf } from "../../core/declared";
import { Settings, valueAt } from "../../core/merge";
import { Condition } from "../../core/terraform-data";
import { holds } from "../../core/text";
import { KNOWN_ADDONS } from "../../facts/addons";
import { defineRules } from "../../preflight/catalog";
import { errorRule, RuleInfo, show } from "../../preflight/rule";
import { AddonSubject } from "./subject";

export const PREREQUISITE_PLAN_CHECKS = {
  addon: errorRule(
    "addon-prerequisite-missing",
    "A new cluster with an add-on that needs another, in a stack that has no means to install it.",
    "K8sResourceNotFound: cert-manager is not installed on this cluster",
  ),
  eniConfig: errorRule(
    "eni-config-missing",
    "A new cluster whose managed nodes need an ENIConfig, in a stack that has no means to make one.",
    "Unhealthy nodes in the kubernetes cluster",
  ),
};

/** Resources of other providers, and those of AWS that can run anything. */
const INSTALLERS =
  /^(?!aws_|tls_|terraform_data$)|^aws_(cloudformation_|lambda_|ssm_association|codebuild_|instance$|eks_capability)/;

/** The add-ons that this one needs, and the cluster does not have. */
export function absentPrerequisites(name: string, { _inventory: { addons } }: ClusterBase): string[] {
  return (KNOWN_ADDONS.get(name)?.after ?? []).filter((needed) => !addons.some((addon) => addon.name === needed));
}

export function lacksEniConfig(name: string, configuration: Settings): boolean {
  return (
    name === "vpc-cni" &&
    valueAt(configuration, "env", "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG") === "true" &&
    !holds(configuration.eniConfig, Token.isUnresolved) &&
    !valueAt(configuration, "eniConfig", "create")
  );
}

export function prerequisiteConditions(
  scope: Construct,
  name: string,
  cluster: ClusterBase,
  configuration: () => Settings,
): Condition[] {
  const refuse = (rule: RuleInfo, isAbsent: () => boolean, message: string): Condition[] =>
    refuseWhileNew(
      scope,
      cluster,
      { rule, madeBy: INSTALLERS, applies: () => isAbsent() && !runsCommands(scope) },
      `${message} If something else does so during the apply, acknowledge this rule.`,
    );
  const { after } = KNOWN_ADDONS.get(name) ?? {};
  if (after)
    return refuse(
      PREREQUISITE_PLAN_CHECKS.addon,
      () => absentPrerequisites(name, cluster).length > 0,
      `${name} fails to install without ${after.join(" and ")}, which nothing in this stack installs. Add that add-on.`,
    );
  if (!lacksEniConfig(name, configuration())) return [];
  return refuse(
    PREREQUISITE_PLAN_CHECKS.eniConfig,
    () =>
      lacksEniConfig(name, configuration()) &&
      cluster._inventory.compute.some(
        ({ owner, blocksApply }) => blocksApply && TerraformStack.of(owner) === TerraformStack.of(scope),
      ),
    'AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG is "true", and no node turns ready without an ENIConfig, which nothing in this stack makes. Remove it, and give the network a podCidr or podSubnetIds.',
  );
}

function runsCommands(scope: Construct): boolean {
  return resourcesOf(scope).some(
    (resource) => resource.provisioners?.length || valueAt(Reflect.get(resource, "rawOverrides"), "provisioner"),
  );
}

export const PREREQUISITE_RULES = defineRules<AddonSubject>([
  {
    id: "addon-prerequisite",
    severity: "warning",
    summary: "An add-on without another that it needs, such as adot without cert-manager.",
    *check({ name, cluster, enabled }) {
      for (const needed of enabled === false ? [] : absentPrerequisites(name, cluster)) {
        yield {
          option: "name",
          message: `${name} fails to install without ${needed}.`,
          fix: `Add the add-on ${show(needed)}, unless you install it some other way first.`,
        };
      }
    },
  },
  {
    id: "cni-without-eni-config",
    severity: "warning",
    summary: "Custom networking turned on in vpc-cni, with no pod subnets for it.",
    awsError: "Failed to attach any ENIs for custom networking",
    *check({ name, configuration }) {
      if (!lacksEniConfig(name, configuration)) return;
      yield {
        option: "configuration.env.AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG",
        message:
          'AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG is "true", but the add-on makes no ENIConfig; no node turns ready until one exists.',
        fix: "Remove it, and give the network a podCidr or podSubnetIds. Or join your own ENIConfigs to cluster.readyForNodes, then acknowledge this rule.",
      };
    },
  },
]);
