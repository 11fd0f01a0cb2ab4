import { addProviders } from "../../sandbox/host/environment";
import { extraPath, installExtra } from "../../sandbox/host/tools";
import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";

describeSandbox("a stack with aws-auth, on the newest AWS provider", () => {
  const deployment = new Deployment("terraform", false);

  beforeAll(() => {
    installExtra("newest-provider");
    addProviders(deployment.sandbox.dir, extraPath("newest-provider", "plugins"));
  });

  test("deploys and plans empty", async () => {
    const terraform = await deployment
      .use({ awsProviderVersion: "~> 6.25", awsAuth: { accounts: ["111122223333"] } })
      .settle();
    const { provider_selections } = JSON.parse((await terraform.run("version", "-json")).stdout);
    expect(provider_selections["registry.terraform.io/hashicorp/aws"]).toBe("6.46.0");
    expect(await deployment.awsAuth("demo")).toMatchObject({ mapRoles: [{}], mapAccounts: ["111122223333"] });
  });

  test("destroys cleanly", () => deployment.destroy());
});
