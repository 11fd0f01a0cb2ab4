import { editRoles, readAwsAuth } from "../../sandbox/kube/aws-auth";
import { Fixture } from "./fixture";
import { describeSandbox } from "./jest";

const CLUSTER_POLICIES = ["Cluster", "Compute", "BlockStorage", "LoadBalancing", "Networking"].map(
  (area) => `AmazonEKS${area}Policy`,
);
const AUTO_NODE_POLICIES = ["AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly"];
const FARGATE_POLICY = "AmazonEKSFargatePodExecutionRolePolicy";
const TRUST = { Action: ["sts:AssumeRole", "sts:TagSession"], Principal: { Service: "eks.amazonaws.com" } };

describeSandbox("the sandbox's Auto Mode and Fargate", () => {
  const aws = new Fixture();
  const post = async (path: string, input: object) => (await aws.eks("POST", path, input)).outcome;
  const status = async (name: string, addon: string) =>
    (await aws.eks("GET", `/${name}/addons/${addon}`)).json.addon.status;
  const problems = (name: string) => aws.sandbox.workloadProblems(name);
  const grant = (action: string, role: string, name: string) =>
    aws.query("iam", `${action}RolePolicy`, {
      RoleName: role.replace(/.*\//, ""),
      PolicyArn: `arn:aws:iam::aws:policy/${name}`,
    });
  const auto = (enabled: boolean, nodePools: string[] = [], nodeRoleArn?: string) => ({
    computeConfig: { enabled, nodePools, nodeRoleArn },
    storageConfig: { blockStorage: { enabled } },
    kubernetesNetworkConfig: { elasticLoadBalancing: { enabled } },
  });

  test("Auto Mode goes on, loses its pools and goes off, and the node role's entry follows the pools", async () => {
    const name = await aws.cluster(auto(false));
    const set = (config: object) => post(`/${name}/update-config`, config);
    const read = async () => (await aws.eks("GET", `/${name}`)).json.cluster;
    const entry = `/${name}/access-entries/${encodeURIComponent(aws.nodeRole)}`;
    const addEntry = () => post(`/${name}/access-entries`, { principalArn: aws.nodeRole, type: "EC2" });
    const policyArn = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSAutoNodePolicy";
    expect(await read()).toMatchObject({ computeConfig: { enabled: false }, storageConfig: auto(false).storageConfig });

    expect(await set(auto(true, ["system"], aws.clusterRole))).toMatch(/does not trust ec2/);
    expect(await set(auto(true, ["gpu"], aws.nodeRole))).toMatch(/must be one of/);
    expect(await set(auto(true, ["system"], aws.nodeRole))).toBe("ok");
    expect(await read()).toMatchObject(auto(true, ["system"], aws.nodeRole));
    expect((await aws.eks("GET", `${entry}/access-policies`)).json.associatedAccessPolicies).toMatchObject([
      { policyArn },
    ]);
    expect(await addEntry()).toMatch(/^ResourceInUse/);
    expect(await set(auto(true, ["system"], await aws.role("ec2")))).toMatch(/can't be changed/);

    expect(await set(auto(true))).toBe("ok");
    expect((await read()).computeConfig).toEqual({ enabled: true, nodePools: [] });
    expect(await addEntry()).toBe("ok");
    expect(await post(`${entry}/access-policies`, { policyArn, accessScope: { type: "cluster" } })).toBe("ok");
    expect(await set(auto(false))).toBe("ok");
    expect((await read()).kubernetesNetworkConfig.elasticLoadBalancing).toEqual({ enabled: false });
    expect((await aws.eks("GET", entry)).outcome).toBe("ok");
  });

  test("pools run a Deployment only with every policy, session tags, outbound internet access and a toleration", async () => {
    const [roleArn, nodeRole] = [await aws.role(TRUST, CLUSTER_POLICIES), await aws.role("ec2", AUTO_NODE_POLICIES)];
    const config = { ...auto(true, ["system"], nodeRole), bootstrapSelfManagedAddons: false };
    const name = await aws.cluster({ ...config, roleArn });
    for (const addonName of ["metrics-server", "cert-manager"]) await post(`/${name}/addons`, { addonName });
    expect([await status(name, "metrics-server"), await status(name, "cert-manager")]).toEqual(["ACTIVE", "DEGRADED"]);
    expect(await problems(name)).toEqual([]);

    for (const [role, policies] of [
      [roleArn, CLUSTER_POLICIES.slice(1)],
      [nodeRole, AUTO_NODE_POLICIES],
    ] as const) {
      for (const policy of policies) {
        await grant("Detach", role, policy);
        expect(await problems(name)).toEqual([expect.stringContaining(`lacks ${policy}`)]);
        await grant("Attach", role, policy);
      }
    }
    const { id } = await aws.subnet("a");
    await post(`/${name}/update-config`, { resourcesVpcConfig: { subnetIds: [...aws.subnets, id] } });
    expect(await problems(name)).toEqual([expect.stringContaining(`${id} has no outbound internet access`)]);
    expect(await status(name, "metrics-server")).toBe("DEGRADED");

    const untagged = await aws.cluster({ ...config, roleArn: await aws.role("eks", CLUSTER_POLICIES) });
    expect(await problems(untagged)).toEqual([expect.stringContaining("sts:TagSession")]);
  });

  test("Fargate runs CoreDNS only with a matching selector, the role's policy and aws-auth mapping, and outbound internet access", async () => {
    const name = await aws.cluster({ accessConfig: { authenticationMode: "CONFIG_MAP" } });
    const AllocationId = await aws.query("ec2", "AllocateAddress", {}, "allocationId");
    const NatGatewayId = await aws.query(
      "ec2",
      "CreateNatGateway",
      { SubnetId: aws.subnets[0]!, AllocationId },
      "natGatewayId",
    );
    const subnets = [(await aws.subnet("a", { NatGatewayId })).id];
    const roleFor = (cluster: string) =>
      aws.role(
        {
          Action: "sts:AssumeRole",
          Principal: { Service: "eks-fargate-pods.amazonaws.com" },
          Condition: { ArnLike: { "aws:SourceArn": `arn:aws:eks:*:*:fargateprofile/${cluster}/*` } },
        },
        [FARGATE_POLICY],
      );
    const role = await roleFor(name);
    const add = (selectors: object[], patch = {}) =>
      post(`/${name}/fargate-profiles`, {
        fargateProfileName: aws.name(),
        podExecutionRoleArn: role,
        subnets,
        selectors,
        ...patch,
      });
    const selectors = (count: number) => Array.from({ length: count }, (_, index) => ({ namespace: `n${index}` }));
    expect(await add(selectors(6))).toMatch(/at most 5 selectors/);
    expect(await add(selectors(5), { podExecutionRoleArn: await roleFor("other") })).toMatch(/rule out this profile/);
    expect(await add(selectors(5))).toBe("ok");

    await post(`/${name}/addons`, { addonName: "coredns", configurationValues: '{"computeType":"fargate"}' });
    await add([{ namespace: "kube-system", labels: { "k8s-app": "other" } }]);
    expect(await status(name, "coredns")).toBe("DEGRADED");
    await add([{ namespace: "kube-*", labels: { "k8s-app": "kube-dns" } }]);
    expect([await status(name, "coredns"), await problems(name)]).toEqual(["ACTIVE", []]);

    await grant("Detach", role, FARGATE_POLICY);
    expect([await status(name, "coredns"), (await problems(name))[0]]).toEqual([
      "DEGRADED",
      expect.stringContaining(FARGATE_POLICY),
    ]);
    await grant("Attach", role, FARGATE_POLICY);
    await add(selectors(1), { subnets: [(await aws.subnet("a")).id] });
    expect(await problems(name)).toEqual([expect.stringContaining("no outbound internet access")]);

    const { kube } = aws.sandbox.cluster(name);
    expect((await readAwsAuth(kube)).roles).toMatchObject([
      { rolearn: role, groups: expect.arrayContaining(["system:node-proxier"]) },
    ]);
    await editRoles(kube, () => []);
    expect([await status(name, "coredns"), (await problems(name))[0]]).toEqual([
      "DEGRADED",
      expect.stringContaining("not mapped"),
    ]);
  });
});
