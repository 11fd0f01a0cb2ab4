import { TerraformResource } from "cdktf";
import { allow } from "../aws/policy";
import { Role } from "../aws/role";
import { ClusterSettings } from "../cluster-base/settings";

/** The last two actions are missing from AWS's documentation, but vpc-cni 1.22.1 and later crash without them. */
const IPV6_ACTIONS = [
  ...["AssignIpv6Addresses", "DescribeInstances", "DescribeTags", "DescribeNetworkInterfaces", "DescribeInstanceTypes"],
  ...["DescribeSubnets", "DescribeSecurityGroups"],
].map((action) => `ec2:${action}`);

/** Grants a role the IAM permissions that the VPC CNI needs. There is no AWS managed policy for IPv6. */
export function grantCniPermissions(role: Role, { ipFamily, env }: ClusterSettings): TerraformResource {
  if (ipFamily === "ipv4") return role.attachManaged("AmazonEKS_CNI_Policy");
  const interfaces = `arn:${env.partition}:ec2:*:*:network-interface/*`;
  return role.addPolicy("cni-ipv6", [allow(IPV6_ACTIONS, ["*"]), allow(["ec2:CreateTags"], [interfaces])]);
}
