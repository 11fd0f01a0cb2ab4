import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamRolePolicyAttachment } from "@cdktf/provider-aws/lib/iam-role-policy-attachment";
import { ManagedNodeGroup } from "cdktf-eks";
import { extraPath, installExtra } from "../../sandbox/host/tools";
import { describeSandbox } from "../sandbox/jest";
import { Deployment, SMALL } from "../support/deployment";
import { LINUX, patched, stackOf } from "../support/synth";

const arnOf = (name) => `arn:aws:iam::123456789012:role/${name}`;
const managed = (name) => `arn:aws:iam::aws:policy/${name}`;
const document = (statement) =>
  JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });
const groups = (...roles) => ({
  nodeGroups: Object.fromEntries(roles.map((role) => [role, { ...LINUX, roleArn: arnOf(role) }])),
});
const [WORKER, PULL] = ["AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly"];
const NODE_ACTIONS = ["ec2:Describe*", "ecr:*", "eks:DescribeCluster"];
const inRegion = { StringEquals: { "aws:RequestedRegion": "eu-west-1" } };

describeSandbox("plan checks of the rights of a user's roles", () => {
  beforeAll(() => installExtra("oldest-terraform"));
  const deployment = new Deployment(extraPath("oldest-terraform", "bin/terraform"));
  const iam = (...args) => deployment.sandbox.aws(["iam", ...args]);

  beforeAll(async () => {
    const roles: [name: string, service: string, policies: string[], inline?: object, boundary?: string][] = [
      ["plane", "eks", ["AmazonEKSClusterPolicy"]],
      ["bare-plane", "eks", []],
      ["nodes", "ec2", [WORKER, PULL]],
      ["no-pull", "ec2", [WORKER]],
      ["bounded", "ec2", [WORKER, PULL], undefined, managed(WORKER)],
      ["old", "ec2", [], { Action: NODE_ACTIONS, Resource: "*" }],
      [
        "narrow",
        "ec2",
        [PULL, "AmazonEKS_CNI_Policy"],
        { Action: "eks-auth:*", Resource: "arn:aws:eks:*:*:cluster/demo" },
      ],
      ["regional", "ec2", [WORKER], { Action: "ecr:*", Resource: "*", Condition: inRegion }],
      ["denied", "ec2", [WORKER, PULL], { Effect: "Deny", Action: "ecr:*", Resource: "*" }],
      ["fargate", "eks-fargate-pods", []],
      ["pods", "pods.eks", []],
    ];
    await Promise.all(
      roles.map(async ([name, service, policies, inline, boundary]) => {
        const role = `--role-name=${name}`;
        const trust = document({
          Action: ["sts:AssumeRole", "sts:TagSession"],
          Principal: { Service: `${service}.amazonaws.com` },
        });
        await iam(
          "create-role",
          role,
          `--assume-role-policy-document=${trust}`,
          ...(boundary ? [`--permissions-boundary=${boundary}`] : []),
        );
        for (const policy of policies) await iam("attach-role-policy", role, `--policy-arn=${managed(policy)}`);
        if (inline) await iam("put-role-policy", role, "--policy-name=own", `--policy-document=${document(inline)}`);
      }),
    );
  });

  const lacks = (said) =>
    said
      .match(/\[role-lacks-rights\] \S+ \S+ is \S+ which may not call [\w:-]+/g)
      .map((one) => one.replace(/.*role\/(\S+), .* /, "$1 "))
      .sort();

  test("each missing right stops the first plan", async () => {
    const byPodIdentity = { via: "pod-identity", roleArn: arnOf("pods") };
    const said = await deployment
      .use({
        ...groups("no-pull", "old"),
        cluster: { roleArn: arnOf("bare-plane"), autoMode: {}, podNetworking: { securityGroupsForPods: true } },
        fargateProfiles: { jobs: { selectors: [{ namespace: "jobs" }], roleArn: arnOf("fargate") } },
        addons: { "aws-ebs-csi-driver": byPodIdentity, "vpc-cni": { via: "irsa", roleArn: arnOf("narrow") } },
        clusterAutoscaler: byPodIdentity,
      })
      .refusal();
    expect(lacks(said)).toEqual([
      "bare-plane ec2:AttachNetworkInterface",
      "bare-plane ec2:DescribeInstances",
      "bare-plane ec2:RunInstances",
      "fargate ecr:GetAuthorizationToken",
      "no-pull ecr:GetAuthorizationToken",
      "old eks-auth:AssumeRoleForPodIdentity",
      "pods autoscaling:DescribeAutoScalingGroups",
      "pods ec2:DescribeVolumes",
    ]);
    expect(said).toContain(`Attach ${PULL} to it`);
    expect(said).toContain("[irsa-role-predates-cluster] demo/cluster/addons/vpc-cni: ");
  });

  test("a role that may do its job plans, as does one that the simulator cannot judge", async () => {
    deployment.use({
      ...groups("nodes", "bounded", "narrow", "regional", "denied"),
      cluster: { roleArn: arnOf("plane") },
    });
    expect(await (await deployment.terraform()).changes()).toContainEqual(
      expect.stringMatching(/^create aws_eks_node/),
    );
  });

  test("IRSA for vpc-cni with no OIDC provider stops the first plan, and Pod Identity does not", async () => {
    const by = (via) => deployment.use({ cluster: { oidcProvider: false }, addons: { "vpc-cni": { via } } });
    expect(await by("irsa").refusal()).toContain("[irsa-provider-missing] demo/cluster/addons/vpc-cni: ");
    expect(await (await by("pod-identity").terraform()).changes()).toContainEqual(
      expect.stringMatching(/^create aws_eks_addon/),
    );
  });

  test("a declared role without a policy stops the first plan", async () => {
    deployment.use((app) => {
      const stack = stackOf(SMALL)(app);
      const trust = document({ Action: "sts:AssumeRole", Principal: { Service: "ec2.amazonaws.com" } });
      const { arn } = new IamRole(stack, "own", { assumeRolePolicy: trust, managedPolicyArns: [managed(WORKER)] });
      new ManagedNodeGroup(stack, "more", { ...LINUX, cluster: stack.cluster, roleArn: arn });
    });
    expect(await deployment.refusal()).toContain(
      `[role-lacks-rights] demo/more: roleArn is the role demo/own, whose policies ["${WORKER}"] do not allow ecr:GetAuthorizationToken;`,
    );
  });

  test("a stack that makes roles or attaches policies itself is not judged by what IAM has now", async () => {
    deployment.use((app) => {
      const stack = stackOf(
        patched(SMALL, {
          ...groups("no-pull"),
          addons: { "aws-ebs-csi-driver": { via: "irsa", roleArn: arnOf("disks") } },
        }),
      )(app);
      new IamRole(stack, "disks", {
        name: "disks",
        assumeRolePolicy: document({
          Action: "sts:AssumeRoleWithWebIdentity",
          Principal: { Federated: stack.cluster.oidcProviderArn },
        }),
      });
      new IamRolePolicyAttachment(stack, "pull", { role: "no-pull", policyArn: managed(PULL) });
    });
    expect(await (await deployment.terraform()).changes()).toContain("create aws_iam_role_policy_attachment.pull");
  });

  test("a running group is simulated again only when it gets another role", async () => {
    const withRole = (role) => ({ nodeGroups: { main: { roleArn: arnOf(role) } } });
    const terraform = await deployment.use(withRole("nodes")).settle();
    await iam("detach-role-policy", "--role-name=nodes", `--policy-arn=${managed(PULL)}`);
    await deployment.expectSettled();
    expect(lacks(await deployment.use(withRole("no-pull")).refusal())).toEqual(["no-pull ecr:GetAuthorizationToken"]);
    await terraform.destroy();
    expect(await terraform.state(".*")).toEqual([]);
  });
});
