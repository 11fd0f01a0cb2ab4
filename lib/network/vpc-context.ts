import type { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { Milestone } from "../core/milestone";
import { VpcSpec } from "./vpc-spec";

/** The values that the resources of a `Vpc` share. */
export interface VpcContext {
  readonly scope: Construct;
  readonly spec: VpcSpec;
  readonly env: Environment;
  readonly provider?: AwsProvider;
  readonly vpcId: string;
  readonly ready: Milestone;
  /** The VPC's tags, with a `Name` that ends in `part`. */
  tags(part?: string, more?: Record<string, string>): Record<string, string> | undefined;
}
