import { ComputeRecord } from "../../cluster-base/inventory";
import { runsOnFargate } from "../../cluster-base/scheduling";
import { isKnown } from "../../core/text";
import { POD_IDENTITY_AGENT } from "../../facts/addons";
import { isNamespaceName, isObjectName } from "../../facts/kubernetes";
import { hasEndpoint } from "../../network/endpoints";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

export const SERVICE_ACCOUNT_RULES = defineRules<ClusterSubject>([
  {
    id: "service-account-name",
    severity: "error",
    summary: "A namespace or service account that Kubernetes would not take, or a wildcard with Pod Identity.",
    awsError: "The parameter serviceAccount contains invalid characters",
    *check({ inventory }) {
      for (const { owner: at, namespace, name, via } of inventory.serviceAccounts) {
        for (const [option, value, isValid] of [
          ["namespace", namespace, isNamespaceName],
          ["serviceAccount", name, isObjectName],
        ] as const) {
          if (!isKnown(value) || isValid(via() === "irsa" ? value.replace(/[*?]/g, "a") : value)) continue;
          const fix =
            /[*?]/.test(value) && via() !== "irsa"
              ? 'Wildcards need via: "irsa".'
              : "Use lower-case letters, digits and hyphens.";
          yield {
            at,
            option,
            message: `${option} ${show(value)} is not a Kubernetes name, so no pod could get the role.`,
            fix,
          };
        }
      }
    },
  },
  {
    id: "duplicate-service-account",
    severity: "error",
    summary: "Two Pod Identity roles for one service account.",
    awsError: "Association already exists",
    *check({ inventory }) {
      const associated = inventory.serviceAccounts.filter(({ via }) => via() === "pod-identity");
      for (const [{ owner, namespace, name }, first] of repeats(
        associated,
        (account) => `${account.namespace}/${account.name}`,
      )) {
        yield {
          at: owner,
          option: "serviceAccount",
          message: `The service account ${namespace}/${name} has a role already, from ${first.owner.node.path}; EKS allows one.`,
          fix: "Keep one role, with all the rights.",
        };
      }
    },
  },
  {
    id: "pod-identity-on-fargate",
    severity: "warning",
    summary: "A Pod Identity role in a namespace whose pods may run on Fargate, where they get no credentials.",
    *check({ inventory }) {
      for (const { owner, namespace, name, via } of inventory.serviceAccounts) {
        // vpc-cni is a DaemonSet, which Fargate never runs.
        if (via() === "irsa" || name === "aws-node" || !isKnown(namespace) || !runsOnFargate(inventory, namespace))
          continue;
        yield {
          at: owner,
          option: "via",
          message: `A Fargate profile selects the namespace ${show(namespace)}, and pods there get no credentials by Pod Identity.`,
          fix: 'Use via: "irsa".',
        };
      }
    },
  },
  {
    id: "no-pod-identity-agent",
    severity: "error",
    summary: "Pod Identity on nodes with its agent turned off.",
    *check({ settings, inventory }) {
      if (
        !settings.made ||
        !inventory.has("linux-nodes") ||
        inventory.addons.some(({ name }) => name === POD_IDENTITY_AGENT)
      )
        return;
      for (const { owner } of inventory.serviceAccounts.filter(({ via }) => via() === "pod-identity")) {
        yield {
          at: owner,
          option: "via",
          message: `This uses Pod Identity, but ${POD_IDENTITY_AGENT} is disabled; its pods would get no credentials.`,
          fix: 'Enable the agent, or use via: "irsa".',
        };
      }
    },
  },
  {
    id: "pod-identity-agent-unseen",
    severity: "warning",
    summary:
      "An add-on that takes its role by Pod Identity on an `ExistingCluster`, where the library installs no agent.",
    *check({ settings, inventory: { addons, serviceAccounts } }) {
      if (settings.made || addons.some(({ name }) => name === POD_IDENTITY_AGENT)) return;
      for (const { owner, name } of addons) {
        if (!serviceAccounts.some((account) => account.owner === owner && account.via() === "pod-identity")) continue;
        yield {
          at: owner,
          option: "via",
          message: `${name} takes its role by Pod Identity; unless the cluster runs ${POD_IDENTITY_AGENT}, its pods lose the credentials that they have now.`,
          fix: 'Add that Addon, or use via: "irsa". If the cluster has the agent, acknowledge this rule.',
        };
      }
    },
  },
  {
    id: "no-credentials-endpoint",
    severity: "error",
    summary: "Roles for pods where no node reaches the internet, and `extraEndpoints` lacks `eks-auth` or `sts`.",
    *check({ settings: { network }, inventory }) {
      const vpc = network?._spec;
      const isCutOff = ({ tier }: ComputeRecord): boolean =>
        tier === "intra" || (tier === "private" && vpc?.nat === "none");
      // With no endpoint at all, no-way-out has said it.
      if (!vpc?.extraEndpoints?.length || vpc.endpoints || !inventory.compute.some(isCutOff)) return;
      if (inventory.compute.some((compute) => compute.tier && !isCutOff(compute))) return;
      for (const { owner, name, via } of inventory.serviceAccounts) {
        const service = via() === "irsa" ? "sts" : "eks-auth";
        if (hasEndpoint(vpc, service)) continue;
        yield {
          at: owner,
          option: "extraEndpoints",
          message: `The network's extraEndpoints lacks "${service}", and no node has a route out; the pods of ${name} would get no credentials.`,
          fix: `Add "${service}", or set endpoints to true. If you add a route of your own, acknowledge this rule.`,
        };
      }
    },
  },
]);
