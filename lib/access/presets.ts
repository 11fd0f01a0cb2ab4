// Written from the actions that each project documents. As of 2026-12-25.
import { PolicyStatement } from "../aws/options";
import { actionsOf, allow, when } from "../aws/policy";
import { ClusterSettings } from "../cluster-base/settings";
import { loadBalancerControllerStatements } from "./load-balancer-policy";
import { WorkloadRoleOptions } from "./options";

export interface Preset {
  /** Where its Helm chart is usually installed. */
  readonly namespace: string;
  readonly serviceAccount: string;
  /** What `resourceArns` must list, and the services that those can be of. */
  readonly resources?: { readonly what: string; readonly services: string[] };
  /** VPC endpoints that it needs without the internet. */
  readonly endpoints?: string[];
  rights(settings: ClusterSettings, resourceArns: string[]): PolicyStatement[];
}

const HOSTED_ZONES = { what: "the hosted zones that it may change", services: ["route53"] };

export const PRESETS: Record<NonNullable<WorkloadRoleOptions["preset"]>, Preset> = {
  "aws-load-balancer-controller": {
    namespace: "kube-system",
    serviceAccount: "aws-load-balancer-controller",
    endpoints: ["elasticloadbalancing"],
    rights: loadBalancerControllerStatements,
  },
  "external-dns": {
    namespace: "external-dns",
    serviceAccount: "external-dns",
    resources: HOSTED_ZONES,
    rights: (_settings, zones) => [
      allow(actionsOf("route53", "ChangeResourceRecordSets ListResourceRecordSets ListTagsForResources"), zones),
      allow(["route53:ListHostedZones"], ["*"]),
    ],
  },
  "cert-manager": {
    namespace: "cert-manager",
    serviceAccount: "cert-manager",
    resources: HOSTED_ZONES,
    rights: ({ env }, zones) => [
      allow(
        ["route53:ChangeResourceRecordSets"],
        zones,
        when("ForAllValues:StringEquals", "route53:ChangeResourceRecordSetsRecordTypes", "TXT"),
      ),
      allow(["route53:ListResourceRecordSets"], zones),
      allow(["route53:GetChange"], [`arn:${env.partition}:route53:::change/*`]),
      allow(["route53:ListHostedZonesByName"], ["*"]),
    ],
  },
  "external-secrets": {
    namespace: "external-secrets",
    serviceAccount: "external-secrets",
    resources: {
      what: "the secrets and parameters that it may read, and their keys",
      services: ["secretsmanager", "ssm", "kms"],
    },
    // Each action applies only to its own service's ARNs, so one list serves all three, tokens included.
    rights: (_settings, arns) => [
      allow(
        [
          ...actionsOf("secretsmanager", "GetSecretValue DescribeSecret GetResourcePolicy ListSecretVersionIds"),
          ...actionsOf("ssm", "GetParameter GetParameters GetParametersByPath"),
          "kms:Decrypt",
        ],
        arns,
      ),
      // These take no resource. A batch returns only the secrets that GetSecretValue allows.
      allow(actionsOf("secretsmanager", "ListSecrets BatchGetSecretValue"), ["*"]),
    ],
  },
};
