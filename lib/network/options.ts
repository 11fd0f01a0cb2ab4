import type { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { IamOptions } from "../aws/options";
import { CommonOptions } from "../core/options";

/** A VPC that the library makes. */
export interface VpcOptions extends CommonOptions {
  /**
   * The VPC's range, /16 to /28.
   * @default "10.0.0.0/16"
   * @format ipv4-cidr
   * @literal
   */
  readonly cidr?: string;

  /**
   * How many zones to use, up to six. They are looked up once, and remembered in state.
   * @default 3
   * @literal
   */
  readonly zoneCount?: number;

  /**
   * The zones by name, in place of `zoneCount`. Their order has meaning: add new ones at the end.
   * @default - looked up
   * @format zone
   */
  readonly zones?: string[];

  /**
   * How many of the first zones hold the control plane. EKS keeps it in these zones for good.
   * @default 2
   * @literal
   */
  readonly controlPlaneZoneCount?: number;

  /**
   * The tier that holds the control plane. With `"private"` there is no intra tier.
   * @default "intra"
   */
  readonly controlPlaneSubnets?: "intra" | "private";

  /**
   * More ranges for the VPC, for use in `subnetCidrs`.
   * @default - none
   * @format ipv4-cidr
   * @literal
   */
  readonly secondaryCidrs?: string[];

  /**
   * A secondary range for pods alone, such as `"100.64.0.0/16"`. It gets a subnet in each zone, and turns on
   * vpc-cni's custom networking.
   * @default - pods share the nodes' subnets
   * @format ipv4-cidr
   * @literal
   */
  readonly podCidr?: string;

  /**
   * The subnets' own ranges. A tier that is left out takes free space.
   * @default - in a /16: private /19s, public /22s and intra /24s
   */
  readonly subnetCidrs?: SubnetCidrs;

  /**
   * More tags for each tier's subnets.
   * @default - only the load balancer tags
   */
  readonly subnetTags?: SubnetTags;

  /**
   * The NAT gateways of the private subnets. Each takes one of the five Elastic IPs that a new account has.
   * @default - "per-zone"; "none" where there are no public subnets
   */
  readonly nat?: "per-zone" | "single" | "none";

  /**
   * Makes the VPC and its subnets dual-stack.
   * @default - false; in an `EksStack`, true for an IPv6 cluster
   */
  readonly ipv6?: boolean;

  /**
   * Makes every VPC endpoint that the cluster needs to work without the internet.
   * @default false
   */
  readonly endpoints?: boolean;

  /**
   * More VPC endpoints, by service, such as `"secretsmanager"`, or by full service name.
   * @default - none
   * @literal
   */
  readonly extraEndpoints?: string[];

  /**
   * Logs the VPC's traffic. `{}` turns it on.
   * @default - off
   */
  readonly flowLogs?: FlowLogsOptions;

  /**
   * Settings for the flow logs' role.
   * @default - in an `EksStack`, the cluster's
   */
  readonly iam?: IamOptions;
}

/** VPC flow logs. */
export interface FlowLogsOptions {
  /**
   * Which traffic to log.
   * @default "all"
   */
  readonly traffic?: "all" | "accept" | "reject";

  /**
   * How long CloudWatch keeps the logs; 0 is for ever.
   * @default 90
   */
  readonly retentionDays?: number;

  /**
   * An S3 bucket to log to, in place of CloudWatch.
   * @default - CloudWatch
   * @format bucket-arn
   */
  readonly bucketArn?: string;
}

/** One range for each zone, in the zones' order. */
export interface SubnetCidrs {
  /**
   * For the private subnets, which hold the nodes. An empty list leaves them out, and the NAT gateways with them.
   * @default - free space
   * @format ipv4-cidr
   * @literal
   */
  readonly privateCidrs?: string[];

  /**
   * For the public subnets. An empty list leaves them out, and the internet gateway with them.
   * @default - free space
   * @format ipv4-cidr
   * @literal
   */
  readonly publicCidrs?: string[];

  /**
   * For the intra subnets, which have no route to the internet. One for each zone of the control plane is enough.
   * @default - free space
   * @format ipv4-cidr
   * @literal
   */
  readonly intraCidrs?: string[];
}

/** Tags for the subnets of each tier. */
export interface SubnetTags {
  /**
   * For the private subnets.
   * @default - none
   * @text
   */
  readonly privateTags?: Record<string, string>;

  /**
   * For the public subnets.
   * @default - none
   * @text
   */
  readonly publicTags?: Record<string, string>;

  /**
   * For the intra subnets.
   * @default - none
   * @text
   */
  readonly intraTags?: Record<string, string>;
}

/** Props of `Vpc`. */
export interface VpcProps extends VpcOptions {
  /**
   * An aliased AWS provider, which clusters on this network inherit.
   * @default - the stack's default provider
   */
  readonly provider?: AwsProvider;
}
