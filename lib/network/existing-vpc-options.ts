import type { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { CommonOptions } from "../core/options";

/** A VPC that is made elsewhere. The library never changes it, and never tags its subnets. */
export interface ExistingVpcOptions extends CommonOptions {
  /**
   * The VPC.
   * @format vpc-id
   */
  readonly vpcId: string;

  /**
   * Where nodes run by default. They need a way to ECR, EC2 and S3: a NAT gateway, or VPC endpoints.
   * @format subnet-id
   * @tokenList
   */
  readonly nodeSubnetIds: string[];

  /**
   * Where the control plane goes, in two zones or more. EKS keeps it in these zones for good.
   * @default - nodeSubnetIds
   * @format subnet-id
   * @tokenList
   */
  readonly controlPlaneSubnetIds?: string[];

  /**
   * Where a group with `subnets: "public"` runs.
   * @default - none
   * @format subnet-id
   * @tokenList
   */
  readonly publicSubnetIds?: string[];

  /**
   * Subnets for pods alone, one in each of the nodes' zones. They turn on vpc-cni's custom networking.
   * @default - pods share the nodes' subnets
   * @format subnet-id
   * @tokenList
   */
  readonly podSubnetIds?: string[];
}

/** Props of `ExistingVpc`. */
export interface ExistingVpcProps extends ExistingVpcOptions {
  /**
   * An aliased AWS provider, which clusters on this network inherit.
   * @default - the stack's default provider
   */
  readonly provider?: AwsProvider;
}
