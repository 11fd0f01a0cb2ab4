// Written from the actions and conditions that Karpenter's reference documents (August 2026).
import { PolicyCondition, PolicyStatement } from "../../aws/options";
import { actionsOf, allow, when } from "../../aws/policy";
import { ClusterSettings } from "../../cluster-base/settings";

const READS = `CapacityReservations Images Instances InstanceStatus InstanceTypeOfferings InstanceTypes LaunchTemplates
  PlacementGroups SecurityGroups SpotPriceHistory Subnets`;

/**
 * IAM conditions that require a request, or an existing resource, to have this cluster's tags and the given Karpenter
 * tag.
 */
function tagged(on: "Request" | "Resource", name: string, karpenterTag: string): PolicyCondition[] {
  const own = [
    when("StringEquals", `aws:${on}Tag/kubernetes.io/cluster/${name}`, "owned"),
    when("StringLike", `aws:${on}Tag/${karpenterTag}`, "*"),
  ];
  return on === "Request" ? [...own, when("StringEquals", "aws:RequestTag/eks:eks-cluster-name", name)] : own;
}

/** The IAM permissions to launch, tag and terminate EC2 instances. */
export function instanceStatements({ env, name }: ClusterSettings): PolicyStatement[] {
  const ec2 = (kinds: string, account = "*"): string[] =>
    kinds.split(" ").map((kind) => `arn:${env.partition}:ec2:${env.region}:${account}:${kind}/*`);
  const [requested, owned] = [
    tagged("Request", name, "karpenter.sh/nodepool"),
    tagged("Resource", name, "karpenter.sh/nodepool"),
  ];
  const launch = actionsOf("ec2", "RunInstances CreateFleet");
  const created = ec2("fleet instance volume network-interface launch-template spot-instances-request");
  return [
    allow(launch, [...ec2("image snapshot", ""), ...ec2("security-group subnet capacity-reservation placement-group")]),
    allow(launch, ec2("launch-template"), ...owned),
    allow([...launch, "ec2:CreateLaunchTemplate"], created, ...requested),
    allow(
      ["ec2:CreateTags"],
      created,
      ...requested,
      when("StringEquals", "ec2:CreateAction", "RunInstances", "CreateFleet", "CreateLaunchTemplate"),
    ),
    allow(
      ["ec2:CreateTags"],
      ec2("instance"),
      ...owned,
      when("StringEqualsIfExists", "aws:RequestTag/eks:eks-cluster-name", name),
      when("ForAllValues:StringEquals", "aws:TagKeys", "eks:eks-cluster-name", "karpenter.sh/nodeclaim", "Name"),
    ),
    allow(actionsOf("ec2", "TerminateInstances DeleteLaunchTemplate"), ec2("instance launch-template"), ...owned),
    // A new account has no service-linked role for EC2 Spot. Karpenter is allowed to create it, because a Terraform
    // resource for it would fail in any account that already has it.
    allow(["iam:CreateServiceLinkedRole"], ["*"], when("StringEquals", "iam:AWSServiceName", "spot.amazonaws.com")),
  ];
}

/** The IAM permissions for instance profiles and the interruption queue, and the read-only permissions. */
export function supportStatements(
  { env, name }: ClusterSettings,
  nodeRoleArn: string,
  queueArn: string,
): PolicyStatement[] {
  const ofClass = (on: "Request" | "Resource"): PolicyCondition[] => [
    ...tagged(on, name, "karpenter.k8s.aws/ec2nodeclass"),
    when("StringEquals", `aws:${on}Tag/topology.kubernetes.io/region`, env.region),
  ];
  const profiles = [env.iamArn("instance-profile/*")];
  const clusterArn = env.arn("eks", `cluster/${name}`);
  return [
    allow(
      ["iam:PassRole"],
      [nodeRoleArn],
      when("StringEquals", "iam:PassedToService", "ec2.amazonaws.com", "ec2.amazonaws.com.cn"),
    ),
    allow(["iam:CreateInstanceProfile"], profiles, ...ofClass("Request")),
    allow(["iam:TagInstanceProfile"], profiles, ...ofClass("Request"), ...ofClass("Resource")),
    allow(
      actionsOf("iam", "AddRoleToInstanceProfile RemoveRoleFromInstanceProfile DeleteInstanceProfile"),
      profiles,
      ...ofClass("Resource"),
    ),
    allow(["iam:GetInstanceProfile"], profiles),
    allow(actionsOf("sqs", "ReceiveMessage DeleteMessage GetQueueUrl"), [queueArn]),
    allow(actionsOf("ec2", READS, "Describe"), ["*"], when("StringEquals", "aws:RequestedRegion", env.region)),
    allow(["ssm:GetParameter"], [`arn:${env.partition}:ssm:${env.region}::parameter/aws/service/*`]),
    allow(["eks:DescribeCluster"], [clusterArn]),
    allow(["pricing:GetProducts", "iam:ListInstanceProfiles"], ["*"]),
    allow(
      ["arc-zonal-shift:GetManagedResource"],
      ["*"],
      when("StringEquals", "arc-zonal-shift:ResourceIdentifier", clusterArn),
    ),
  ];
}
