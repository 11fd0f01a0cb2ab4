import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamRolePolicyAttachment } from "@cdktf/provider-aws/lib/iam-role-policy-attachment";
import { Addon, ClusterAutoscaler, FargateProfile } from "cdktf-eks";
import { describeSandbox } from "../../../sandbox/jest";
import { Account, iamArn, managedPolicy, policyOf, trustOf } from "../../../support/account";
import { Deployment } from "../../../support/deployment";
import { addGroup, ExistingNetwork } from "../../../support/existing-network";
import { testMistakes } from "../../../support/mistakes";
import { DATA_SOURCE } from "../../../support/plan-errors";

const [WORKER, PULL, ALL] = ["AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AdministratorAccess"];
const SERVICE_LINKED = managedPolicy("aws-service-role/AmazonEKSServiceRolePolicy");
const [EC2, EKS, PODS] = [trustOf("ec2"), trustOf("eks"), trustOf("pods.eks", "sts:TagSession")];
const IN_REGION = { StringEquals: { "aws:RequestedRegion": "eu-west-1" } };

const ROLES = {
  plane: [EKS, { policies: ["AmazonEKSClusterPolicy"] }],
  "admin-plane": [EKS, { policies: [ALL] }],
  "bare-plane": [trustOf("eks", "sts:TagSession"), {}],
  nodes: [EC2, { policies: [WORKER, PULL] }],
  "no-pull": [EC2, { policies: [WORKER] }],
  bounded: [EC2, { policies: [WORKER, PULL], boundary: WORKER }],
  outdated: [EC2, { inline: { Action: ["ec2:Describe*", "ecr:*", "eks:DescribeCluster"], Resource: "*" } }],
  narrow: [
    EC2,
    {
      policies: [PULL, "AmazonEKS_CNI_Policy"],
      inline: { Action: "eks-auth:*", Resource: "arn:aws:eks:*:*:cluster/shared" },
    },
  ],
  regional: [EC2, { policies: [WORKER], inline: { Action: "ecr:*", Resource: "*", Condition: IN_REGION } }],
  denied: [EC2, { policies: [WORKER, PULL], inline: { Effect: "Deny", Action: "ecr:*", Resource: "*" } }],
  "bare-fargate": [trustOf("eks-fargate-pods"), {}],
  pods: [PODS, { policies: [ALL] }],
  "bare-pods": [PODS, {}],
  "untagged-pods": [trustOf("pods.eks"), { policies: [ALL] }],
};

const arnOf = (name) => iamArn(`role/team/${name}`);
const byPodIdentity = (role) => ({ via: "pod-identity", roleArn: arnOf(role) });

describeSandbox("plan checks of IAM roles and policies", () => {
  const deployment = Deployment.onOldestTerraform();
  const account = new Account(deployment);
  const network = new ExistingNetwork(account);

  beforeAll(async () => {
    for (const [name, [trust, options]] of Object.entries<any>(ROLES))
      await account.createRole(name, trust, { path: "/team/", ...options });
  });

  const addGroupWith = (stack, name, roleArn) => addGroup(network.sharedCluster(stack), name, { roleArn });
  const declareRole = (stack, id, assumeRolePolicy, policy) =>
    new IamRole(stack, id, { namePrefix: id, assumeRolePolicy, managedPolicyArns: [managedPolicy(policy)] });

  testMistakes(deployment, account.region, {
    "a cluster role that does not trust EKS": (stack) => {
      network.addCluster(stack, "untrusted", { roleArn: arnOf("pods") });
      return [["role-unusable", "demo/untrusted", "roleArn", arnOf("pods"), "eks.amazonaws.com", "sts:AssumeRole"]];
    },
    "an Auto Mode cluster role that does not allow session tags": (stack) => {
      network.addCluster(stack, "auto", { roleArn: arnOf("admin-plane"), autoMode: {} });
      return [["role-unusable", "demo/auto", arnOf("admin-plane"), "eks.amazonaws.com", "sts:TagSession"]];
    },
    "a node role that does not trust EC2, beside an unrelated role of the stack": (stack) => {
      new IamRole(stack, "unrelated", { name: "unrelated", assumeRolePolicy: trustOf("lambda") });
      addGroupWith(stack, "untrusted-nodes", arnOf("admin-plane"));
      return [["role-unusable", "demo/untrusted-nodes", arnOf("admin-plane"), "ec2.amazonaws.com"]];
    },
    "a node role of the stack that does not trust EC2": (stack) => {
      addGroupWith(stack, "declared-trust", declareRole(stack, "for-eks", EKS, ALL).arn);
      return [["role-unusable", "demo/declared-trust", "roleArn", "ec2.amazonaws.com"]];
    },
    "a Pod Identity role that does not allow session tags": (stack) => {
      const cluster = network.sharedCluster(stack);
      new Addon(stack, "aws-efs-csi-driver", { cluster, ...byPodIdentity("untagged-pods") });
      return [["role-unusable", "demo/aws-efs-csi-driver", arnOf("untagged-pods"), "sts:TagSession"]];
    },
    "a role that does not exist": (stack) => {
      addGroupWith(stack, "no-role", arnOf("absent"));
      return [
        ["role-unusable", DATA_SOURCE, "absent"],
        ["role-lacks-rights", DATA_SOURCE, "absent"],
      ];
    },
    "a node role in another account": (stack) => {
      addGroupWith(stack, "foreign", "arn:aws:iam::111122223333:role/nodes");
      return [["other-account", "demo/foreign", "arn:aws:iam::111122223333:role/nodes", "123456789012"]];
    },
    "a cluster role without the permissions for EKS, Auto Mode and security groups for pods": (stack) => {
      const options = { roleArn: arnOf("bare-plane"), autoMode: {}, podNetworking: { securityGroupsForPods: true } };
      addGroup(network.addCluster(stack, "bare", options), "bare-nodes");
      const actions = ["ec2:DescribeInstances", "ec2:RunInstances", "ec2:AttachNetworkInterface"];
      return actions.map((action) => ["role-lacks-rights", "demo/bare", arnOf("bare-plane"), action]);
    },
    "two node groups that share a role which cannot pull from Amazon ECR, beside that unrelated role": (stack) =>
      ["no-pull", "no-pull-either"].map((name) => {
        addGroupWith(stack, name, arnOf("no-pull"));
        return ["role-lacks-rights", `demo/${name}`, arnOf("no-pull"), "ecr:GetAuthorizationToken", PULL];
      }),
    "a node role from before Pod Identity": (stack) => {
      addGroupWith(stack, "outdated", arnOf("outdated"));
      return [["role-lacks-rights", "demo/outdated", arnOf("outdated"), "eks-auth:AssumeRoleForPodIdentity"]];
    },
    "a node role of the stack that cannot pull from Amazon ECR": (stack) => {
      addGroupWith(stack, "declared-policies", declareRole(stack, "worker", EC2, WORKER).arn);
      return [["role-lacks-rights", "demo/declared-policies", "demo/worker", WORKER, "ecr:GetAuthorizationToken"]];
    },
    "roles without policies for Fargate, an add-on and Cluster Autoscaler": (stack) => {
      const cluster = network.sharedCluster(stack);
      const selectors = [{ namespace: "jobs" }];
      new FargateProfile(stack, "jobs", { cluster, selectors, roleArn: arnOf("bare-fargate") });
      new Addon(stack, "aws-ebs-csi-driver", { cluster, ...byPodIdentity("bare-pods") });
      new ClusterAutoscaler(stack, "autoscaler", { cluster, ...byPodIdentity("bare-pods") });
      return [
        ["role-lacks-rights", "demo/jobs", arnOf("bare-fargate"), "ecr:GetAuthorizationToken"],
        ["role-lacks-rights", "demo/aws-ebs-csi-driver", arnOf("bare-pods"), "ec2:DescribeVolumes"],
        ["role-lacks-rights", "demo/autoscaler", arnOf("bare-pods"), "autoscaling:DescribeAutoScalingGroups"],
      ];
    },
    "a policy for a service-linked role": (stack) => {
      addGroup(network.sharedCluster(stack), "linked", { policyArns: [managedPolicy(ALL), SERVICE_LINKED] });
      return [["policy-unusable", "demo/linked", SERVICE_LINKED]];
    },
    "a policy that does not exist": (stack) => {
      addGroup(network.sharedCluster(stack), "no-policy", { policyArns: [iamArn("policy/absent")] });
      return [["policy-unusable", DATA_SOURCE, iamArn("policy/absent")]];
    },
    "IRSA for vpc-cni with a role that is older than the cluster": (stack) => {
      const addons = { "vpc-cni": { via: "irsa", roleArn: arnOf("narrow") } };
      addGroup(network.addCluster(stack, "early", { addons }), "early-nodes");
      return [["irsa-role-predates-cluster", "demo/early/addons/vpc-cni", "roleArn", arnOf("narrow")]];
    },
    "IRSA for vpc-cni without an OIDC provider": (stack) => {
      const options = { oidcProvider: false, addons: { "vpc-cni": { via: "irsa" } } };
      addGroup(network.addCluster(stack, "no-oidc", options), "no-oidc-nodes");
      return [["irsa-provider-missing", "demo/no-oidc/addons/vpc-cni", "oidcProvider"]];
    },
  });

  test("roles that can do their jobs plan, as do those that the simulator cannot judge, and Pod Identity without an OIDC provider", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      const addons = { "vpc-cni": { via: "pod-identity" } };
      const cluster = network.addCluster(stack, "shared", { roleArn: arnOf("plane"), oidcProvider: false, addons });
      for (const role of ["nodes", "bounded", "narrow", "regional", "denied"]) addGroupWith(stack, role, arnOf(role));
      addGroupWith(stack, "declared", declareRole(stack, "for-ec2", EC2, ALL).arn);
      addGroup(cluster, "attached", { policyArns: [managedPolicy(ALL)] });
      new Addon(stack, "aws-ebs-csi-driver", { cluster, ...byPodIdentity("pods") });
    });
    expect(await deployment.planned("aws_eks_node_group")).toHaveLength(7);
  });

  test("a role that the stack creates or attaches a policy to is not judged by what IAM has before the apply", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      const cluster = network.sharedCluster(stack);
      addGroupWith(stack, "completed", arnOf("no-pull"));
      new IamRolePolicyAttachment(stack, "pull", { role: "no-pull", policyArn: managedPolicy(PULL) });

      new Addon(stack, "aws-ebs-csi-driver", { cluster, via: "irsa", roleArn: iamArn("role/volumes") });
      const trust = { Action: "sts:AssumeRoleWithWebIdentity", Principal: { Federated: cluster.oidcProviderArn } };
      new IamRole(stack, "volumes", { name: "volumes", assumeRolePolicy: policyOf(trust) });
    });
    expect(await deployment.planned("aws_iam_role_policy_attachment")).toContain(
      "create aws_iam_role_policy_attachment.pull",
    );
  });
});
