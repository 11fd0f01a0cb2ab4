import { RoleRightsOptions } from "../aws/options";
import { ClusterBase } from "../cluster-base/cluster-base";
import { CommonOptions } from "../core/options";

/** An EKS add-on. */
export interface AddonOptions extends CommonOptions, RoleRightsOptions {
  /**
   * A version such as `"v1.19.0-eksbuild.1"`, or `"latest"`, which moves whenever AWS publishes one.
   * @default - AWS's default for the cluster's version, kept until that version changes
   * @format addon-version
   */
  readonly version?: string;

  /**
   * Its configuration, as `aws eks describe-addon-configuration` describes it.
   * @default - none
   */
  readonly configuration?: Record<string, unknown>;

  /**
   * Makes a role for an add-on that calls AWS. Without one, vpc-cni uses the node roles.
   * @default true
   */
  readonly createRole?: boolean;

  /**
   * Your own role for it, which needs `via` too.
   * @default - see `createRole`
   * @format role-arn
   */
  readonly roleArn?: string;

  /**
   * How its pods get their role.
   * @default - "pod-identity", or "irsa" where that cannot work: on Fargate and Windows
   */
  readonly via?: "pod-identity" | "irsa";

  /**
   * The service account that gets the role, for an add-on that the library does not know.
   * @default - the known add-on's
   */
  readonly serviceAccount?: string;

  /**
   * The namespace that the add-on runs in, for one that the library does not know.
   * @default - the known add-on's, or kube-system
   * @format namespace
   */
  readonly namespace?: string;

  /**
   * Installs it before any node. An add-on with a Deployment never turns active that way.
   * @default - true for vpc-cni, kube-proxy and the pod identity agent
   */
  readonly beforeNodes?: boolean;

  /**
   * What an update does with fields that were changed in the cluster.
   * @default "overwrite"
   */
  readonly onConflict?: "overwrite" | "preserve";

  /**
   * Leaves its pods running when the add-on is removed.
   * @default - true for vpc-cni, kube-proxy and CoreDNS
   */
  readonly preserve?: boolean;

  /**
   * Set it to false to do without a core add-on.
   * @default true
   */
  readonly enabled?: boolean;
}

/** Props of `Addon`. */
export interface AddonProps extends AddonOptions {
  /** The cluster to install it in. */
  readonly cluster: ClusterBase;

  /**
   * Its name in EKS's catalogue.
   * @default - the construct's id
   * @literal
   */
  readonly name?: string;
}
