import { Construct } from "constructs";
import { AwsAuth, Cluster, Refactor, SelfManagedNodeGroup, Vpc, WorkloadRole } from "cdktf-eks";
import { describeSandbox } from "../sandbox/jest";
import { Deployment, SMALL } from "../support/deployment";
import { BASE, LINUX } from "../support/synth";

describeSandbox("refactoring a running cluster, on OpenTofu", () => {
  const deployment = new Deployment("tofu");
  const live = () => deployment.sandbox.cluster("demo").api;
  let createdAt;

  function use({ scopeId = "platform", from = [] as string[], shop = true, cluster: more = {}, allowRemoval = false }) {
    return deployment.usePlainStack(BASE.region, (stack) => {
      const scope = new Construct(stack, scopeId);
      const network = new Vpc(scope, "vpc", { ...SMALL.network, flowLogs: {}, allowRemoval });
      const options = { ...BASE.cluster, ...SMALL.cluster, createKmsKey: false, allowRemoval, ...more };
      const cluster = new Cluster(scope, "cluster", { ...options, network });
      new SelfManagedNodeGroup(scope, "own", { ...LINUX, cluster });
      new AwsAuth(scope, "auth", { cluster });
      if (shop)
        new WorkloadRole(scope, "shop", {
          cluster,
          namespace: "default",
          serviceAccount: "shop",
          createServiceAccount: true,
        });
      for (const oldPath of from) Refactor.movedFrom(scope, oldPath);
    });
  }

  beforeAll(async () => {
    await (await use({}).terraform()).apply();
    ({ createdAt } = live());
  });

  test("a declared move changes only tags, even beside a Kubernetes resource that leaves the code", async () => {
    const { changes } = await use({ scopeId: "eks", from: ["platform"], shop: false }).change();
    expect(changes.filter((change) => !change.startsWith("update") && !change.includes("shop"))).toEqual([]);
    expect(changes).toContainEqual(expect.stringMatching(/^delete kubernetes_service_account/));
    expect(changes.filter((change) => /launch_template|autoscaling_group/.test(change))).toEqual([]);
  });

  test("once it is applied, the declaration can go", () => use({ scopeId: "eks", shop: false }).expectSettled());

  test("a KMS key that is associated outside Terraform changes nothing, and the code can then name it", async () => {
    const aws = (...args) => deployment.sandbox.aws([...args, `--region=${BASE.region}`]);
    const keyArn = (await aws("kms", "create-key")).KeyMetadata.Arn;
    const config = JSON.stringify([{ resources: ["secrets"], provider: { keyArn } }]);
    await aws("eks", "associate-encryption-config", "--cluster-name=demo", `--encryption-config=${config}`);
    await deployment.expectSettled();
    await use({ scopeId: "eks", shop: false, cluster: { kmsKeyArn: keyArn }, allowRemoval: true }).settle();
    expect(live()).toMatchObject({ createdAt });
  });

  test("after an apply with allowRemoval, the code can go, once its Kubernetes resources have", async () => {
    const terraform = await deployment.terraform();
    const [{ address }] = await terraform.state("kubernetes_config_map_v1");
    await terraform.run("state", "rm", address);
    await deployment.usePlainStack(BASE.region, () => undefined).settle();
    expect(await deployment.sandbox.leftovers()).toEqual([expect.stringContaining("key")]);
  });
});
