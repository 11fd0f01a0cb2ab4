import { isKnown } from "../../core/text";
import { isNamespaceName, isObjectName } from "../../facts/kubernetes";
import { areAllIsolated, describeUnreachable, ECR_SERVICES, egressOf } from "../../network/egress";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

export const SERVICE_ACCOUNT_RULES = defineRules<ClusterSubject>([
  {
    id: "service-account-name",
    severity: "error",
    summary:
      "A namespace or service account name is not valid in Kubernetes, or has a wildcard, which EKS Pod Identity does not support.",
    awsError: "The parameter serviceAccount contains invalid characters",
    *check({ inventory }) {
      for (const { owner: at, namespace, name, via } of inventory.serviceAccounts) {
        for (const [option, value, isValid] of [
          ["namespace", namespace, isNamespaceName],
          ["serviceAccount", name, isObjectName],
        ] as const) {
          if (!isKnown(value) || isValid(value)) continue;
          const usesIrsa = via() === "irsa";
          if (usesIrsa && isValid(value.replace(/[*?]/g, "a"))) continue;
          yield {
            at,
            option,
            message: `${option} is ${show(value)}, which is not a valid Kubernetes name, so no pod could assume the IAM role.`,
            fix:
              /[*?]/.test(value) && !usesIrsa
                ? 'Set via to "irsa". EKS Pod Identity does not support wildcards.'
                : "Use only lower-case letters, digits and hyphens.",
          };
        }
      }
    },
  },
  {
    id: "no-credentials-endpoint",
    severity: "error",
    summary:
      "Pods have IAM roles, but no node has outbound internet access and `extraEndpoints` lacks `eks-auth` (Pod Identity) or `sts` (IRSA).",
    *check({ settings: { network }, inventory }) {
      const egress = egressOf(network, inventory.compute.find(({ tier }) => tier)?.tier);
      // Without the VPC endpoints for ECR, no-way-out reports the mistake.
      if (!areAllIsolated(network, inventory.compute) || egress.unreachable(ECR_SERVICES).length > 0) return;
      for (const { owner, name, via } of inventory.serviceAccounts) {
        const service = via() === "irsa" ? "sts" : "eks-auth";
        const cause = describeUnreachable(egress, [service]);
        if (!cause) continue;
        yield {
          at: owner,
          option: "extraEndpoints",
          message: `${cause}, so pods with the service account ${name} cannot get AWS credentials.`,
          fix: `Add "${service}" to the network's extraEndpoints, or set endpoints to true. If you add a route of your own, acknowledge this rule.`,
        };
      }
    },
  },
]);
