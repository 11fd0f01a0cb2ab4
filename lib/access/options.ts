import { RoleRightsOptions } from "../aws/options";
import { ClusterBase } from "../cluster-base/cluster-base";
import { CommonOptions } from "../core/options";

/** Access to the cluster for one IAM role or user. */
export interface AccessEntryOptions extends CommonOptions {
  /**
   * The role or user, with its path.
   * @default - see `ssoPermissionSet`
   * @format principal-arn
   */
  readonly principalArn?: string;

  /**
   * An Identity Center permission set whose role to look up, in place of `principalArn`.
   * @default - see `principalArn`
   * @format permission-set
   * @literal
   */
  readonly ssoPermissionSet?: string;

  /**
   * The name that Kubernetes knows the principal by.
   * @default - EKS derives one from the ARN
   */
  readonly username?: string;

  /**
   * Kubernetes groups, for your own RBAC bindings.
   * @default - none
   */
  readonly groups?: string[];

  /**
   * EKS access policies.
   * @default - none
   */
  readonly policies?: AccessPolicy[];
}

/** An EKS access policy, and where it applies. */
export interface AccessPolicy {
  /**
   * Its name, such as `AmazonEKSViewPolicy`, or its ARN.
   * @literal
   */
  readonly name: string;

  /**
   * The namespaces that it is limited to. A name may end in `*`.
   * @default - the whole cluster
   */
  readonly namespaces?: string[];
}

/** Props of `AccessEntry`. */
export interface AccessEntryProps extends AccessEntryOptions {
  /** The cluster to give access to. */
  readonly cluster: ClusterBase;
}

/** The aws-auth ConfigMap. Every node role that the library knows is in it too. */
export interface AwsAuthOptions extends CommonOptions {
  /**
   * IAM roles. Their paths are dropped, as aws-auth requires.
   * @default - none
   */
  readonly roles?: AwsAuthMapping[];

  /**
   * IAM users.
   * @default - none
   */
  readonly users?: AwsAuthMapping[];

  /**
   * Accounts whose every principal may sign in, under its ARN as the user name.
   * @default - none
   * @format account-id
   */
  readonly accounts?: string[];

  /**
   * Takes over a ConfigMap that exists already, as it does once a cluster has had managed nodes or Fargate.
   * @default false
   */
  readonly adopt?: boolean;
}

/** One row of aws-auth. */
export interface AwsAuthMapping {
  /** The role or user. */
  readonly arn: string;

  /** The name that Kubernetes knows it by. */
  readonly username: string;

  /** Its Kubernetes groups. */
  readonly groups: string[];
}

/** Props of `AwsAuth`. */
export interface AwsAuthProps extends AwsAuthOptions {
  /** The cluster whose ConfigMap this is. */
  readonly cluster: ClusterBase;
}

/** An IAM role for the pods of one service account. */
export interface WorkloadRoleOptions extends CommonOptions, RoleRightsOptions {
  /**
   * The service account's namespace. With IRSA it may hold the wildcards `*` and `?`.
   * @default - the preset's; without one it is required
   */
  readonly namespace?: string;

  /**
   * The service account's name. With IRSA it may hold wildcards.
   * @default - the preset's; without one it is required
   */
  readonly serviceAccount?: string;

  /**
   * The rights of a well-known controller, and its chart's usual namespace and service account.
   * @default - none
   */
  readonly preset?: "aws-load-balancer-controller" | "external-dns" | "cert-manager" | "external-secrets";

  /**
   * What the preset may touch: hosted zones for external-dns and cert-manager; secrets, parameters and their keys
   * for External Secrets.
   * @default - none
   * @format iam-resource
   * @tokenList
   */
  readonly resourceArns?: string[];

  /**
   * How the pods get the role. Pod Identity does not work on Fargate or Windows.
   * @default "pod-identity"
   */
  readonly via?: "pod-identity" | "irsa";

  /**
   * Creates the service account too, with IRSA's annotation where that is needed. Its namespace must exist.
   * @default false
   */
  readonly createServiceAccount?: boolean;
}

/** Props of `WorkloadRole`. */
export interface WorkloadRoleProps extends WorkloadRoleOptions {
  /** The cluster that the pods run in. */
  readonly cluster: ClusterBase;

  /**
   * What the role's name says it is for.
   * @default - the construct's id
   * @literal
   */
  readonly name?: string;
}
