import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { KeyPair } from "@cdktf/provider-aws/lib/key-pair";
import { KmsKey } from "@cdktf/provider-aws/lib/kms-key";
import { SecurityGroup } from "@cdktf/provider-aws/lib/security-group";
import { TerraformStack } from "cdktf";
import {
  AccessEntry,
  Addon,
  AwsAuth,
  Cluster,
  ExistingVpc,
  FargateProfile,
  ManagedNodeGroup,
  Preflight,
  SelfManagedNodeGroup,
  WorkloadRole,
} from "cdktf-eks";
import { TerraformData } from "../../lib/core/terraform-data";
import { imageId } from "../../sandbox";
import { extraPath, installExtra } from "../../sandbox/host/tools";
import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";
import { LINUX } from "../support/synth";

const region = "eu-west-1";
const iam = (name) => `arn:aws:iam::123456789012:${name}`;
const image = imageId("AL2023_x86_64_STANDARD", "1.36");
const ALL_RIGHTS = "arn:aws:iam::aws:policy/AdministratorAccess";
const LINKED_POLICY = "arn:aws:iam::aws:policy/aws-service-role/AmazonEKSServiceRolePolicy";
const CUSTOM_NETWORKING = { "vpc-cni": { configuration: { env: { AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: "true" } } } };
const selectors = [{ namespace: "jobs" }];
const trust = (service, ...more) =>
  JSON.stringify({
    Version: "2012-10-17",
    Statement: [
      { Effect: "Allow", Action: ["sts:AssumeRole", ...more], Principal: { Service: `${service}.amazonaws.com` } },
    ],
  });

describeSandbox("plan checks of what the user brings", () => {
  // The oldest Terraform is the strictest judge of these expressions: it cuts no `&&` short.
  beforeAll(() => installExtra("oldest-terraform"));
  const deployment = new Deployment(extraPath("oldest-terraform", "bin/terraform"));
  const aws = (...args) => deployment.sandbox.aws([...args, `--region=${region}`]);
  const ec2 = (...args) => aws("ec2", ...args);
  const subnets: Record<string, string> = {};
  let vpcId, dnsOff, ownGroup, foreignGroup, goodKey, signingKey;

  beforeAll(async () => {
    const vpc = async (range) => (await ec2("create-vpc", `--cidr-block=${range}`)).Vpc.VpcId;
    [vpcId, dnsOff] = await Promise.all([vpc("10.0.0.0/16"), vpc("10.1.0.0/16")]);
    await ec2("modify-vpc-attribute", `--vpc-id=${vpcId}`, "--enable-dns-hostnames");
    const layout = { nat: "a", spare: "b", unrouted: "b", public: "a", full: "c" };
    for (const [index, [name, zone]] of Object.entries(layout).entries()) {
      const where = [`--vpc-id=${vpcId}`, `--availability-zone=${region}${zone}`];
      const range = `10.0.${index}.0/${name === "full" ? 28 : 24}`;
      subnets[name] = (await ec2("create-subnet", ...where, `--cidr-block=${range}`)).Subnet.SubnetId;
    }
    const tableOf = async (name) => {
      const { RouteTableId } = (await ec2("create-route-table", `--vpc-id=${vpcId}`)).RouteTable;
      await ec2("associate-route-table", `--route-table-id=${RouteTableId}`, `--subnet-id=${subnets[name]}`);
      return RouteTableId;
    };
    const leadOut = async (name, target) =>
      ec2("create-route", `--route-table-id=${await tableOf(name)}`, "--destination-cidr-block=0.0.0.0/0", target);
    const { InternetGatewayId } = (await ec2("create-internet-gateway")).InternetGateway;
    await ec2("attach-internet-gateway", `--internet-gateway-id=${InternetGatewayId}`, `--vpc-id=${vpcId}`);
    await leadOut("public", `--gateway-id=${InternetGatewayId}`);
    const { AllocationId } = await ec2("allocate-address");
    const nat = await ec2("create-nat-gateway", `--subnet-id=${subnets.public}`, `--allocation-id=${AllocationId}`);
    await leadOut("nat", `--nat-gateway-id=${nat.NatGateway.NatGatewayId}`);
    await leadOut("spare", `--nat-gateway-id=${nat.NatGateway.NatGatewayId}`);
    await ec2("run-instances", `--image-id=${image}`, `--subnet-id=${subnets.full}`, "--count=7");

    const securityGroup = async (home) =>
      (await ec2("create-security-group", "--group-name=own", "--description=own", `--vpc-id=${home}`)).GroupId;
    [ownGroup, foreignGroup] = await Promise.all([vpcId, dnsOff].map(securityGroup));
    await ec2("create-tags", `--resources=${ownGroup}`, "--tags=Key=kubernetes.io/cluster/nodes,Value=owned");
    const key = async (...args) => (await aws("kms", "create-key", ...args)).KeyMetadata.Arn;
    [goodKey, signingKey] = await Promise.all([key(), key("--key-spec=RSA_2048", "--key-usage=SIGN_VERIFY")]);
    await ec2("create-key-pair", "--key-name=modern", "--key-type=ed25519");
    for (const [name, policy] of Object.entries({
      plane: trust("eks"),
      nodes: trust("ec2"),
      pods: trust("pods.eks", "sts:TagSession"),
      untagged: trust("pods.eks"),
    })) {
      const role = `--role-name=${name}`;
      await aws("iam", "create-role", role, "--path=/team/", `--assume-role-policy-document=${policy}`);
      await aws("iam", "attach-role-policy", role, `--policy-arn=${ALL_RIGHTS}`);
    }
  });

  const use = (build) => deployment.usePlainStack(region, build);

  function addCluster(stack, name, options = {}, more = {}) {
    const nodeSubnetIds = [subnets.nat, subnets.spare];
    const network = new ExistingVpc(stack, `${name}-vpc`, { vpcId, nodeSubnetIds, ...more });
    return new Cluster(stack, name, { name, version: "1.36", admins: ["deployer"], network, ...options });
  }

  const addGroup = (cluster, name, options) =>
    new ManagedNodeGroup(TerraformStack.of(cluster), name, { ...LINUX, cluster, ...options });

  test("each mistake stops the first plan, and names its culprit", async () => {
    use((stack) => {
      // Terraform plans nothing that follows a failed check, so each stage has a cluster of its own.
      Preflight.acknowledge(stack, ["addon-nowhere-to-run"]);
      addCluster(
        stack,
        "plane",
        { roleArn: iam("role/team/pods"), kmsKeyArn: signingKey, securityGroupIds: [ownGroup, foreignGroup] },
        { controlPlaneSubnetIds: [subnets.nat, subnets.full] },
      );
      addCluster(stack, "auto", { roleArn: iam("role/team/plane"), autoMode: {} }, { vpcId: dnsOff });
      addCluster(stack, "admin", { admins: [iam("role/nodes"), iam("user/nobody")] });
      const cluster = addCluster(stack, "nodes", {}, { podSubnetIds: [subnets.nat] });
      addGroup(cluster, "unrouted", { subnetIds: [subnets.nat, subnets.unrouted], roleArn: iam("role/team/plane") });
      addGroup(cluster, "public", { subnetIds: [subnets.public], securityGroupIds: [foreignGroup] });
      addGroup(cluster, "arm", { instanceTypes: ["m7g.large"], imageId: image, disk: { sizeGib: 10 } });
      addGroup(cluster, "system", { os: "bottlerocket", imageId: image, securityGroupIds: [ownGroup] });
      addGroup(cluster, "script", { imageId: image, userDataTemplate: "#!/bin/bash\n/etc/eks/bootstrap.sh nodes\n" });
      addGroup(cluster, "before", { imageId: image, al2023: { beforeJoin: "/etc/eks/bootstrap.sh nodes" } });
      addGroup(cluster, "ahead", { imageId: imageId("AL2023_x86_64_STANDARD", "1.37") });
      addGroup(cluster, "behind", { imageId: imageId("AL2023_x86_64_STANDARD", "1.32") });
      const declared = new IamRole(stack, "role", {
        namePrefix: "own",
        managedPolicyArns: [ALL_RIGHTS],
        assumeRolePolicy: trust("eks"),
      });
      addGroup(cluster, "declared", { roleArn: declared.arn });
      const tagged = new SecurityGroup(stack, "group", { vpcId, tags: { "kubernetes.io/cluster/nodes": "owned" } });
      addGroup(cluster, "tagged", { securityGroupIds: [tagged.id] });
      addCluster(stack, "pools", { autoMode: {} }, { controlPlaneSubnetIds: [subnets.nat, subnets.unrouted] });
      addGroup(cluster, "windows", { os: "windows", remoteAccess: { keyName: "modern" } });
      new SelfManagedNodeGroup(stack, "own", { ...LINUX, cluster, subnetIds: [subnets.public] });
      new FargateProfile(stack, "jobs", { cluster, selectors, subnetIds: [subnets.public] });
      new Addon(stack, "aws-ebs-csi-driver", { cluster, via: "pod-identity", roleArn: iam("role/team/untagged") });
      new AccessEntry(stack, "dev", { cluster, principalArn: iam("role/dev"), groups: ["dev"] });
      addGroup(cluster, "locked", { disk: { kmsKeyArn: new KmsKey(stack, "key").arn } });
      addGroup(cluster, "linked", { policyArns: [ALL_RIGHTS, LINKED_POLICY] });
      addGroup(addCluster(stack, "custom", { addons: CUSTOM_NETWORKING }), "waiting", {});
      addCluster(stack, "traces", { addons: { adot: {} } });
      addCluster(stack, "pinned", {
        addons: { "vpc-cni": { version: "v1.100.0-eksbuild.1" }, "kube-proxy": { version: "v1.32.9-eksbuild.1" } },
      });
    });
    const said = await deployment.refusal();
    const missing = [
      `[role-unusable] demo/plane: roleArn is ${iam("role/team/pods")}, which AWS could not assume for this. In its trust policy, allow eks.amazonaws.com to call sts:AssumeRole.`,
      `[secrets-key-unusable] demo/plane: kmsKeyArn is ${signingKey} (Enabled, RSA_2048, managed by CUSTOMER)`,
      `[security-group-not-in-vpc] demo/plane: securityGroupIds has ${foreignGroup}, which`,
      "[control-plane-subnets-full] demo/plane: EKS needs 5 free addresses in two zones for the control plane, and its subnets have fewer in eu-west-1c.",
      `[role-unusable] demo/auto: roleArn is ${iam("role/team/plane")}, which AWS could not assume for this. In its trust policy, allow eks.amazonaws.com to call sts:AssumeRole and sts:TagSession.`,
      `[vpc-dns-off] demo/auto: vpcId is ${dnsOff}`,
      `[principal-missing] demo/admin/admins: admins has ${iam("role/nodes")}, which does not exist; EKS would refuse it once the cluster is made. Use ${iam("role/team/nodes")}.`,
      `admins has ${iam("user/nobody")}, which does not exist; EKS would refuse it once the cluster is made. Use the ARN of one that does.`,
      `[subnet-has-no-route] demo/unrouted: Nothing in ${subnets.unrouted} could`,
      `[zone-without-pod-subnet] demo/unrouted: podSubnetIds has no subnet in the zone of ${subnets.unrouted},`,
      "[role-unusable] demo/unrouted: ",
      `[subnet-assigns-no-public-address] demo/public: Nodes get no public address in the public subnets ${subnets.public},`,
      "[security-group-not-in-vpc] demo/public: ",
      `[image-unusable] demo/arm: imageId is ${image}, an x86_64 image, which m7g.large cannot boot.`,
      `[image-unusable] demo/arm: imageId is ${image}, whose disk has`,
      `[image-unusable] demo/system: imageId is ${image}, an image of al2023, which cannot use the user data of os "bottlerocket"`,
      `[image-unusable] demo/script: imageId is ${image}, an image of al2023, which cannot use the bootstrap.sh`,
      `[image-unusable] demo/before: imageId is ${image}, an image of al2023, which cannot use the bootstrap.sh that al2023.beforeJoin calls`,
      "an image for Kubernetes 1.37, and a cluster of 1.36 supports only nodes from 1.33 to 1.36",
      "an image for Kubernetes 1.32, and",
      "[role-unusable] demo/declared: roleArn is a role of this stack, which AWS could not assume for this.",
      `[second-cluster-security-group] demo/system: securityGroupIds has ${ownGroup}, with the tag kubernetes.io/cluster/nodes.`,
      "[second-cluster-security-group] demo/tagged: securityGroupIds has a group of this stack, with",
      `[subnet-has-no-route] demo/pools: Nothing in ${subnets.unrouted} could`,
      "[key-pair-unusable] demo/windows: ",
      `[subnet-has-no-route] demo/own: Nothing in ${subnets.public} could`,
      `[fargate-subnet-is-public] demo/jobs: Its subnets include ${subnets.public},`,
      "[role-unusable] demo/aws-ebs-csi-driver: ",
      "[principal-missing] demo/dev: ",
      "[disk-key-closed] demo/locked: ",
      `[policy-unusable] demo/linked: IAM attaches ${LINKED_POLICY} only`,
      "[eni-config-missing] demo/custom/addons/vpc-cni: ",
      "[addon-prerequisite-missing] demo/traces/addons/adot: adot fails to install without cert-manager",
      '[addon-version-too-old] demo/pinned/addons/kube-proxy: version is "v1.32.9-eksbuild.1", but the oldest kube-proxy for Kubernetes 1.36 is v1.33;',
      '[addon-version-too-new] demo/pinned/addons/vpc-cni: version is "v1.100.0-eksbuild.1", but the newest vpc-cni for Kubernetes 1.36 is "v1.29.1-eksbuild.2"',
    ].filter((expected) => !said.includes(expected));
    expect(missing.length > 0 ? [missing, said] : []).toEqual([]);
  });

  test("what does not exist stops it too, at an address that names the rule", async () => {
    use((stack) => {
      const cluster = addCluster(stack, "demo", { kmsKeyArn: goodKey.replace(/.{12}$/, "0".repeat(12)) });
      const remoteAccess = { keyName: "modern.pem" };
      addGroup(cluster, "main", { roleArn: iam("role/none"), imageId: "ami-0123456789abcdef0", remoteAccess });
      addGroup(cluster, "more", { policyArns: [iam("policy/none")] });
    });
    const said = await deployment.refusal();
    for (const rule of [
      "secrets-key-unusable",
      "role-unusable",
      "image-unusable",
      "key-pair-unusable",
      "policy-unusable",
    ])
      expect(said).toMatch(new RegExp(`with data\\.aws_\\w+\\.\\w+_${rule}-`));
  });

  test("valid neighbours plan, as do a role of another account and a check acknowledged late", async () => {
    use((stack) => {
      const cluster = addCluster(stack, "demo", {
        admins: [iam("role/team/nodes"), iam("user/deployer"), "arn:aws:iam::111122223333:role/far"],
        roleArn: iam("role/team/plane"),
        kmsKeyArn: goodKey,
        securityGroupIds: [ownGroup],
        addons: { "vpc-cni": { version: "v1.29.1-eksbuild.2" }, coredns: { version: "v1.13.1-eksbuild.1" } },
      });
      addGroup(cluster, "main", { imageId: image, remoteAccess: { keyName: "modern" }, securityGroupIds: [ownGroup] });
      const declared = new IamRole(stack, "role", {
        namePrefix: "own",
        managedPolicyArns: [ALL_RIGHTS],
        assumeRolePolicy: trust("ec2"),
      });
      addGroup(cluster, "declared", { roleArn: declared.arn, imageId: imageId("AL2023_x86_64_STANDARD", "1.33") });
      const policy = JSON.stringify({ Statement: [{ Effect: "Allow", Principal: { AWS: "*" }, Action: "kms:*" }] });
      addGroup(cluster, "keyed", {
        disk: { kmsKeyArn: new KmsKey(stack, "key", { policy }).arn },
        policyArns: [ALL_RIGHTS],
      });
      for (const name of ["adot", "cert-manager"]) new Addon(stack, name, { cluster });
      Preflight.acknowledge(addGroup(cluster, "waived", { remoteAccess: { keyName: "none" } }), ["key-pair-unusable"]);
      new FargateProfile(stack, "jobs", { cluster, selectors });
      new Addon(stack, "aws-ebs-csi-driver", { cluster, via: "pod-identity", roleArn: iam("role/team/pods") });
    });
    expect(await (await deployment.terraform()).changes()).toContainEqual(expect.stringMatching(/^create aws_eks_cl/));
  });

  test.each([
    [
      "a provisioner",
      (stack) => new TerraformData(stack, "script", { provisioners: [{ type: "local-exec", command: "true" }] }),
    ],
    ["Kubernetes resources", (stack, cluster) => new AwsAuth(stack, "auth", { cluster })],
  ])("a stack with %s may supply what an add-on waits for", async (_means, add) => {
    use((stack) => {
      const cluster = addCluster(stack, "demo", { addons: { ...CUSTOM_NETWORKING, adot: {} } });
      addGroup(cluster, "main", {});
      add(stack, cluster);
    });
    expect(await (await deployment.terraform()).changes()).toContainEqual(
      expect.stringMatching(/^create aws_eks_addon.*adot/),
    );
  });

  test("what the stack makes itself is not looked for, and a running cluster plans on when a principal is gone", async () => {
    await aws("iam", "create-user", "--user-name=leaver");
    const build = (withOwn) => (stack) => {
      const { id } = new SecurityGroup(stack, "made", { vpcId });
      const admins = ["deployer", iam("user/leaver")];
      const cluster = addCluster(stack, "demo", { admins, securityGroupIds: [id] });
      addGroup(cluster, "main", {
        subnetIds: [subnets.nat],
        securityGroupIds: [id],
        remoteAccess: { keyName: withOwn ? "later" : "modern" },
      });
      const declared = new IamRole(stack, "pods", {
        namePrefix: "own",
        assumeRolePolicy: trust("pods.eks", "sts:TagSession"),
      });
      new Addon(stack, "aws-efs-csi-driver", { cluster, via: "pod-identity", roleArn: declared.arn });
      new Addon(stack, "aws-ebs-csi-driver", { cluster, createRole: false });
      new WorkloadRole(stack, "disks", { cluster, namespace: "kube-system", serviceAccount: "ebs-csi-controller-sa" });
      if (!withOwn) return;
      new AccessEntry(stack, "dev", { cluster, principalArn: iam("role/later"), groups: ["dev"] });
      new IamRole(stack, "role", { name: "later", assumeRolePolicy: trust("ec2") });
      new KeyPair(stack, "pair", { keyName: "later", publicKey: "ssh-rsa AAAA" });
    };
    expect(await (await use(build(true)).terraform()).changes()).toContain("create aws_key_pair.pair");

    await use(build(false)).settle();
    await aws("iam", "delete-user", "--user-name=leaver");
    await ec2("delete-key-pair", "--key-name=modern");
    await deployment.expectSettled();
    const terraform = await deployment.terraform();
    await terraform.destroy();
    expect(await terraform.state(".*")).toEqual([]);
  });
});
