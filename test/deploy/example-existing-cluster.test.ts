import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";

describeSandbox("examples/existing-cluster", () => {
  const deployment = new Deployment();
  let theirs, brought;

  beforeAll(async () => {
    theirs = await deployment.use({ cluster: { name: "platform" } }).terraform();
    await theirs.apply();
    brought = await deployment.sandbox.leftovers();
  });

  test("deploys and plans empty, at the live cluster's version", async () => {
    const terraform = await deployment.use("examples/existing-cluster").settle();
    expect(await terraform.state("aws_eks_node_group")).toEqual([
      expect.objectContaining({ version: "1.35", subnet_ids: [expect.any(String)] }),
    ]);
    expect((await deployment.sandbox.selfManagedNodes("platform")).map(({ issues }) => issues)).toEqual([[]]);
  });

  test("destroys cleanly, and leaves the cluster as it was", async () => {
    await deployment.destroy(undefined, brought);
    expect(await theirs.changes()).toEqual([]);
  });
});
