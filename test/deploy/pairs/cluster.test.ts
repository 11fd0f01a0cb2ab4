import { describeSandbox } from "../../sandbox/jest";
import { Account } from "../../support/account";
import { Deployment } from "../../support/deployment";
import { CLUSTER_SUITE } from "./cluster-edits";
import { createRoles } from "./roles";
import { testPairs } from "./run";

describeSandbox("pairs of configurations that differ in the VPC, the cluster or a controller", () => {
  const deployment = new Deployment();
  beforeAll(async () => {
    await createRoles(new Account(deployment));
    await deployment.sandbox.aws(["s3api", "create-bucket", "--bucket=flow-logs"]);
  });
  testPairs(deployment, () => CLUSTER_SUITE);
});
