import { IngressRule, RoleRightsOptions } from "../aws/options";
import { ClusterBase } from "../cluster-base/cluster-base";
import { CommonOptions } from "../core/options";
import { Al2023Options, BootstrapScriptOptions, BottlerocketOptions } from "./os/options";

/** A group of EC2 nodes, managed or self-managed. */
export interface NodeGroupOptions extends CommonOptions, RoleRightsOptions {
  /** The operating system. `"windows"` is Server 2022 Core; `amiType` selects the others. */
  readonly os: "bottlerocket" | "al2023" | "al2" | "windows";

  /**
   * Settings for os `"bottlerocket"`.
   * @default - none
   */
  readonly bottlerocket?: BottlerocketOptions;

  /**
   * Scripts and settings for os `"al2023"`.
   * @default - none
   */
  readonly al2023?: Al2023Options;

  /**
   * Scripts and arguments for os `"al2"`.
   * @default - none
   */
  readonly al2?: BootstrapScriptOptions;

  /**
   * PowerShell scripts and arguments for os `"windows"`.
   * @default - none
   */
  readonly windows?: BootstrapScriptOptions;

  /**
   * The instance types, most wanted first, all of one architecture. The image follows from them.
   * @format instance-type
   * @literal
   */
  readonly instanceTypes: string[];

  /**
   * How the instances are bought.
   * @default "on-demand"
   */
  readonly capacity?: "on-demand" | "spot" | "capacity-block";

  /**
   * A capacity reservation or capacity block to launch into. Set `zones` to its zone.
   * @default - none
   * @format reservation-id
   */
  readonly capacityReservationId?: string;

  /**
   * The fewest nodes.
   * @default 1
   */
  readonly minSize?: number;

  /**
   * The most nodes.
   * @default - 3, or the largest other size
   */
  readonly maxSize?: number;

  /**
   * The size at creation. Afterwards an autoscaler owns it.
   * @default - minSize
   */
  readonly initialSize?: number;

  /**
   * A size that every apply restores. Leave it out beside an autoscaler.
   * @default - the live size
   */
  readonly desiredSize?: number;

  /**
   * Kubernetes labels for the nodes.
   * @default - only nodegroup=<name>
   */
  readonly labels?: Record<string, string>;

  /**
   * Kubernetes taints for the nodes.
   * @default - none
   */
  readonly taints?: Taint[];

  /**
   * The most pods on a node.
   * @default - as many as the instance has addresses for
   * @range 1 10000
   * @literal
   */
  readonly maxPods?: number;

  /**
   * The disk that holds images and pods. On Bottlerocket it is the data volume.
   * @default - 50 GiB of encrypted gp3
   */
  readonly disk?: DiskOptions;

  /**
   * Puts images, pods' scratch space and logs on the instance's NVMe disks, striped together.
   * @default false
   */
  readonly localDisks?: boolean;

  /**
   * The tier of subnets to run in.
   * @default "private"
   */
  readonly subnets?: "private" | "public" | "intra";

  /**
   * The subnets to run in, in place of `subnets`.
   * @default - see `subnets`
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

  /**
   * Pins the group to a Kubernetes version, so that it stays when the cluster moves.
   * @default - the cluster's
   * @format version
   * @literal
   */
  readonly version?: string;

  /**
   * Pins a release of the image, such as `"1.36.1-20261201"` or, for Bottlerocket, `"1.52.0-b0a1c2d3"`.
   * @default - the newest when the group gets its version
   * @literal
   */
  readonly releaseVersion?: string;

  /**
   * EKS's name for the image, such as `"AL2023_x86_64_NVIDIA"`.
   * @default - derived from `os` and `instanceTypes`
   * @literal
   */
  readonly amiType?: string;

  /**
   * Uses the FIPS variant of the image, which Bottlerocket has.
   * @default false
   */
  readonly fips?: boolean;

  /**
   * Your own image, built on the one that `os` names. The library then writes the whole bootstrap.
   * @default - AWS's image
   * @format image-id
   */
  readonly imageId?: string;

  /**
   * Your own user data: the text itself, with `{{eks.…}}` placeholders. `""` means no user data.
   * @default - the library writes it
   * @file
   * @literal
   */
  readonly userDataTemplate?: string;

  /**
   * Your own node role, which the library leaves as it is.
   * @default - the library makes one for this group
   * @format role-arn
   */
  readonly roleArn?: string;

  /**
   * Your own security groups, beside the cluster's.
   * @default - none
   * @format security-group-id
   * @tokenList
   */
  readonly securityGroupIds?: string[];

  /**
   * Traffic to let in to the nodes.
   * @default - only from the cluster
   */
  readonly ingress?: IngressRule[];

  /**
   * SSH or, on Windows, Remote Desktop. No port opens unless you name its sources.
   * @default - off
   */
  readonly remoteAccess?: RemoteAccessOptions;

  /**
   * Lets Systems Manager open a shell on the nodes, with no port open.
   * @default false
   */
  readonly sessionManager?: boolean;

  /**
   * Elastic Fabric Adapters, one on each network card. The group must lie in one zone.
   * @default - off
   */
  readonly efa?: EfaOptions;

  /**
   * At 1 only host-network pods reach instance metadata. At 2 every pod does, and gets the node's role.
   * @default 1
   * @range 1 64
   */
  readonly imdsHopLimit?: number;

  /**
   * Sends EC2's metrics every minute, at a price.
   * @default false
   */
  readonly detailedMonitoring?: boolean;

  /**
   * The share of nodes that an update replaces at once.
   * @default 33
   * @range 1 100
   * @literal
   */
  readonly maxUnavailablePercent?: number;

  /**
   * The number of nodes that an update replaces at once, in place of the share. Managed groups only.
   * @default - see `maxUnavailablePercent`
   * @range 1 100
   */
  readonly maxUnavailable?: number;

  /**
   * Replaces a node even when a disruption budget keeps its pods from being evicted. Managed groups only.
   * @default false
   */
  readonly forceUpdate?: boolean;

  /**
   * Lets EKS replace unhealthy nodes. The add-on eks-node-monitoring-agent makes it see more. Managed groups only.
   * In China and GovCloud, which may lack it, only a value that you set is sent: write `false` to turn it off again.
   * @default false
   */
  readonly nodeRepair?: boolean;

  /**
   * How long Terraform waits for the group to come up.
   * @default - the AWS provider's: 60 for a managed group, 10 for a self-managed one
   * @range 1 10080
   */
  readonly createTimeoutMinutes?: number;

  /**
   * How long Terraform waits for an update.
   * @default 180
   * @range 1 10080
   */
  readonly updateTimeoutMinutes?: number;

  /**
   * How long Terraform waits for the group to go.
   * @default - the AWS provider's: 60 for a managed group, 10 for a self-managed one
   * @range 1 10080
   */
  readonly deleteTimeoutMinutes?: number;
}

/** Props of `ManagedNodeGroup`. */
export interface ManagedNodeGroupProps extends NodeGroupOptions {
  /** The cluster to join. */
  readonly cluster: ClusterBase;

  /**
   * The group's name. AWS adds a suffix, so that a replacement can exist beside the group that it replaces.
   * @default - the construct's id
   * @literal
   */
  readonly name?: string;
}

/** A node group on an Auto Scaling group of your own. */
export interface SelfManagedNodeGroupOptions extends NodeGroupOptions {
  /**
   * With capacity `"spot"`, how many of the first nodes are on-demand all the same.
   * @default 0
   * @range 0 100000
   */
  readonly onDemandBase?: number;

  /**
   * With capacity `"spot"`, the share of the further nodes that is on-demand.
   * @default 0
   * @range 0 100
   */
  readonly onDemandPercent?: number;

  /**
   * Set it to false when `roleArn` has an access entry already.
   * @default true
   */
  readonly createAccessEntry?: boolean;
}

/** Props of `SelfManagedNodeGroup`. */
export interface SelfManagedNodeGroupProps extends SelfManagedNodeGroupOptions {
  /** The cluster to join. */
  readonly cluster: ClusterBase;

  /**
   * The group's name, for its `nodegroup` label and the names of its resources.
   * @default - the construct's id
   * @literal
   */
  readonly name?: string;
}

/** SSH or Remote Desktop access to the nodes. */
export interface RemoteAccessOptions {
  /**
   * Your own EC2 key pair.
   * @default - one is generated, and its private key is kept in Terraform's state
   */
  readonly keyName?: string;

  /**
   * Ranges that may connect.
   * @default - none
   * @format cidr
   */
  readonly sourceCidrs?: string[];

  /**
   * Security groups whose members may connect.
   * @default - none
   * @format security-group-id
   */
  readonly sourceSecurityGroupIds?: string[];
}

/** Elastic Fabric Adapters. Pods need AWS's EFA device plugin to use them. */
export interface EfaOptions {
  /**
   * Your own cluster placement group.
   * @default - the library makes one
   */
  readonly placementGroupName?: string;

  /**
   * Without a placement group, nodes are further apart, but can come from any capacity and from several zones.
   * @default true
   */
  readonly createPlacementGroup?: boolean;
}

/** A Kubernetes taint. */
export interface Taint {
  /** Its key. */
  readonly key: string;

  /**
   * Its value.
   * @default - none
   */
  readonly value?: string;

  /** What it does to pods that do not tolerate it. */
  readonly effect: "NoSchedule" | "PreferNoSchedule" | "NoExecute";
}

/** A node's disk. It is always encrypted. */
export interface DiskOptions {
  /**
   * Its size.
   * @default 50
   * @range 1 65536
   */
  readonly sizeGib?: number;

  /**
   * Its EBS type.
   * @default "gp3"
   */
  readonly type?: "gp3" | "gp2" | "io1" | "io2";

  /**
   * Its IOPS. io1 and io2 need them, and gp2 takes none. 0 is the same as leaving it out.
   * @default - 3000 for gp3
   */
  readonly iops?: number;

  /**
   * Its throughput in MiB/s, for gp3 only: 125 or more. 0 is the same as leaving it out.
   * @default - 125
   * @range 0 2000
   */
  readonly throughput?: number;

  /**
   * Your own key. Its policy must let Auto Scaling use it.
   * @default - the account's default EBS key
   * @format key-arn
   */
  readonly kmsKeyArn?: string;

  /**
   * Encrypts with a key that the library makes for the cluster's disks, and that Auto Scaling may use.
   * @default false
   */
  readonly createKmsKey?: boolean;
}
