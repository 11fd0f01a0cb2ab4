// Written from the actions that the AWS Load Balancer Controller documents (August 2026), narrowed to one cluster.
import { PolicyStatement } from "../aws/options";
import { actionsOf, allow, when } from "../aws/policy";
import { ClusterSettings } from "../cluster-base/settings";

/** The controller sets this tag to the cluster name on every resource that it creates. */
const TAG = "elbv2.k8s.aws/cluster";
const ELB = "elasticloadbalancing";

const READS = [
  ...actionsOf("ec2", "GetCoipPoolUsage GetSecurityGroupsForVpc"),
  `${ELB}:Describe*`,
  ...actionsOf("acm", "ListCertificates DescribeCertificate"),
  ...actionsOf("iam", "ListServerCertificates GetServerCertificate"),
  "cognito-idp:DescribeUserPoolClient",
];

const PROTECTIONS = [
  ...["wafv2", "waf-regional"].flatMap((waf) =>
    actionsOf(waf, "GetWebACL GetWebACLForResource AssociateWebACL DisassociateWebACL"),
  ),
  ...actionsOf("shield", "GetSubscriptionState DescribeProtection CreateProtection DeleteProtection"),
  `${ELB}:SetWebAcl`,
];

const EC2_READS = `AccountAttributes Addresses AvailabilityZones CoipPools Instances InternetGateways IpamPools NetworkInterfaces
  RouteTables SecurityGroups Subnets Tags VpcPeeringConnections Vpcs`;

export function loadBalancerControllerStatements({ env, name }: ClusterSettings): PolicyStatement[] {
  const created = when("StringEquals", `aws:RequestTag/${TAG}`, name);
  const owned = when("StringEquals", `aws:ResourceTag/${TAG}`, name);
  const keepsOwner = when("Null", `aws:RequestTag/${TAG}`, "true");
  const securityGroups = [env.arn("ec2", "security-group/*")];
  const loadBalancers = [env.arn(ELB, "loadbalancer/*"), env.arn(ELB, "targetgroup/*")];
  const listeners = [env.arn(ELB, "listener/*"), env.arn(ELB, "listener-rule/*")];
  return [
    allow([...actionsOf("ec2", EC2_READS, "Describe"), ...READS, ...PROTECTIONS], ["*"]),
    allow(["iam:CreateServiceLinkedRole"], ["*"], when("StringEquals", "iam:AWSServiceName", `${ELB}.amazonaws.com`)),
    // The controller adds inbound rules for its load balancers to the node security groups, which do not have its tag.
    allow(actionsOf("ec2", "CreateSecurityGroup AuthorizeSecurityGroupIngress RevokeSecurityGroupIngress"), ["*"]),
    allow(["ec2:CreateTags"], securityGroups, created, when("StringEquals", "ec2:CreateAction", "CreateSecurityGroup")),
    allow(actionsOf("ec2", "CreateTags DeleteTags DeleteSecurityGroup"), securityGroups, owned, keepsOwner),
    allow(actionsOf(ELB, "CreateLoadBalancer CreateTargetGroup"), ["*"], created),
    allow(
      [`${ELB}:AddTags`],
      loadBalancers,
      created,
      when("StringEquals", `${ELB}:CreateAction`, "CreateLoadBalancer", "CreateTargetGroup"),
    ),
    allow(
      actionsOf(
        ELB,
        `AddTags RemoveTags DeleteLoadBalancer DeleteTargetGroup SetIpAddressType SetSecurityGroups SetSubnets
        ModifyLoadBalancerAttributes ModifyTargetGroup ModifyTargetGroupAttributes ModifyListenerAttributes
        ModifyCapacityReservation ModifyIpPools`,
      ),
      [...loadBalancers, ...listeners],
      owned,
      keepsOwner,
    ),
    // A TargetGroupBinding can refer to a target group that the controller did not create.
    allow(
      actionsOf(
        ELB,
        `RegisterTargets DeregisterTargets CreateListener ModifyListener DeleteListener AddListenerCertificates
        RemoveListenerCertificates CreateRule ModifyRule DeleteRule SetRulePriorities`,
      ),
      [...loadBalancers, ...listeners],
    ),
    allow(actionsOf(ELB, "AddTags RemoveTags"), listeners),
  ];
}
