import { imageId } from "../../sandbox";
import { describeSandbox } from "../sandbox/jest";
import { Deployment, SMALL } from "../support/deployment";
import { patched, roleArn, stackOf } from "../support/synth";

const [OPS, SRE] = [roleArn("ops"), roleArn("sre")];
const clusterAdmin = (namespaces?) => [{ name: "AmazonEKSClusterAdminPolicy", namespaces }];
const WINDOWS = { os: "windows", instanceTypes: ["m6i.large"], imageId: imageId("WINDOWS_CORE_2022_x86_64", "1.35") };

describeSandbox("edits that the AWS provider would get wrong by itself", () => {
  const deployment = new Deployment();
  const cluster = () => deployment.sandbox.cluster("demo");
  const scopesOf = (arn) => [...cluster().accessPolicies.get(arn)!.values()].map(({ accessScope }) => accessScope.type);
  const mainGroup = () => cluster().nodegroups.get("exact")!;
  let code: any = patched(SMALL, {
    network: { endpoints: true },
    cluster: { admins: ["deployer", SRE], podNetworking: { networkPolicy: true } },
    nodeGroups: {
      windows: WINDOWS,
      efa: { os: "al2023", instanceTypes: ["c5n.18xlarge"], efa: {}, zones: ["eu-west-1a"], minSize: 0 },
    },
    fargateProfiles: { jobs: { selectors: [{ namespace: "jobs" }] } },
    addons: { coredns: { configuration: { replicaCount: 3 } }, "vpc-cni": { via: "irsa" }, "aws-ebs-csi-driver": {} },
    accessEntries: { ops: { principalArn: OPS, policies: clusterAdmin(["ops"]) } },
    workloadRoles: { app: { namespace: "default", serviceAccount: "app", createServiceAccount: true } },
    awsAuth: {},
  });

  const edit = (patch) => {
    code = patched(code, patch);
    return deployment.use((app) => {
      const { resource } = stackOf(code)(app).nodeGroups.main;
      resource.addOverride("node_group_name", "exact");
      resource.resetNodeGroupNamePrefix();
    });
  };

  test("the first Kubernetes call waits for the access entry, and a custom Windows AMI gets a Windows entry", async () => {
    await edit({}).settle();
    expect(cluster().reviews.filter(({ verdict }) => verdict !== "accepted")).toEqual([]);
    expect(await deployment.sandbox.workloadProblems("demo")).toEqual([]);
  });

  test("settings are removed, a policy is widened and an admin becomes an access entry", async () => {
    await deployment.sandbox.scale(mainGroup().resources.autoScalingGroups[0].name, 3);
    // As EKS reports a cluster that has never had Auto Mode.
    Object.assign(cluster().api, { computeConfig: undefined, storageConfig: undefined });
    await edit({
      cluster: { admins: ["deployer"], podNetworking: undefined },
      nodeGroups: { windows: { imageId: undefined } },
      addons: { coredns: { configuration: undefined }, "vpc-cni": { via: undefined } },
      accessEntries: { ops: { policies: clusterAdmin() }, sre: { principalArn: SRE, policies: clusterAdmin(["sre"]) } },
    }).settle();
    const { addons } = cluster();
    expect(addons.get("coredns")!.configurationValues).toBe("{}");
    expect(addons.get("vpc-cni")!.configurationValues).not.toContain("NetworkPolicy");
    expect(addons.get("vpc-cni")!.podIdentityAssociations).toHaveLength(1);
    expect([scopesOf(OPS), scopesOf(SRE)]).toEqual([["cluster"], ["namespace"]]);
    expect(mainGroup().scalingConfig.desiredSize).toBe(3);
    expect(await deployment.sandbox.workloadProblems("demo")).toEqual([]);
  });

  test("access entries become admins, and what a failed create leaves tainted is created again", async () => {
    edit({ cluster: { admins: ["deployer", OPS, SRE] }, accessEntries: undefined });
    const terraform = await deployment.terraform();
    const retried = /coredns|ebs-csi|^aws_(eks_fargate_profile|placement_group|eks_pod_identity_association)\./;
    const all = await terraform.state("aws_(eks_(addon|fargate_profile|pod_identity_association)|placement_group)");
    const tainted = all.map(({ address }) => address).filter((address) => retried.test(address));
    expect(tainted).toHaveLength(5);
    for (const address of tainted) expect(await terraform.run("taint", address)).toMatchObject({ status: 0 });
    await deployment.settle();
    expect([scopesOf(OPS), scopesOf(SRE)]).toEqual([["cluster"], ["cluster"]]);
  });

  test("destroys cleanly", () => deployment.destroy());
});
