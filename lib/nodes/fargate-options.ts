import { RoleRightsOptions } from "../aws/options";
import { ClusterBase } from "../cluster-base/cluster-base";
import { CommonOptions } from "../core/options";

/** Pods to run on Fargate. */
export interface FargateProfileOptions extends CommonOptions, RoleRightsOptions {
  /** A pod runs on Fargate if any of these matches it. */
  readonly selectors: FargateSelector[];

  /**
   * Your own pod execution role, which the library leaves as it is.
   * @default - the library makes one
   * @format role-arn
   */
  readonly roleArn?: string;

  /**
   * The subnets to run in. Fargate takes private ones only.
   * @default - the network's private subnets
   * @format subnet-id
   * @tokenList
   */
  readonly subnetIds?: string[];

  /**
   * Runs in these zones only.
   * @default - every zone of the subnets
   * @format zone
   */
  readonly zones?: string[];
}

/** Matches pods. `*` and `?` are wildcards in the namespace and in the labels. */
export interface FargateSelector {
  /** The pods' namespace. */
  readonly namespace: string;

  /**
   * Labels that the pods must all have.
   * @default - none
   */
  readonly labels?: Record<string, string>;
}

/** Props of `FargateProfile`. */
export interface FargateProfileProps extends FargateProfileOptions {
  /** The cluster whose pods it runs. */
  readonly cluster: ClusterBase;

  /**
   * The profile's name. It gets a suffix, so that a replacement can exist beside it.
   * @default - the construct's id
   * @literal
   */
  readonly name?: string;
}
