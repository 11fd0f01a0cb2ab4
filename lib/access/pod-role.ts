import { Lazy } from "cdktf";
import { Construct } from "constructs";
import { RoleRightsOptions } from "../aws/options";
import { policyDocument, Statement, when } from "../aws/policy";
import { Role } from "../aws/role";
import { ClusterBase } from "../cluster-base/cluster-base";

export type Via = "pod-identity" | "irsa";

export interface PodRoleConfig extends RoleRightsOptions {
  readonly cluster: ClusterBase;
  readonly purpose: string;
  readonly namespace: string;
  readonly serviceAccount: string;
  /** The service account pattern in the IRSA trust policy, if it must match more than `serviceAccount`. */
  readonly irsaSubject?: string;
  /** Called at synth, once every node group and Fargate profile has been declared. */
  readonly via: () => Via;
  readonly managedPolicies?: string[];
  readonly tags?: Record<string, string>;
}

/** Creates an IAM role that only one service account in one cluster can assume. */
export function declarePodRole(scope: Construct, config: PodRoleConfig): Role {
  const trust = (): Statement => (config.via() === "irsa" ? irsaTrust(config) : podIdentityTrust(config));
  const trustPolicy = Lazy.stringValue({ produce: () => policyDocument([trust()]) });
  return new Role(scope, "role", { ...config, owner: config.cluster._settings, trustPolicy });
}

function podIdentityTrust({ cluster, namespace, serviceAccount }: PodRoleConfig): Statement {
  return {
    principal: { Service: "pods.eks.amazonaws.com" },
    actions: ["sts:AssumeRole", "sts:TagSession"],
    conditions: [
      when("StringEquals", "aws:RequestTag/eks-cluster-arn", cluster.clusterArn),
      when("StringEquals", "aws:RequestTag/kubernetes-namespace", namespace),
      when("StringEquals", "aws:RequestTag/kubernetes-service-account", serviceAccount),
    ],
  };
}

function irsaTrust({ cluster, namespace, serviceAccount, irsaSubject = serviceAccount }: PodRoleConfig): Statement {
  const { issuer } = cluster._attributes;
  const subject = `system:serviceaccount:${namespace}:${irsaSubject}`;
  return {
    principal: { Federated: cluster.oidcProviderArn },
    actions: ["sts:AssumeRoleWithWebIdentity"],
    conditions: [
      when("StringEquals", `${issuer}:aud`, "sts.amazonaws.com"),
      when(/[*?]/.test(subject) ? "StringLike" : "StringEquals", `${issuer}:sub`, subject),
    ],
  };
}
