import { beforeAll, expect, jest, test } from "@jest/globals";
import { parse } from "yaml";
import { Fixture, NODE_POLICIES } from "./fixture";
import { describeSandbox } from "./jest";

jest.setTimeout(120_000);

const IAM = "arn:aws:iam::123456789012";
const FOREIGN = "arn:aws:iam::111122223333:role/ops";
const POLICY = "arn:aws:eks::aws:cluster-access-policy/AmazonEKS";

describeSandbox("access to the sandbox's clusters", () => {
  const aws = new Fixture();
  const name = "shared";
  let earlyToken: string;
  beforeAll(async () => {
    earlyToken = aws.token(name);
    await aws.cluster({ name, accessConfig: { authenticationMode: "CONFIG_MAP" } });
  });
  const post = async (path: string, input: object) => (await aws.eks("POST", `/${name}${path}`, input)).outcome;
  const associate = (arn: string, policy: string, accessScope: object) =>
    post(`/access-entries/${encodeURIComponent(arn)}/access-policies`, { policyArn: POLICY + policy, accessScope });
  const kubectl = (...args: string[]) => aws.sandbox.kubectl(name, ["--namespace=kube-system", ...args]);
  const mapRoles = () => kubectl("get", "configmap/aws-auth", "--output=jsonpath={.data.mapRoles}");
  const write = (data: object) => kubectl("patch", "configmap/aws-auth", `--patch=${JSON.stringify({ data })}`);
  const verdict = async (token: string) => [
    await aws.kube(name, token),
    aws.sandbox.cluster(name).reviews.at(-1)?.verdict,
  ];

  test("the API server takes only a live token, signed for it by someone with access", async () => {
    const { env } = aws.sandbox;
    expect(await verdict("other")).toEqual([401, "not-an-eks-token"]);
    expect(await verdict(earlyToken)).toEqual([401, "expired"]);
    expect(await verdict(aws.token("another"))).toEqual([401, "bad-signature"]);
    expect(await verdict(aws.token(name, { ...env, AWS_SECRET_ACCESS_KEY: "x" }))).toEqual([401, "bad-signature"]);
    expect(await verdict(aws.token(name, await aws.sandbox.createUser("stranger")))).toEqual([401, "no-access"]);

    const { stdout } = await aws.sandbox.run("aws", ["eks", "get-token", "--cluster-name", name, "--region=eu-west-1"]);
    const { token } = JSON.parse(stdout).status;
    expect(await verdict(token)).toEqual([200, "accepted"]);
    await aws.sandbox.expireTokens(name);
    expect(await verdict(token)).toEqual([401, "expired"]);
    expect(await verdict(aws.token(name))).toEqual([200, "accepted"]);
  });

  test("EKS writes a missing aws-auth row, leaves one that is there, and removes it with the last group", async () => {
    const nodeRole = await aws.role("ec2", NODE_POLICIES, "/team/");
    const rolearn = nodeRole.replace("/team/", "/");
    expect((await aws.group(name, { nodeRole, nodegroupName: "a" })).outcome).toBe("ACTIVE");
    const [row] = parse(await mapRoles());
    expect(row).toMatchObject({ rolearn, groups: ["system:bootstrappers", "system:nodes"] });

    const mine = `# mine\n${JSON.stringify([row, { ...row, rolearn: aws.nodeRole, groups: ["system:bootstrappers"] }])}`;
    await write({ mapRoles: mine });
    expect((await aws.group(name, { nodeRole, nodegroupName: "b" })).outcome).toBe("ACTIVE");
    expect((await aws.group(name)).outcome).toMatch(/^CREATE_FAILED.*not mapped/);
    await aws.eks("DELETE", `/${name}/node-groups/a`);
    expect(await mapRoles()).toBe(mine);
    await aws.eks("DELETE", `/${name}/node-groups/b`);
    expect(parse(await mapRoles())).toMatchObject([{ rolearn: aws.nodeRole }]);
  });

  test("a row grants its groups, until an access entry overrides it with its policies", async () => {
    const env = await aws.sandbox.createUser("dev");
    const principalArn = `${IAM}:user/dev`;
    const get = (path: string) => aws.kube(name, aws.token(name, env), `/api/v1/${path}`);
    await write({ mapUsers: JSON.stringify([{ userarn: principalArn, username: "dev", groups: ["system:masters"] }]) });
    expect(await get("nodes")).toBe(200);

    await post("/update-config", { accessConfig: { authenticationMode: "API_AND_CONFIG_MAP" } });
    await post("/access-entries", { principalArn });
    await aws.sandbox.accessPropagated();
    await associate(principalArn, "ViewPolicy", { type: "namespace", namespaces: ["web-*"] });
    expect(await get("namespaces/web-1/pods")).toBe(403);
    await aws.sandbox.accessPropagated();
    expect(await get("namespaces/web-1/pods")).toBe(200);
    expect(await get("namespaces/web-1/secrets")).toBe(403);
    expect(await get("namespaces/default/pods")).toBe(403);

    await kubectl("create", "clusterrolebinding", "ops", "--clusterrole=cluster-admin", "--group=ops");
    await post(`/access-entries/${encodeURIComponent(principalArn)}`, { kubernetesGroups: ["ops"] });
    expect(await get("nodes")).toBe(200);
  });

  test("access entries and their policies are checked", async () => {
    const cluster = await aws.cluster();
    const path = `/${cluster}/access-entries`;
    const create = async (principalArn: string, patch = {}) =>
      (await aws.eks("POST", path, { principalArn, ...patch })).outcome;
    const grant = async (arn: string, policy: string, accessScope: object) =>
      (
        await aws.eks("POST", `${path}/${encodeURIComponent(arn)}/access-policies`, {
          policyArn: POLICY + policy,
          accessScope,
        })
      ).outcome;
    const withPath = await aws.role("ec2", [], "/team/");

    expect(await create(`${IAM}:user/deployer`)).toMatch(/^ResourceInUse/);
    expect(await create(`${IAM}:role/nobody`)).toMatch(/has no principal/);
    expect(await create(withPath.replace("/team/", "/"))).toMatch(/has no principal/);
    expect(await create("arn:aws:sts::123456789012:assumed-role/a/b")).toMatch(/not an IAM user or role/);
    expect(await create(`${IAM}:role/aws-service-role/a/b`)).toMatch(/service-linked/);
    expect(await create(FOREIGN, { kubernetesGroups: ["system:masters"] })).toMatch(/reserved prefix/);
    expect(await create(FOREIGN, { username: "{{SessionName}}" })).toMatch(/needs a colon/);
    expect(await create(FOREIGN, { type: "EC2_LINUX" })).toMatch(/in the cluster's account/);
    expect(await create(withPath, { type: "EC2_LINUX", kubernetesGroups: ["a"] })).toMatch(/no username or groups/);
    expect(await grant(FOREIGN, "ViewPolicy", { type: "cluster" })).toMatch(/^ResourceNotFound/);
    expect(await create(withPath, { type: "EC2_LINUX" })).toBe("ok");
    expect(await create(FOREIGN, { username: "ops:{{SessionName}}", kubernetesGroups: ["ops"] })).toBe("ok");

    expect(await grant(withPath, "ViewPolicy", { type: "cluster" })).toMatch(/takes no access policy/);
    expect(await grant(FOREIGN, "Nonesuch", { type: "cluster" })).toMatch(/^ResourceNotFound/);
    expect(await grant(FOREIGN, "ViewPolicy", { type: "namespace" })).toMatch(/needs namespaces/);
    expect(await grant(FOREIGN, "ViewPolicy", { type: "cluster", namespaces: ["a"] })).toMatch(/takes none/);
    expect(await grant(FOREIGN, "ViewPolicy", { type: "cluster" })).toBe("ok");
  });
});
