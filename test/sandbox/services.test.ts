import { generateKeyPairSync } from "node:crypto";
import { expect, jest, test } from "@jest/globals";
import { ACCOUNT } from "../../sandbox";
import { Fixture, NODE_POLICIES, policy } from "./fixture";
import { describeSandbox } from "./jest";

jest.setTimeout(120_000);

describeSandbox("the sandbox's other services", () => {
  const aws = new Fixture();

  test("KMS takes a key's ARN in place of its ID", async () => {
    const { Arn } = (await aws.sandbox.aws(["kms", "create-key"])).KeyMetadata;
    expect(await aws.sandbox.aws(["kms", "schedule-key-deletion", `--key-id=${Arn}`])).toHaveProperty("DeletionDate");
  });

  test.each([
    ["cn-north-1", "aws-cn", "ec2.amazonaws.com.cn"],
    ["us-gov-west-1", "aws-us-gov", "ec2.amazonaws.com"],
  ])("%s has its partition's ARNs and managed policies", async (region, partition, Service) => {
    const iam = (action: string, params: object, pick?: string) =>
      aws.query("iam", action, { RoleName: "r", ...params }, pick, region);
    expect(await aws.query("sts", "GetCallerIdentity", {}, "Arn", region)).toBe(
      `arn:${partition}:iam::${ACCOUNT}:user/deployer`,
    );
    const AssumeRolePolicyDocument = policy({ Action: "sts:AssumeRole", Principal: { Service } });
    expect(await iam("CreateRole", { AssumeRolePolicyDocument }, "Arn")).toBe(
      `arn:${partition}:iam::${ACCOUNT}:role/r`,
    );
    for (const name of [...NODE_POLICIES, "AmazonEKSClusterPolicy", "service-role/AmazonEBSCSIDriverPolicy"]) {
      const PolicyArn = `arn:${partition}:iam::aws:policy/${name}`;
      await iam("AttachRolePolicy", { PolicyArn });
      expect(await iam("ListAttachedRolePolicies", {})).toContain(PolicyArn);
    }
    await expect(
      iam("AttachRolePolicy", { PolicyArn: "arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy" }),
    ).rejects.toThrow("NoSuchEntity");
  });

  test("a new subnet assigns no public addresses, the first one in a zone id included", async () => {
    const VpcId = await aws.query("ec2", "CreateVpc", { CidrBlock: "10.9.0.0/16" }, "vpcId", "eu-west-2");
    const where = { VpcId, CidrBlock: "10.9.0.0/24", AvailabilityZoneId: "euw2-az1" };
    const id = await aws.query("ec2", "CreateSubnet", where, "subnetId", "eu-west-2");
    expect(await aws.query("ec2", "DescribeSubnets", { "SubnetId.1": id }, "mapPublicIpOnLaunch", "eu-west-2")).toBe(
      "false",
    );
  });

  test("S3 keeps a state file, addressed by path", async () => {
    const key = ["--bucket", "states", "--key", "eks/state"];
    await aws.sandbox.aws(["s3api", "create-bucket", "--bucket", "states"]);
    expect((await aws.call("s3", "PUT", "/states/eks/state", { serial: 1 })).status).toBe(200);
    expect((await aws.call("s3", "GET", "/states/eks/state")).json).toEqual({ serial: 1 });
    expect((await aws.sandbox.aws(["s3api", "head-object", ...key])).ContentLength).toBe(12);
  });

  test("an imported key pair can be a node group's", async () => {
    const { x = "" } = generateKeyPairSync("ed25519").publicKey.export({ format: "jwk" });
    const blob = Buffer.concat([Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20"), Buffer.from(x, "base64url")]);
    await aws.query("ec2", "ImportKeyPair", {
      KeyName: "mine",
      PublicKeyMaterial: btoa(`ssh-ed25519 ${blob.toString("base64")}\n`),
    });
    expect((await aws.group(await aws.cluster(), { remoteAccess: { ec2SshKey: "mine" } })).outcome).toBe("ACTIVE");
  });

  test("an assumed role's credentials act as that role on the API server", async () => {
    const cluster = await aws.cluster();
    const RoleArn = await aws.role(
      { Action: "sts:AssumeRole", Principal: { AWS: `arn:aws:iam::${ACCOUNT}:root` } },
      [],
      "/team/",
    );
    const body = await aws.query("sts", "AssumeRole", { RoleArn, RoleSessionName: "session" });
    const field = (name: string) => new RegExp(`<${name}>([^<]*)`).exec(body)![1]!;
    const env = { AWS_ACCESS_KEY_ID: field("AccessKeyId"), AWS_SECRET_ACCESS_KEY: field("SecretAccessKey") };
    expect(await aws.kube(cluster, aws.token(cluster, env), "/api")).toBe(401);
    await aws.eks("POST", `/${cluster}/access-entries`, { principalArn: RoleArn });
    await aws.sandbox.accessPropagated();
    expect(await aws.kube(cluster, aws.token(cluster, env), "/api")).toBe(200);
    expect(aws.sandbox.cluster(cluster).reviews.at(-1)).toEqual({ verdict: "accepted", principal: RoleArn });
  });
});
