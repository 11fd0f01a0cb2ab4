import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";
import { expectErrors } from "../support/plan-errors";

const STACK = { awsAuth: { accounts: ["111122223333"] } };

describeSandbox("a stack with aws-auth, on the oldest supported Terraform", () => {
  const deployment = Deployment.onOldestTerraform();

  test("deploys and plans empty", async () => {
    const terraform = await deployment.use(STACK).settle();
    expect(JSON.parse((await terraform.run("version", "-json")).stdout).terraform_version).toBe("1.5.7");
    expect(await deployment.awsAuth("demo")).toMatchObject({ mapRoles: [{}], mapAccounts: ["111122223333"] });
  });

  test("a guard stops a rename at plan", async () => {
    deployment.use({ ...STACK, cluster: { name: "other" } });
    expectErrors(await deployment.refusal(), ["cluster-name-changed", "demo/cluster", '"demo"', '"other"']);
  });

  test("destroys cleanly", () => deployment.use(STACK).destroy());
});
