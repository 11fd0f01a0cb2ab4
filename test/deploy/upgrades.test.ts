import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";
import { LINUX, patched } from "../support/synth";

describeSandbox("upgrades and changes to nodes, on OpenTofu", () => {
  const deployment = new Deployment("tofu");
  let code = { nodeGroups: { main: { maxSize: 10 }, pinned: { ...LINUX, version: "1.35" } }, awsAuth: {} };
  const edit = (patch) => deployment.use((code = patched(code, patch)));
  const live = (name) =>
    [...deployment.sandbox.cluster("demo").nodegroups.values()].find(({ nodegroupName }) =>
      nodegroupName.startsWith(name),
    )!;
  const scaleTo = (size) => deployment.sandbox.scale(live("main").resources.autoScalingGroups[0].name, size);

  beforeAll(async () => void (await (await edit({}).terraform()).apply()));

  test.each(["1.36", "1.37"])(
    "raising the version to %s upgrades everything in order, in one apply",
    async (version) => {
      const { calls, review } = await edit({ cluster: { version } }).change();
      const steps = calls.map(({ action, params }) =>
        action !== "UpdateAddon" ? action : params.addonName === "coredns" ? "the rest" : "what nodes need",
      );
      expect(steps.filter((step, index) => step !== steps[index - 1])).toEqual([
        "UpdateClusterVersion",
        "what nodes need",
        "UpdateNodegroupVersion",
        "the rest",
      ]);
      expect([live("main").version, live("pinned").version]).toEqual([version, "1.35"]);
      expect(review).toEqual({ verdict: "warning", rules: ["nodes-roll"] });
    },
  );

  test("new user data rolls a group in place, at its live size, and a pinned group keeps its version", async () => {
    await scaleTo(6);
    const before = live("main").nodegroupName;
    const al2023 = { beforeJoin: "echo new" };
    const { review } = await edit({ nodeGroups: { main: { al2023 }, pinned: { al2023 } } }).change();
    expect(live("main")).toMatchObject({
      nodegroupName: before,
      launchTemplate: { version: "2" },
      scalingConfig: { desiredSize: 6 },
    });
    expect(live("pinned")).toMatchObject({ version: "1.35", launchTemplate: { version: "2" } });
    expect(review.rules).toEqual(["node-group-replaced", "nodes-roll"]);
  });

  test.each([
    ["new instance types", { instanceTypes: ["m7i.large"] }],
    ["a new OS", { os: "bottlerocket", al2023: undefined }],
  ])(
    "%s: the new group is up at the live size before the old one goes, which keeps its access meanwhile",
    async (_what, main) => {
      const old = live("main");
      const seen: object[] = [];
      const stop = deployment.sandbox.onCall(async ({ action }) => {
        if (action !== "DeleteNodegroup") return;
        const { nodegroups, accessEntries } = deployment.sandbox.cluster("demo");
        const successor = [...nodegroups.values()].find(
          (group) => group !== old && group.nodegroupName.startsWith("main"),
        );
        const rows = (await deployment.awsAuth("demo")).mapRoles.filter(({ rolearn }) => rolearn === old.nodeRole);
        seen.push([
          successor?.status,
          successor?.scalingConfig.desiredSize,
          rows.length,
          accessEntries.has(old.nodeRole),
        ]);
      });
      const { review } = await edit({ nodeGroups: { main } }).change();
      stop();
      expect(seen).toEqual([["ACTIVE", 6, 1, true]]);
      expect(review).toEqual({ verdict: "warning", rules: ["node-group-replaced"] });
    },
  );

  test("minSize can be raised past the live size, and the plan is then empty", async () => {
    await edit({ nodeGroups: { main: { minSize: 8 } } }).settle();
    expect(live("main").scalingConfig.desiredSize).toBe(8);
  });

  test("destroys cleanly", () => deployment.destroy());
});
