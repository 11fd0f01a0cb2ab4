import { ClusterBase } from "../cluster-base/cluster-base";
import { CommonOptions } from "../core/options";

/** The Kubernetes Cluster Autoscaler. */
export interface ClusterAutoscalerOptions extends CommonOptions {
  /**
   * Its image. A cluster without the internet needs a copy in ECR.
   * @default - the Kubernetes project's release for the cluster's version
   */
  readonly image?: string;

  /**
   * More flags, such as `"--scale-down-unneeded-time=5m"`. One that the library sets too replaces it.
   * @default - none
   */
  readonly extraArgs?: string[];

  /**
   * Your own role for it.
   * @default - the library makes one that can resize only this cluster's groups
   * @format role-arn
   */
  readonly roleArn?: string;

  /**
   * How it gets its role.
   * @default - "pod-identity", or "irsa" where Fargate may run it
   */
  readonly via?: "pod-identity" | "irsa";

  /**
   * Labels of the nodes that it may run on, such as a group's `nodeSelector`.
   * @default - any Linux node
   */
  readonly nodeSelector?: Record<string, string>;
}

/** Props of `ClusterAutoscaler`. */
export interface ClusterAutoscalerProps extends ClusterAutoscalerOptions {
  /** The cluster whose node groups it resizes. */
  readonly cluster: ClusterBase;
}

/** The AWS side of Karpenter. */
export interface KarpenterOptions extends CommonOptions {
  /**
   * The controller's namespace.
   * @default "kube-system"
   * @format namespace
   */
  readonly namespace?: string;

  /**
   * The controller's service account.
   * @default "karpenter"
   */
  readonly serviceAccount?: string;

  /**
   * How the controller gets its role.
   * @default - "pod-identity", or "irsa" where Fargate may run it
   */
  readonly via?: "pod-identity" | "irsa";

  /**
   * More managed policies for the node role.
   * @default - none
   * @format policy-arn
   */
  readonly nodePolicyArns?: string[];

  /**
   * Your own node role, which the library leaves as it is.
   * @default - the library makes one
   * @format role-arn
   */
  readonly nodeRoleArn?: string;
}

/** Props of `Karpenter`. */
export interface KarpenterProps extends KarpenterOptions {
  /** The cluster that it starts nodes for. */
  readonly cluster: ClusterBase;
}
