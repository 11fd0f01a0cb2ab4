import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeSandbox } from "../sandbox/jest";
import { startDecoy } from "../support/decoy";
import { Deployment } from "../support/deployment";

const UNWIRED = `terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}
data "kubernetes_config_map_v1" "x" {
  metadata { name = "x" }
}
`;

describeSandbox("the Kubernetes provider's token, with aws-auth in the stack", () => {
  const deployment = new Deployment("terraform", false);

  // In the sandbox, no token from before the end of a cluster's creation works.
  test("a first create outlasts the plan's token, even from a saved plan", async () => {
    const terraform = await deployment.use({ awsAuth: {} }).terraform();
    expect(await terraform.run("plan", "-out=first.plan")).toMatchObject({ status: 0 });
    expect(await terraform.run("apply", "-parallelism=50", "first.plan")).toMatchObject({ status: 0 });
    expect((await deployment.awsAuth("demo")).mapRoles).toHaveLength(1);
  });

  test("an in-place change to the cluster plans and applies beside an edit of aws-auth, once the old token is dead", async () => {
    await deployment.sandbox.expireTokens("demo");
    deployment.use({ cluster: { logTypes: ["audit"] }, awsAuth: { accounts: ["111122223333"] } });
    const { changes } = await (await deployment.terraform()).plan();
    expect(changes).toContainEqual(expect.stringMatching(/^update aws_eks_cluster/));
    expect(changes.filter((change) => !change.startsWith("update"))).toEqual([]);
    await deployment.settle();
    expect((await deployment.awsAuth("demo")).mapAccounts).toEqual(["111122223333"]);
  });

  describe("beside a decoy", () => {
    let decoy, unwired;

    beforeAll(async () => {
      decoy = await startDecoy(deployment.sandbox);
      unwired = mkdtempSync(join(deployment.sandbox.dir, "unwired-"));
      writeFileSync(join(unwired, "main.tf"), UNWIRED);
      await deployment.sandbox.terraform(unwired).init();
    });
    afterAll(() => decoy.stop());

    test.each(["KUBE_TOKEN", "KUBE_CONFIG_PATH", "a pod's service account"])("it wins over %s", async (name) => {
      const control = await decoy.run(name, unwired, ["plan"]);
      expect(control.sent).toContain(`Bearer ${control.token}`);
      expect(await decoy.run(name, deployment.stacks.demo.dir, ["plan", "-detailed-exitcode"])).toMatchObject({
        status: 0,
        sent: [],
      });
    });
  });

  test("destroys cleanly", () => deployment.destroy());
});
