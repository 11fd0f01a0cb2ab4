// Sources: Amazon EKS User Guide, on the IAM roles of a cluster, nodes, Fargate, Auto Mode and add-ons; the documents
// of AWS's managed policies, as moto 5.1.22 records them. As of 2026-12-26.
import { words } from "./settings";

/**
 * One IAM action that a role needs to do its job. Checks test it in place of the whole policy that usually allows it.
 */
export interface Permission {
  readonly action: string;
  /** The type of resource that the action applies to, if a policy can restrict it to certain resources. */
  readonly on?: "cluster" | "image" | "network-interface";
  readonly policy: string;
  /** The other `KNOWN_POLICIES` that allow the action. */
  readonly alsoIn: string[];
  /** What happens without the permission, as a clause that follows "so" in a message. */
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
const authenticateToEcr = {
  action: "ecr:GetAuthorizationToken",
  alsoIn: [FARGATE, ...REGISTRY],
  harm: "no container image could be pulled from Amazon ECR",
};
const controlInterfaces = { on: "network-interface" as const, policy: CONTROLLER, alsoIn: [CNI, NETWORKING] };

export const PERMISSIONS = {
  cluster: { ...describeInstances, policy: CLUSTER, harm: "no node could join the cluster" },
  autoMode: {
    action: "ec2:RunInstances",
    on: "image",
    policy: "AmazonEKSComputePolicy",
    alsoIn: [],
    harm: "Auto Mode could not launch any node",
  },
  windowsPods: {
    ...controlInterfaces,
    action: "ec2:AssignPrivateIpAddresses",
    harm: "Windows pods would get no IP address",
  },
  podSecurityGroups: {
    ...controlInterfaces,
    action: "ec2:AttachNetworkInterface",
    harm: "pods with security groups would never start",
  },
  node: { ...describeInstances, policy: NODE, harm: "its nodes would never join the cluster" },
  pull: { ...authenticateToEcr, policy: "AmazonEC2ContainerRegistryPullOnly" },
  fargate: { ...authenticateToEcr, policy: FARGATE },
  podIdentity: {
    action: "eks-auth:AssumeRoleForPodIdentity",
    on: "cluster",
    policy: NODE,
    alsoIn: ["AmazonEKSWorkerNodeMinimalPolicy"],
    harm: "pods on its nodes could not get their IAM roles through EKS Pod Identity",
  },
  cni: {
    action: "ec2:DescribeNetworkInterfaces",
    policy: CNI,
    alsoIn: [CLUSTER, SERVICE, BALANCING],
    harm: "vpc-cni would not start and no node would become Ready",
  },
  ebs: {
    action: "ec2:DescribeVolumes",
    policy: EBS,
    alsoIn: [CLUSTER, NODE, "CloudWatchAgentServerPolicy"],
    harm: "the EBS CSI driver could not create any EBS volume",
  },
  autoscaler: {
    action: "autoscaling:DescribeAutoScalingGroups",
    policy: "Cluster Autoscaler's policy",
    alsoIn: [CLUSTER],
    harm: "Cluster Autoscaler would exit with an error",
  },
} satisfies Record<string, Permission>;

/** The AWS managed policies whose contents this table covers. A role with any other policy may have any permission. */
export const KNOWN_POLICIES = new Set([
  ...Object.values(PERMISSIONS).flatMap(({ policy, alsoIn }) => [policy, ...alsoIn]),
  ...words("AmazonEFSCSIDriverPolicy AmazonEKSBlockStoragePolicy AmazonSSMManagedInstanceCore"),
]);
