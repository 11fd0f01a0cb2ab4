import { imageId } from "../aws/images";
import { list, text } from "../moto/xml";
import type { ClusterContext, Nodegroup } from "./types";
import { DEFAULT_VERSION } from "./versions";

const nameOf = (group: Nodegroup): string => group.resources.autoScalingGroups[0]?.name ?? "";

/** Creates a managed node group's Auto Scaling group. It has no instances, because moto is slow to launch them. */
export async function createAutoScalingGroup({ moto, scope, ec2 }: ClusterContext, group: Nodegroup): Promise<void> {
  const name = nameOf(group);
  await ec2.query("CreateLaunchTemplate", {
    LaunchTemplateName: name,
    "LaunchTemplateData.ImageId": imageId("AL2023_x86_64_STANDARD", DEFAULT_VERSION),
    "LaunchTemplateData.InstanceType": "t3.medium",
  });
  const tags = Object.entries({
    "eks:cluster-name": group.clusterName,
    "eks:nodegroup-name": group.nodegroupName,
    "k8s.io/cluster-autoscaler/enabled": "true",
    [`k8s.io/cluster-autoscaler/${group.clusterName}`]: "owned",
    [`kubernetes.io/cluster/${group.clusterName}`]: "owned",
  }).flatMap(([Key, Value], index) =>
    Object.entries({ Key, Value, PropagateAtLaunch: "true" }).map(([field, value]) => [
      `Tags.member.${index + 1}.${field}`,
      value,
    ]),
  );
  await moto.query(scope, "autoscaling", "CreateAutoScalingGroup", {
    AutoScalingGroupName: name,
    "LaunchTemplate.LaunchTemplateName": name,
    "LaunchTemplate.Version": "1",
    MinSize: "0",
    DesiredCapacity: "0",
    MaxSize: String(group.scalingConfig.maxSize),
    VPCZoneIdentifier: group.subnets.join(","),
    ...Object.fromEntries(tags),
  });
}

export async function deleteAutoScalingGroup({ moto, scope, ec2 }: ClusterContext, group: Nodegroup): Promise<void> {
  const name = nameOf(group);
  await moto.query(scope, "autoscaling", "DeleteAutoScalingGroup", { AutoScalingGroupName: name, ForceDelete: "true" });
  await ec2.query("DeleteLaunchTemplate", { LaunchTemplateName: name });
}

/** Whether a self-managed Auto Scaling group has instances that are tagged for the cluster. */
export async function hasSelfManagedNodes({ moto, scope, cluster }: ClusterContext): Promise<boolean> {
  const groups = list(await moto.query(scope, "autoscaling", "DescribeAutoScalingGroups"), "AutoScalingGroups");
  return groups.some(
    (group) =>
      Number(text(group, "DesiredCapacity")) > 0 &&
      list(group, "Tags").some((tag) => text(tag, "Key") === `kubernetes.io/cluster/${cluster.api.name}`),
  );
}
