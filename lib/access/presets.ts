// Written from the actions that each project documents. As of 2026-12-25.
import { PolicyStatement } from "../aws/options";
import { actionsOf, allow, when } from "../aws/policy";
import { ClusterSettings } from "../cluster-base/settings";
import { loadBalancerControllerStatements } from "./load-balancer-policy";
import { WorkloadRoleOptions } from "./options";

export interface Preset {
  /** The namespace in which the controller's Helm chart is usually installed. */
  readonly namespace: string;
  readonly serviceAccount: string;
  /** A description of the resources that `resourceArns` must list, and the AWS services that they may belong to. */
  readonly resources?: { readonly what: string; readonly services: string[] };
  /** The VPC endpoints that the controller needs in a VPC without outbound internet access. */
  readonly endpoints?: string[];
  statements(settings: ClusterSettings, resourceArns: string[]): PolicyStatement[];
}

const HOSTED_ZONES = { what: "the hosted zones that it may change", services: ["route53"] };

export const PRESETS: Record<NonNullable<WorkloadRoleOptions["preset"]>, Preset> = {
  "aws-load-balancer-controller": {
    namespace: "kube-system",
    serviceAccount: "aws-load-balancer-controller",
    endpoints: ["elasticloadbalancing"],
    statements: loadBalancerControllerStatements,
  },
  "external-dns": {
    namespace: "external-dns",
    serviceAccount: "external-dns",
    resources: HOSTED_ZONES,
    statements: (_settings, hostedZoneArns) => [
      allow(
        actionsOf("route53", "ChangeResourceRecordSets ListResourceRecordSets ListTagsForResources"),
        hostedZoneArns,
      ),
      allow(["route53:ListHostedZones"], ["*"]),
    ],
  },
  "cert-manager": {
    namespace: "cert-manager",
    serviceAccount: "cert-manager",
    resources: HOSTED_ZONES,
    statements: ({ env }, hostedZoneArns) => [
      allow(
        ["route53:ChangeResourceRecordSets"],
        hostedZoneArns,
        when("ForAllValues:StringEquals", "route53:ChangeResourceRecordSetsRecordTypes", "TXT"),
      ),
      allow(["route53:ListResourceRecordSets"], hostedZoneArns),
      allow(["route53:GetChange"], [`arn:${env.partition}:route53:::change/*`]),
      allow(["route53:ListHostedZonesByName"], ["*"]),
    ],
  },
  "external-secrets": {
    namespace: "external-secrets",
    serviceAccount: "external-secrets",
    resources: {
      what: "the secrets and parameters that it may read, and their KMS keys",
      services: ["secretsmanager", "ssm", "kms"],
    },
    // Each action applies only to ARNs of its own service, so one list works for all three services, even if it
    // contains tokens.
    statements: (_settings, arns) => [
      allow(
        [
          ...actionsOf("secretsmanager", "GetSecretValue DescribeSecret GetResourcePolicy ListSecretVersionIds"),
          ...actionsOf("ssm", "GetParameter GetParameters GetParametersByPath"),
          "kms:Decrypt",
        ],
        arns,
      ),
      // These actions do not support resource-level permissions. BatchGetSecretValue returns only the secrets that
      // GetSecretValue allows.
      allow(actionsOf("secretsmanager", "ListSecrets BatchGetSecretValue"), ["*"]),
    ],
  },
};
