import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";
import { patched } from "../support/synth";

const KEY = "arn:aws:kms:eu-west-1:123456789012:key/00000000-0000-0000-0000-000000000000";
const RUNNING = { cluster: { serviceCidr: "172.20.0.0/16", autoMode: {} }, awsAuth: { accounts: ["111122223333"] } };
const REPLACEMENT = {
  cluster: { name: "other", ipFamily: "ipv6", serviceCidr: undefined },
  network: { cidr: "10.1.0.0/16", zones: ["eu-west-1a", "eu-west-1c"] },
};

describeSandbox("replacing a cluster on purpose", () => {
  const deployment = new Deployment();
  const edit = (...patches) => deployment.use(patches.reduce(patched, RUNNING));

  beforeAll(async () => void (await (await edit({}).terraform()).apply()));

  test("following the guard's message replaces the cluster, aws-auth and all, and the reviewer calls that a danger", async () => {
    const { text } = (await edit(REPLACEMENT).refusal()).find(({ rule }) => rule === "cluster-name-changed")!;
    const [, command] = /terraform (state rm [\w. -]+?_[0-9A-F]{8})/.exec(text)!;
    expect(await (await deployment.terraform()).run(...command.split(" "))).toMatchObject({ status: 0 });
    const { review, calls } = await edit(REPLACEMENT, { cluster: { generation: 2 } }).change();
    expect(review).toEqual({ verdict: "danger", rules: expect.arrayContaining(["cluster-replaced"]) });
    expect(
      calls.map(({ action }) => action).filter((action) => /(Create|Delete)(Cluster|Nodegroup)/.test(action)),
    ).toEqual(["CreateCluster", "CreateNodegroup", "DeleteNodegroup", "DeleteCluster"]);
    expect([...deployment.sandbox.clusters.keys()]).toEqual(["other"]);
    expect(await deployment.awsAuth("other")).toMatchObject({
      mapAccounts: ["111122223333"],
      mapRoles: [{ rolearn: expect.stringContaining("other-main") }],
    });
    await deployment.expectSettled();
  });

  test("reverting the replacement stops the plan", async () => {
    const errors = await edit({}).refusal();
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining("was-at-generation-2")]);
  });

  test("the new cluster destroys cleanly, aws-auth and all, under edits that its guards would stop", () =>
    edit(REPLACEMENT, { cluster: { generation: 2, kmsKeyArn: KEY, version: "1.37" } }).destroy());
});
