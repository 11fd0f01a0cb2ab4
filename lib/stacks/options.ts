import { AccessEntryOptions, AwsAuthOptions, WorkloadRoleOptions } from "../access/options";
import { AddonOptions } from "../addons/options";
import { ClusterOptions } from "../cluster-base/options";
import { ClusterAutoscalerOptions, KarpenterOptions } from "../controllers/options";
import { CommonOptions } from "../core/options";
import { ExistingVpcOptions } from "../network/existing-vpc-options";
import { VpcOptions } from "../network/options";
import { FargateProfileOptions } from "../nodes/fargate-options";
import { NodeGroupOptions, SelfManagedNodeGroupOptions } from "../nodes/options";

/** Props of `EksStack`. Its `tags` go to every construct in it. */
export interface EksStackProps extends CommonOptions {
  /**
   * The region to deploy to.
   * @format region
   */
  readonly region: string;

  /**
   * The AWS profile to deploy with.
   * @default - the environment's credentials
   */
  readonly profile?: string;

  /**
   * A role to assume for the deploy.
   * @default - none
   * @format role-arn
   */
  readonly assumeRoleArn?: string;

  /**
   * The account to deploy to. Credentials for any other are refused.
   * @default - whichever the credentials are for
   * @format account-id
   */
  readonly accountId?: string;

  /**
   * A version constraint for the AWS provider, such as `"~> 6.25"`.
   * @default - the exact version of the installed bindings
   * @literal
   */
  readonly awsProviderVersion?: string;

  /**
   * The VPC to make.
   * @default - a /16 over three zones, with a NAT gateway in each
   * @delegated
   */
  readonly network?: VpcOptions;

  /**
   * A VPC that is made elsewhere, in place of `network`.
   * @default - see `network`
   * @delegated
   */
  readonly existingNetwork?: ExistingVpcOptions;

  /**
   * The cluster.
   * @delegated
   */
  readonly cluster: ClusterOptions;

  /**
   * Managed node groups, by name.
   * @default - none
   * @delegated
   */
  readonly nodeGroups?: Record<string, NodeGroupOptions>;

  /**
   * Self-managed node groups, by name.
   * @default - none
   * @delegated
   */
  readonly selfManagedNodeGroups?: Record<string, SelfManagedNodeGroupOptions>;

  /**
   * Fargate profiles, by name.
   * @default - none
   * @delegated
   */
  readonly fargateProfiles?: Record<string, FargateProfileOptions>;

  /**
   * Add-ons, by name.
   * @default - vpc-cni, kube-proxy, CoreDNS and the pod identity agent
   * @delegated
   */
  readonly addons?: Record<string, AddonOptions>;

  /**
   * Access entries, by any name.
   * @default - only the admins'
   * @delegated
   */
  readonly accessEntries?: Record<string, AccessEntryOptions>;

  /**
   * The aws-auth ConfigMap.
   * @default - left to EKS, unless `authenticationMode` is "CONFIG_MAP"
   * @delegated
   */
  readonly awsAuth?: AwsAuthOptions;

  /**
   * IAM roles for pods, by name.
   * @default - none
   * @delegated
   */
  readonly workloadRoles?: Record<string, WorkloadRoleOptions>;

  /**
   * The Kubernetes Cluster Autoscaler, which `{}` turns on.
   * @default - off
   * @delegated
   */
  readonly clusterAutoscaler?: ClusterAutoscalerOptions;

  /**
   * The AWS side of Karpenter, which `{}` turns on.
   * @default - off
   * @delegated
   */
  readonly karpenter?: KarpenterOptions;
}
