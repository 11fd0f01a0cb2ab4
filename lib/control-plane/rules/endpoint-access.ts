import { ClusterSettings } from "../../cluster-base/settings";
import { ECR_SERVICES, egressOf } from "../../network/egress";
import { Tier } from "../../network/vpc-spec";
import { defineRules } from "../../preflight/catalog";
import { unusedOptionRule } from "../../preflight/unused-option-rule";
import { nodePoolsOf } from "../auto-mode";

/** The subnet tiers whose nodes need a route to the internet to reach the public endpoint. */
function tiersWithNodes({ created, network, ipFamily }: ClusterSettings): Tier[] {
  const tiers = new Set(network?._tiersInUse);
  if (nodePoolsOf(created?.autoMode).length > 0) tiers.add("private");
  // The public endpoint of an IPv6 cluster is dual-stack, and the private subnets have an egress-only internet gateway.
  if (ipFamily === "ipv6") tiers.delete("private");
  return [...tiers];
}

export const ENDPOINT_ACCESS_RULES = defineRules<ClusterSettings>([
  {
    id: "endpoint-both-off",
    severity: "error",
    summary: "Public and private access to the cluster's API server endpoint are both disabled.",
    *check({ created }) {
      if (created?.endpoint?.publicAccess !== false || created.endpoint.privateAccess !== false) return;
      yield {
        option: "endpoint",
        message: "endpoint.publicAccess and endpoint.privateAccess are both false, so EKS would refuse the cluster.",
        fix: "Set at least one of them to true.",
      };
    },
  },
  unusedOptionRule(
    {
      id: "private-sources-unused",
      severity: "warning",
      summary:
        "`endpoint.privateCidrs` or `endpoint.privateSecurityGroupIds` is set while private endpoint access is disabled.",
    },
    ({ created }) =>
      (["privateCidrs", "privateSecurityGroupIds"] as const).map((name) => ({
        option: `endpoint.${name}`,
        value: created?.endpoint?.[name],
        isUnused: created?.endpoint?.privateAccess === false,
        because: "endpoint.privateAccess is false, so the cluster has no private endpoint",
        fix: `Set endpoint.privateAccess to true, or remove ${name}.`,
      })),
  ),
  {
    id: "nodes-need-private-endpoint",
    severity: "error",
    summary: "Private endpoint access is disabled, and nodes are in subnets that have no outbound internet access.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check(settings) {
      if (settings.created?.endpoint?.privateAccess !== false) return;
      for (const tier of tiersWithNodes(settings)) {
        const { isolation, unreachable } = egressOf(settings.network, tier);
        // Without the VPC endpoints for ECR, no-way-out or auto-mode-no-way-out reports it, with a fix that covers both.
        if (!isolation || unreachable(ECR_SERVICES).length > 0) continue;
        yield {
          option: "endpoint.privateAccess",
          message: `${isolation.cause} and endpoint.privateAccess is false, so nodes in them cannot reach the Kubernetes API or join the cluster.`,
          fix: `Set endpoint.privateAccess to true, or ${isolation.remedy}.`,
        };
        return;
      }
    },
  },
]);
