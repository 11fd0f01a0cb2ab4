import { KeyPair } from "@cdktf/provider-aws/lib/key-pair";
import { KmsKey } from "@cdktf/provider-aws/lib/kms-key";
import { SecurityGroup } from "@cdktf/provider-aws/lib/security-group";
import { Preflight } from "cdktf-eks";
import { imageId } from "../../../../sandbox";
import { describeSandbox } from "../../../sandbox/jest";
import { Account, policyOf } from "../../../support/account";
import { Deployment } from "../../../support/deployment";
import { addGroup, ExistingNetwork } from "../../../support/existing-network";
import { testMistakes } from "../../../support/mistakes";
import { DATA_SOURCE } from "../../../support/plan-errors";

const amiFor = (version) => imageId("AL2023_x86_64_STANDARD", version);
const AMI = amiFor("1.36");
const CLUSTER_TAG = "kubernetes.io/cluster/shared";
const BOOTSTRAP = "/etc/eks/bootstrap.sh shared";

describeSandbox("plan checks of AMIs, key pairs, KMS keys and security groups", () => {
  const deployment = Deployment.onOldestTerraform();
  const account = new Account(deployment);
  const network = new ExistingNetwork(account);
  let taggedGroup, foreignGroup, symmetricKey, signingKey;

  beforeAll(async () => {
    taggedGroup = await network.createSecurityGroup("tagged");
    await account.ec2("CreateTags", { "ResourceId.1": taggedGroup, "Tag.1.Key": CLUSTER_TAG, "Tag.1.Value": "owned" });
    foreignGroup = await network.createSecurityGroup("foreign", await network.createVpc("10.1.0.0/16"));
    symmetricKey = await account.createKey();
    signingKey = await account.createKey({ KeySpec: "RSA_2048", KeyUsage: "SIGN_VERIFY" });
    await account.ec2("CreateKeyPair", { KeyName: "modern", KeyType: "ed25519" });
  });

  const addNodes = (stack, name, options) => addGroup(network.sharedCluster(stack), name, options);

  testMistakes(deployment, account.region, {
    "an AMI for another architecture, and larger than the root volume": (stack) => {
      addNodes(stack, "arm", { instanceTypes: ["m7g.large"], imageId: AMI, disk: { sizeGib: 10 } });
      return [
        ["image-unusable", "demo/arm", "imageId", AMI, "x86_64", "m7g.large"],
        ["image-unusable", "demo/arm", "imageId", AMI, "disk.sizeGib"],
      ];
    },
    "an AMI of another operating system": (stack) => {
      addNodes(stack, "system", { os: "bottlerocket", imageId: AMI });
      return [["image-unusable", "demo/system", AMI, "al2023", "bottlerocket"]];
    },
    "an Amazon Linux 2023 AMI whose user data calls bootstrap.sh": (stack) => {
      addNodes(stack, "template", { imageId: AMI, userDataTemplate: `#!/bin/bash\n${BOOTSTRAP}\n` });
      addNodes(stack, "script", { imageId: AMI, al2023: { beforeJoin: BOOTSTRAP } });
      return [
        ["image-unusable", "demo/template", AMI, "bootstrap.sh", "userDataTemplate"],
        ["image-unusable", "demo/script", AMI, "bootstrap.sh", "al2023.beforeJoin"],
      ];
    },
    "AMIs newer than the control plane, and four minor versions older": (stack) =>
      Object.entries({ ahead: "1.37", behind: "1.32" }).map(([name, version]) => {
        addNodes(stack, name, { imageId: amiFor(version) });
        return ["image-unusable", `demo/${name}`, amiFor(version), version, "1.33", "1.36"];
      }),
    "an AMI that does not exist": (stack) => {
      addNodes(stack, "no-ami", { imageId: "ami-0123456789abcdef0" });
      return [["image-unusable", DATA_SOURCE]];
    },
    "an ED25519 key pair on Windows": (stack) => {
      addNodes(stack, "windows", { os: "windows", remoteAccess: { keyName: "modern" } });
      return [["key-pair-unusable", "demo/windows", "remoteAccess.keyName", "modern"]];
    },
    "a key pair that does not exist, beside an unrelated one of the stack": (stack) => {
      new KeyPair(stack, "unrelated", { keyName: "unrelated", publicKey: "ssh-rsa AAAA" });
      addNodes(stack, "no-key-pair", { remoteAccess: { keyName: "modern.pem" } });
      return [["key-pair-unusable", DATA_SOURCE]];
    },
    "an asymmetric KMS key for secrets": (stack) => {
      network.addCluster(stack, "signing", { kmsKeyArn: signingKey });
      return [["secrets-key-unusable", "demo/signing", "kmsKeyArn", signingKey, "RSA_2048"]];
    },
    "a KMS key for secrets that does not exist": (stack) => {
      const kmsKeyArn = symmetricKey.replace(/.{12}$/, "0".repeat(12));
      network.addCluster(stack, "no-key", { kmsKeyArn });
      return [["secrets-key-unusable", DATA_SOURCE, kmsKeyArn]];
    },
    "a KMS key of the stack for EBS volumes, with the default key policy": (stack) => {
      addNodes(stack, "locked", { disk: { kmsKeyArn: new KmsKey(stack, "key").arn } });
      return [["disk-key-closed", "demo/locked", "disk.kmsKeyArn"]];
    },
    "a security group of another VPC, on the control plane and on nodes": (stack) => {
      network.addCluster(stack, "plane", { securityGroupIds: [taggedGroup, foreignGroup] });
      addNodes(stack, "foreign", { securityGroupIds: [foreignGroup] });
      return ["demo/plane", "demo/foreign"].map((path) => [
        "security-group-not-in-vpc",
        path,
        "securityGroupIds",
        foreignGroup,
        network.vpcId,
      ]);
    },
    "a security group with the cluster's tag on nodes, whether it exists or the stack creates it": (stack) => {
      addNodes(stack, "tagged", { securityGroupIds: [taggedGroup] });
      const { id } = new SecurityGroup(stack, "group", { vpcId: network.vpcId, tags: { [CLUSTER_TAG]: "owned" } });
      addNodes(stack, "declared", { securityGroupIds: [id] });
      return [
        ["second-cluster-security-group", "demo/tagged", "securityGroupIds", taggedGroup, CLUSTER_TAG],
        ["second-cluster-security-group", "demo/declared", "securityGroupIds", CLUSTER_TAG],
      ];
    },
  });

  test("valid neighbours plan, as do a key pair that the stack creates and a check acknowledged late", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      // The security group's tag is for another cluster than this one.
      const securityGroupIds = [taggedGroup];
      const cluster = network.addCluster(stack, "valid", { kmsKeyArn: symmetricKey, securityGroupIds });
      addGroup(cluster, "main", { imageId: AMI, remoteAccess: { keyName: "modern" }, securityGroupIds });
      addGroup(cluster, "oldest", { imageId: amiFor("1.33") });
      const policy = policyOf({ Principal: { AWS: "*" }, Action: "kms:*" });
      addGroup(cluster, "encrypted", { disk: { kmsKeyArn: new KmsKey(stack, "key", { policy }).arn } });
      addGroup(cluster, "declared", { remoteAccess: { keyName: "later" } });
      new KeyPair(stack, "pair", { keyName: "later", publicKey: "ssh-rsa AAAA" });
      Preflight.acknowledge(addGroup(cluster, "waived", { remoteAccess: { keyName: "none" } }), ["key-pair-unusable"]);
    });
    expect(await deployment.planned("aws_eks_node_group")).toHaveLength(5);
  });
});
