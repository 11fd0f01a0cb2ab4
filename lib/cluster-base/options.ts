import { IamOptions, IngressRule } from "../aws/options";
import { CommonOptions } from "../core/options";

/** A cluster that the library makes. */
export interface ClusterOptions extends CommonOptions {
  /**
   * The cluster's name.
   * @format cluster-name
   * @literal
   */
  readonly name: string;

  /**
   * The Kubernetes version, such as `"1.36"`. Raising it upgrades the control plane, the add-ons and the nodes.
   * @format version
   * @literal
   */
  readonly version: string;

  /**
   * Who administers the cluster: ARNs, `"sso:<permission set>"`, or `"deployer"` for whoever creates it.
   * An ARN that is a token goes in an access entry with `AmazonEKSClusterAdminPolicy`.
   * @default - nobody, which only passes if an access entry makes an admin
   * @format admin
   * @literal
   */
  readonly admins?: string[];

  /**
   * The family of pod and service addresses. It cannot change later.
   * @default "ipv4"
   */
  readonly ipFamily?: "ipv4" | "ipv6";

  /**
   * The IPv4 range of Kubernetes services. It cannot change later.
   * @default - EKS picks 10.100.0.0/16 or 172.20.0.0/16
   * @format ipv4-cidr
   */
  readonly serviceCidr?: string;

  /**
   * Your own security groups for the control plane, beside the one that EKS makes.
   * @default - none
   * @format security-group-id
   * @tokenList
   */
  readonly securityGroupIds?: string[];

  /**
   * Tags for the security group that EKS makes, beside `tags`.
   * @default - none
   * @text
   */
  readonly securityGroupTags?: Record<string, string>;

  /**
   * Traffic to let in to the control plane.
   * @default - only from the nodes
   */
  readonly ingress?: IngressRule[];

  /**
   * Who can reach the Kubernetes API.
   * @default - public and private
   */
  readonly endpoint?: EndpointOptions;

  /**
   * Whether access comes from access entries, the aws-auth ConfigMap or both. It only moves towards `"API"`.
   * @default "API_AND_CONFIG_MAP"
   */
  readonly authenticationMode?: "API_AND_CONFIG_MAP" | "API" | "CONFIG_MAP";

  /**
   * How the Kubernetes provider signs in. A token lasts 15 minutes; `"exec"` needs the AWS CLI, and never expires.
   * @default "token"
   */
  readonly kubernetesAuth?: "token" | "exec" | "none";

  /**
   * Settings for every role that the library makes for this cluster.
   * @default - no boundary, the path "/", and the cluster's name as the prefix
   */
  readonly iam?: IamOptions;

  /**
   * Your own cluster role, which the library leaves as it is.
   * @default - the library makes one
   * @format role-arn
   */
  readonly roleArn?: string;

  /**
   * More managed policies for the role that the library makes.
   * @default - none
   * @format policy-arn
   */
  readonly policyArns?: string[];

  /**
   * Your own key for Kubernetes secrets.
   * @default - see `createKmsKey`
   * @format key-arn
   */
  readonly kmsKeyArn?: string;

  /**
   * Makes a rotating key for secrets. With no key at all, EKS encrypts them with one of its own.
   * @default - true, unless `kmsKeyArn` is given
   */
  readonly createKmsKey?: boolean;

  /**
   * Who may manage the key that the library makes, beside those whom the account's IAM policies allow.
   * @default - nobody else
   * @format principal-arn
   */
  readonly kmsKeyAdminArns?: string[];

  /**
   * Makes the IAM OIDC provider that IRSA needs.
   * @default true
   */
  readonly oidcProvider?: boolean;

  /**
   * Fetches the issuer's certificate for its thumbprint. Turn it off where Terraform cannot reach the issuer.
   * @default true
   */
  readonly oidcThumbprint?: boolean;

  /**
   * The control plane's logs that go to CloudWatch.
   * @default ["api", "audit", "authenticator"]
   */
  readonly logTypes?: ("api" | "audit" | "authenticator" | "controllerManager" | "scheduler")[];

  /**
   * How long the logs are kept; 0 is for ever.
   * @default 90
   */
  readonly logRetentionDays?: number;

  /**
   * Makes EKS refuse to delete the cluster.
   * @default false
   */
  readonly deletionProtection?: boolean;

  /**
   * Raise it, together with a new `name`, to replace the cluster on purpose. Otherwise such changes fail the plan.
   * @default 1
   * @range 1 1000000
   * @literal
   */
  readonly generation?: number;

  /**
   * Lets EKS run the nodes, the pod network, block storage and load balancing. `{}` turns it on.
   * @default - off
   */
  readonly autoMode?: AutoModeOptions;

  /**
   * Features of vpc-cni. Custom networking follows from the network's `podCidr` or `podSubnetIds`.
   * @default - none
   */
  readonly podNetworking?: PodNetworkingOptions;

  /**
   * An OIDC provider whose users may sign in to Kubernetes. EKS takes one.
   * @default - none
   */
  readonly identityProvider?: IdentityProviderOptions;

  /**
   * What happens when standard support ends: `"standard"` has AWS upgrade the cluster, `"extended"` costs six times as much.
   * @default "extended"
   */
  readonly supportType?: "standard" | "extended";

  /**
   * Lets Application Recovery Controller shift traffic away from an impaired zone.
   * @default false
   */
  readonly zonalShift?: boolean;

  /**
   * How long Terraform waits for the control plane.
   * @default - the AWS provider's: 30, 60 and 15 minutes
   */
  readonly timeouts?: ClusterTimeouts;
}

/** Who can reach the Kubernetes API. */
export interface EndpointOptions {
  /**
   * Serves the API on the internet.
   * @default true
   */
  readonly publicAccess?: boolean;

  /**
   * Serves the API inside the VPC.
   * @default true
   */
  readonly privateAccess?: boolean;

  /**
   * The public ranges that may reach the public endpoint.
   * @default ["0.0.0.0/0"]
   * @format cidr
   * @tokenList
   */
  readonly publicCidrs?: string[];

  /**
   * Ranges that may reach the private endpoint, such as a VPN's.
   * @default - only the nodes may
   * @format cidr
   */
  readonly privateCidrs?: string[];

  /**
   * Security groups whose members may reach the private endpoint, such as a CI runner's.
   * @default - only the nodes may
   * @format security-group-id
   */
  readonly privateSecurityGroupIds?: string[];
}

/** How long Terraform waits for the control plane. */
export interface ClusterTimeouts {
  /**
   * For its creation.
   * @default 30
   * @range 1 10080
   */
  readonly createMinutes?: number;

  /**
   * For each change.
   * @default 60
   * @range 1 10080
   */
  readonly updateMinutes?: number;

  /**
   * For its deletion.
   * @default 15
   * @range 1 10080
   */
  readonly deleteMinutes?: number;
}

/** EKS Auto Mode. */
export interface AutoModeOptions {
  /**
   * The built-in node pools. They run in the private subnets of the control plane's zones.
   * @default ["general-purpose", "system"]
   */
  readonly nodePools?: ("general-purpose" | "system")[];

  /**
   * Your own role for its nodes. It cannot change later.
   * @default - the library makes one
   * @format role-arn
   */
  readonly nodeRoleArn?: string;
}

/** Features of vpc-cni. Each is in place before the first node; nodes that run already must be replaced. */
export interface PodNetworkingOptions {
  /**
   * Gives nodes addresses in /28 blocks, and raises each group's `maxPods` to match.
   * @default false
   */
  readonly prefixDelegation?: boolean;

  /**
   * Enforces Kubernetes network policies.
   * @default false
   */
  readonly networkPolicy?: boolean;

  /**
   * Lets a SecurityGroupPolicy give pods security groups of their own.
   * @default false
   */
  readonly securityGroupsForPods?: boolean;
}

/** An OIDC provider whose users may sign in to Kubernetes. */
export interface IdentityProviderOptions {
  /**
   * The provider's URL.
   * @format issuer-url
   */
  readonly issuerUrl: string;

  /**
   * The audience of its tokens.
   */
  readonly clientId: string;

  /**
   * Its name in EKS.
   * @default "oidc"
   * @format compute-name
   */
  readonly name?: string;

  /**
   * The claim that holds the user's name.
   * @default "sub"
   */
  readonly usernameClaim?: string;

  /**
   * What goes before each user name.
   * @default - the issuer's URL and #
   */
  readonly usernamePrefix?: string;

  /**
   * The claim that holds the user's groups.
   * @default - none
   */
  readonly groupsClaim?: string;

  /**
   * What goes before each group.
   * @default - nothing
   */
  readonly groupsPrefix?: string;

  /**
   * Claims that a token must have.
   * @default - none
   */
  readonly requiredClaims?: Record<string, string>;
}
