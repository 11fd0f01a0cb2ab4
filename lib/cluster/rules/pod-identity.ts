import { Inventory, ServiceAccountRecord } from "../../cluster-base/inventory";
import { selects } from "../../cluster-base/scheduling";
import { isKnown } from "../../core/text";
import { POD_IDENTITY_AGENT } from "../../facts/addons";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

function podIdentityAccounts({ serviceAccounts }: Inventory): ServiceAccountRecord[] {
  return serviceAccounts.filter(({ via }) => via() === "pod-identity");
}

function hasAgent({ addons }: Inventory): boolean {
  return addons.some(({ name }) => name === POD_IDENTITY_AGENT);
}

export const POD_IDENTITY_RULES = defineRules<ClusterSubject>([
  {
    id: "duplicate-service-account",
    severity: "error",
    summary: "One service account has two EKS Pod Identity associations.",
    awsError: "Association already exists",
    *check({ inventory }) {
      const fullName = ({ namespace, name }: ServiceAccountRecord): string => `${namespace}/${name}`;
      for (const [account, first] of repeats(podIdentityAccounts(inventory), fullName)) {
        yield {
          at: account.owner,
          option: "serviceAccount",
          message: `The service account ${fullName(account)} already gets an IAM role from ${first.owner.node.path}, and EKS allows only one Pod Identity association for each service account.`,
          fix: "Keep one IAM role, and give it all the permissions.",
        };
      }
    },
  },
  {
    id: "pod-identity-on-fargate",
    severity: "warning",
    summary: "A service account uses EKS Pod Identity in a namespace that a Fargate profile selects.",
    *check({ inventory }) {
      const patterns = inventory.compute.flatMap(({ selectors = [] }) => selectors.map(({ namespace }) => namespace));
      if (patterns.length === 0) return;
      for (const { owner, namespace, name } of podIdentityAccounts(inventory)) {
        // aws-node belongs to a DaemonSet, and Fargate runs no DaemonSets.
        if (name === "aws-node" || !isKnown(namespace) || !patterns.some((pattern) => selects(pattern, namespace)))
          continue;
        yield {
          at: owner,
          option: "via",
          message: `A Fargate profile selects the namespace ${show(namespace)}, but Fargate does not support EKS Pod Identity, so pods that run there would get no AWS credentials.`,
          fix: 'Set via to "irsa".',
        };
      }
    },
  },
  {
    id: "no-pod-identity-agent",
    severity: "error",
    summary: "A service account uses EKS Pod Identity, but the Pod Identity Agent add-on is disabled.",
    *check({ settings, inventory }) {
      if (!settings.created || !inventory.has("linux-nodes") || hasAgent(inventory)) return;
      for (const { owner, name } of podIdentityAccounts(inventory)) {
        yield {
          at: owner,
          option: "via",
          message: `The service account ${name} uses EKS Pod Identity, but the ${POD_IDENTITY_AGENT} add-on is disabled, so its pods would get no AWS credentials.`,
          fix: `Enable the ${POD_IDENTITY_AGENT} add-on, or set via to "irsa".`,
        };
      }
    },
  },
  {
    id: "pod-identity-agent-unseen",
    severity: "warning",
    summary:
      "An add-on uses EKS Pod Identity on an `ExistingCluster`, where the library does not install the Pod Identity Agent.",
    *check({ settings, inventory }) {
      if (settings.created || hasAgent(inventory)) return;
      const owners = new Set(podIdentityAccounts(inventory).map(({ owner }) => owner));
      for (const { owner, name } of inventory.addons.filter((addon) => owners.has(addon.owner))) {
        yield {
          at: owner,
          option: "via",
          message: `The add-on ${name} gets its IAM role through EKS Pod Identity. Unless the existing cluster runs ${POD_IDENTITY_AGENT}, the add-on's pods would lose their current AWS credentials.`,
          fix: `Add the ${POD_IDENTITY_AGENT} add-on, or set via to "irsa". If the cluster already runs the agent, acknowledge this rule.`,
        };
      }
    },
  },
]);
