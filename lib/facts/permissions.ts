// Sources: Amazon EKS User Guide, on the IAM roles of a cluster, nodes, Fargate, Auto Mode and add-ons; the documents
// of AWS's managed policies, as moto 5.1.22 records them. As of 2026-12-26.
import { words } from "./settings";

/** One call without which a role cannot do its job. It stands for the policy that usually grants it. */
export interface Permission {
  readonly action: string;
  /** What the call is on, where a policy can narrow it down. */
  readonly on?: "cluster" | "image" | "network-interface";
  readonly policy: string;
  /** The other `KNOWN_POLICIES` that allow the action. */
  readonly alsoIn: string[];
  /** What happens without it. */
  readonly harm: string;
}

const CLUSTER = "AmazonEKSClusterPolicy";
const SERVICE = "AmazonEKSServicePolicy";
const NODE = "AmazonEKSWorkerNodePolicy";
const CNI = "AmazonEKS_CNI_Policy";
const EBS = "AmazonEBSCSIDriverPolicy";
const CONTROLLER = "AmazonEKSVPCResourceController";
const FARGATE = "AmazonEKSFargatePodExecutionRolePolicy";
const BALANCING = "AmazonEKSLoadBalancingPolicy";
const NETWORKING = "AmazonEKSNetworkingPolicy";
const REGISTRY = words("PullOnly ReadOnly PowerUser FullAccess").map((kind) => `AmazonEC2ContainerRegistry${kind}`);

const describeInstances = { action: "ec2:DescribeInstances", alsoIn: [CLUSTER, SERVICE, NODE, CNI, EBS, BALANCING] };
const signInToEcr = {
  action: "ecr:GetAuthorizationToken",
  alsoIn: [FARGATE, ...REGISTRY],
  harm: "no image could be pulled",
};
const controlInterfaces = { on: "network-interface" as const, policy: CONTROLLER, alsoIn: [CNI, NETWORKING] };

export const PERMISSIONS = {
  cluster: { ...describeInstances, policy: CLUSTER, harm: "no node could join" },
  autoMode: {
    action: "ec2:RunInstances",
    on: "image",
    policy: "AmazonEKSComputePolicy",
    alsoIn: [],
    harm: "Auto Mode could start no node",
  },
  windowsPods: {
    ...controlInterfaces,
    action: "ec2:AssignPrivateIpAddresses",
    harm: "Windows pods would get no address",
  },
  podSecurityGroups: {
    ...controlInterfaces,
    action: "ec2:AttachNetworkInterface",
    harm: "pods with security groups would never start",
  },
  node: { ...describeInstances, policy: NODE, harm: "its nodes would never join" },
  pull: { ...signInToEcr, policy: "AmazonEC2ContainerRegistryPullOnly" },
  fargate: { ...signInToEcr, policy: FARGATE },
  podIdentity: {
    action: "eks-auth:AssumeRoleForPodIdentity",
    on: "cluster",
    policy: NODE,
    alsoIn: ["AmazonEKSWorkerNodeMinimalPolicy"],
    harm: "no pod on its nodes would get its role",
  },
  cni: {
    action: "ec2:DescribeNetworkInterfaces",
    policy: CNI,
    alsoIn: [CLUSTER, SERVICE, BALANCING],
    harm: "vpc-cni would ready no node",
  },
  ebs: {
    action: "ec2:DescribeVolumes",
    policy: EBS,
    alsoIn: [CLUSTER, NODE, "CloudWatchAgentServerPolicy"],
    harm: "no volume could be made",
  },
  autoscaler: {
    action: "autoscaling:DescribeAutoScalingGroups",
    policy: "Cluster Autoscaler's policy",
    alsoIn: [CLUSTER],
    harm: "the autoscaler would exit",
  },
} satisfies Record<string, Permission>;

/** The managed policies of which the table is sure. A role with any other may have any right. */
export const KNOWN_POLICIES = new Set([
  ...Object.values(PERMISSIONS).flatMap(({ policy, alsoIn }) => [policy, ...alsoIn]),
  ...words("AmazonEFSCSIDriverPolicy AmazonEKSBlockStoragePolicy AmazonSSMManagedInstanceCore"),
]);
