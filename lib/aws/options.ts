/** Settings for every IAM role that the library makes for a cluster. */
export interface IamOptions {
  /**
   * The policy that bounds each role.
   * @default - no boundary
   * @format policy-arn
   */
  readonly permissionsBoundaryArn?: string;

  /**
   * The path of each role.
   * @default "/"
   * @format iam-path
   * @literal
   */
  readonly path?: string;

  /**
   * What the name of each role starts with.
   * @default - the cluster's name
   * @format iam-name
   * @literal
   */
  readonly namePrefix?: string;
}

/** Rights for a role that the library makes. */
export interface RoleRightsOptions {
  /**
   * Managed policies to attach.
   * @default - none
   * @format policy-arn
   */
  readonly policyArns?: string[];

  /**
   * Statements for an inline policy.
   * @default - none
   */
  readonly statements?: PolicyStatement[];
}

/** One statement of an IAM policy. */
export interface PolicyStatement {
  /**
   * The actions, such as `s3:GetObject`.
   * @format iam-action
   * @tokenList
   */
  readonly actions: string[];

  /**
   * ARNs, or `*`. IAM's own variables, such as `${aws:username}`, arrive as written.
   * @format iam-resource
   * @tokenList
   */
  readonly resources: string[];

  /**
   * Whether the statement allows or denies.
   * @default "Allow"
   */
  readonly effect?: "Allow" | "Deny";

  /**
   * Conditions that must all hold.
   * @default - none
   */
  readonly conditions?: PolicyCondition[];
}

/** One condition of a policy statement. */
export interface PolicyCondition {
  /** The operator, such as `StringEquals`. */
  readonly test: string;

  /** The context key, such as `aws:RequestedRegion`. */
  readonly variable: string;

  /**
   * The values to compare with.
   * @text
   * @tokenList
   */
  readonly values: string[];
}

/** Traffic to let in. */
export interface IngressRule {
  /**
   * The port, or the first of a range. For ICMP it is the type; protocol `all` takes 0.
   * @range -1 65535
   * @literal
   */
  readonly port: number;

  /**
   * The last port of a range. For ICMP it is the code.
   * @default - only `port`; for ICMP, every code
   * @range -1 65535
   * @literal
   */
  readonly toPort?: number;

  /**
   * The protocol.
   * @default "tcp"
   */
  readonly protocol?: "tcp" | "udp" | "icmp" | "icmpv6" | "all";

  /**
   * IPv4 or IPv6 ranges that may connect.
   * @default - none
   * @format cidr
   */
  readonly cidrs?: string[];

  /**
   * Security groups whose members may connect.
   * @default - none
   * @format security-group-id
   */
  readonly securityGroupIds?: string[];

  /**
   * Shown beside the rule in EC2.
   * @default - none
   * @format rule-description
   */
  readonly description?: string;
}
