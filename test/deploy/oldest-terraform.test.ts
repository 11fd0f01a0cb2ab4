import { extraPath, installExtra } from "../../sandbox/host/tools";
import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";

const STACK = { awsAuth: { accounts: ["111122223333"] } };

describeSandbox("a stack with aws-auth, on the oldest supported Terraform", () => {
  beforeAll(() => installExtra("oldest-terraform"));
  const deployment = new Deployment(extraPath("oldest-terraform", "bin/terraform"));

  test("deploys and plans empty", async () => {
    const terraform = await deployment.use(STACK).settle();
    expect(JSON.parse((await terraform.run("version", "-json")).stdout).terraform_version).toBe("1.5.7");
    expect(await deployment.awsAuth("demo")).toMatchObject({ mapRoles: [{}], mapAccounts: ["111122223333"] });
  });

  test("a guard stops a rename at plan", async () => {
    deployment.use({ ...STACK, cluster: { name: "other" } });
    expect(await deployment.refusal()).toContain('name was "demo" and is now "other"');
  });

  test("destroys cleanly", () => deployment.use(STACK).destroy());
});
