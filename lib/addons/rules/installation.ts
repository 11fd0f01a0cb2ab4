import { isKnown } from "../../core/text";
import { CLUSTER_ADDONS, KNOWN_ADDONS } from "../../facts/addons";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";
import { ADDONS_FOLDER, AddonSubject } from "./subject";

const HELM_CHART_NAME = /load-?balancer|autoscaler|karpenter|external-secrets|nginx/i;

function fixForUnknownAddon(name: string): string {
  if (HELM_CHART_NAME.test(name))
    return "That controller is installed with a Helm chart, not as an add-on. For its IAM permissions, use workloadRoles, clusterAutoscaler or karpenter.";
  const suggestion = nearest(name, KNOWN_ADDONS.keys());
  return suggestion
    ? `Did you mean ${show(suggestion)}?`
    : "To list the available add-ons, run: aws eks describe-addon-versions";
}

export const INSTALLATION_RULES = defineRules<AddonSubject>([
  {
    id: "core-addon-standalone",
    severity: "error",
    summary: "A separate `Addon` construct declares an add-on that the `Cluster` already declares, such as coredns.",
    awsError: "Addon already exists",
    *check({ cluster, name, owner }) {
      if (!cluster._settings.created || !CLUSTER_ADDONS.includes(name)) return;
      if (owner.node.scope === cluster.node.tryFindChild(ADDONS_FOLDER)) return;
      yield {
        option: "name",
        message: `The cluster already declares the add-on ${show(name)}, so EKS would refuse a second one.`,
        fix: `Move these options to the cluster's addons option, under the key ${show(name)}.`,
      };
    },
  },
  {
    id: "unknown-addon",
    severity: "warning",
    summary: "The library does not know the add-on's name. It is still installed, because EKS may have added it.",
    awsError: "Addon specified is not supported",
    *check({ name }) {
      if (KNOWN_ADDONS.has(name)) return;
      yield {
        option: "name",
        message: `The add-on ${show(name)} is not one that the library knows. If EKS has no add-on of that name, terraform plan would fail.`,
        fix: fixForUnknownAddon(name),
      };
    },
  },
  {
    id: "addon-version-form",
    severity: "error",
    summary: "An add-on's `version` lacks the `-eksbuild` suffix, or is the tag of its container image.",
    awsError: "Addon version specified is not supported",
    *check({ name, version }) {
      if (!KNOWN_ADDONS.has(name) || !isKnown(version)) return;
      if (!/^v\d+\.\d+\.\d+(-minimal-eksbuild\.\d+)?$/.test(version)) return;
      yield {
        option: "version",
        message: `version is ${show(version)}, which is an upstream release or a container image tag of ${name}, not an add-on version, so EKS would refuse it.`,
        fix: `Use the form "${version.split("-")[0]}-eksbuild.1", or remove version. To list the versions, run: aws eks describe-addon-versions`,
      };
    },
  },
  {
    id: "addon-order",
    severity: "error",
    summary:
      "`beforeNodes` makes an add-on and the nodes wait for each other: it is true for an add-on with a Deployment, or false for vpc-cni with managed node groups.",
    awsError: "last state: 'DEGRADED'",
    *check({ name, beforeNodes, enabled, cluster: { _inventory: inventory, _settings: settings } }) {
      const isCniLate = name === "vpc-cni" && beforeNodes === false && enabled !== false;
      if (isCniLate && settings.created && inventory.compute.some(({ blocksApply }) => blocksApply))
        yield {
          option: "beforeNodes",
          message:
            "beforeNodes is false, so vpc-cni would wait for the nodes. A managed node group becomes ACTIVE only when a CNI plugin has made its nodes Ready, so it would end in CREATE_FAILED.",
          fix: "Remove beforeNodes. If another CNI plugin is installed first, acknowledge this rule.",
        };
      if (beforeNodes && KNOWN_ADDONS.get(name)?.deployment)
        yield {
          option: "beforeNodes",
          message: `beforeNodes is true, so the nodes would wait for ${name}. That add-on becomes ACTIVE only when a node runs its pods, so terraform apply would time out after 20 minutes.`,
          fix: "Remove beforeNodes. Unlike before_compute in terraform-aws-eks, it makes the nodes wait until the add-on is ACTIVE.",
        };
    },
  },
]);
