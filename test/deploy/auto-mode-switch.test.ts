import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";

describeSandbox("Auto Mode beside a node group, on a running cluster", () => {
  const deployment = new Deployment();
  const withCluster = (cluster) => ({ network: { controlPlaneSubnets: "intra" }, cluster });
  const live = () => deployment.sandbox.cluster("demo").api;
  let createdAt;

  beforeAll(async () => {
    await (await deployment.use(withCluster({ deletionProtection: true })).terraform()).apply();
    ({ createdAt } = live());
  });

  async function switchTo(cluster) {
    await deployment.use(withCluster(cluster)).settle();
    expect(live()).toMatchObject({
      createdAt,
      computeConfig: { enabled: "autoMode" in cluster },
      deletionProtection: "deletionProtection" in cluster,
    });
    expect(await deployment.sandbox.workloadProblems("demo")).toEqual([]);
  }

  test("goes on without replacing the cluster", () => switchTo({ autoMode: {}, deletionProtection: true }));
  test("loses its built-in pools", () => switchTo({ autoMode: { nodePools: [] } }));
  test("goes off, once that is acknowledged", () => switchTo({ acknowledge: ["auto-mode-turned-off"] }));
  test("destroys cleanly", () => deployment.destroy());
});
