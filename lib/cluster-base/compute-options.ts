import { TerraformResource } from "cdktf";

/** A Kubernetes taint. */
export interface Taint {
  /** The key of the taint. */
  readonly key: string;

  /**
   * The value of the taint.
   * @default - none
   */
  readonly value?: string;

  /** The effect of the taint on pods that do not tolerate it. */
  readonly effect: "NoSchedule" | "PreferNoSchedule" | "NoExecute";
}

/** Nodes that you declare yourself, for `registerCompute`. */
export interface ComputeOptions {
  /**
   * The name that findings use for these nodes.
   * @literal
   */
  readonly name: string;

  /**
   * The value of the nodes' `kubernetes.io/os` label.
   * @default "linux"
   */
  readonly platform?: "linux" | "windows";

  /**
   * The Kubernetes labels that the nodes register with. Rules compare them with the add-ons' node selectors.
   * @default - none
   */
  readonly labels?: Record<string, string>;

  /**
   * The Kubernetes taints that the nodes register with. Rules compare them with the add-ons' tolerations.
   * @default - none
   */
  readonly taints?: Taint[];

  /**
   * The node IAM role, which `AwsAuth` then maps. No access entry is created for it.
   * @default - the role is not mapped
   * @format role-arn
   */
  readonly nodeRoleArn?: string;

  /**
   * The Terraform resources that start the nodes. They wait for the network and for `readyForNodes`, and `nodesReady`
   * waits for them.
   * @default - you order the resources yourself
   */
  readonly resources?: TerraformResource[];
}
