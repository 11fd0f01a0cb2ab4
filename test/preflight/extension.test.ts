import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Annotations, Lazy, TerraformOutput, TerraformStack, TerraformVariable, Testing } from "cdktf";
import { NetworkBase, NodeGroupBase, Preflight } from "cdktf-eks";
import { findings, group, LINUX, stackOf, synth, synthStacks } from "../support/synth";

const smallDisks = (severity = "error", id = "acme-small-disks"): any => ({
  metadata: { id, severity, summary: "A volume of over 40 GiB." },
  check: (node) =>
    node instanceof NodeGroupBase && node.resolvedOptions.disk!.sizeGib! > 40
      ? [{ option: "disk.sizeGib", message: "The volume is too large.", fix: "Use 40 GiB." }]
      : [],
});
const withRule =
  (rule, patch = {}) =>
  (app) => {
    Preflight.addRule(app, rule);
    return stackOf(patch)(app);
  };

describe("a user's rule", () => {
  test("stops the synth like a built-in one, with the line that declares the construct", () => {
    expect(() => synth(withRule(smallDisks()))).toThrow(
      /At .*synth\.ts:\d+:\n\n\[acme-small-disks\] demo\/nodeGroups\/main: The volume is too large\.\n {2}Use 40 GiB\./,
    );
    expect(synth(withRule(smallDisks(), group({ disk: { sizeGib: 40 } }))).warnings).toEqual([]);
  });

  test("may be a warning, and may be acknowledged", () => {
    expect(synth(withRule(smallDisks("warning"))).warnings).toEqual([expect.stringContaining("[acme-small-disks]")]);
    expect(synth(withRule(smallDisks(), group({ acknowledge: ["acme-small-disks"] }))).warnings).toEqual([]);
  });

  test("sees only its scope", () => {
    const inGroup = (app) =>
      Preflight.addRule(stackOf({ nodeGroups: { other: LINUX } })(app).nodeGroups.other, smallDisks());
    expect(findings(inGroup).map(({ path }) => path)).toEqual(["demo/nodeGroups/other"]);
  });

  test("on the app, reaches a later stack that holds none of the library's constructs", () => {
    const noStacks = {
      ...smallDisks(),
      check: (node) => (TerraformStack.isStack(node) ? [{ option: "id", message: "No.", fix: "Remove it." }] : []),
    };
    const build = (app) => [Preflight.addRule(app, noStacks), new TerraformStack(app, "plain")];
    expect(() => synthStacks(build)).toThrow("[acme-small-disks] plain: No.");
  });

  test.each([
    [smallDisks("fatal"), /metadata\.severity is "fatal"\. Use "error" or "warning"/],
    [smallDisks("error", "no-admin"), /"no-admin", which is the id of a built-in rule/],
    [smallDisks("error", "two words"), /metadata\.id is "two words"/],
    [{ ...smallDisks(), check: undefined }, /check is undefined/],
    [
      { ...smallDisks(), check: () => JSON.parse("{") },
      /The rule acme-small-disks failed while it checked demo: SyntaxError/,
    ],
  ])("that cannot work gets a clear error (%#)", (rule, says) => expect(() => synth(withRule(rule))).toThrow(says));
});

test("each rule is listed once, plan checks and guards included", () => {
  const ids = Preflight.rules().map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)].sort());
  expect(ids).toEqual(expect.arrayContaining(["unknown-option", "al2-ended", "version-step", "cluster-name-changed"]));
});

describe("acknowledge", () => {
  const said = (acknowledge) =>
    findings({ acknowledge }).map(({ rule, severity, message, fix }) => `${rule} ${severity} ${message} ${fix}`);

  test.each([
    ["extended-suport", /^acknowledge-has-no-effect warning .*"extended-suport".*Did you mean "extended-support"\?$/],
    ["zzz", /not the id of any rule.*Remove it/],
    ["cluster-name-changed", /cannot be acknowledged\. It is a guard/],
    ["unknown-option", /cannot be acknowledged\. It is an error that a constructor throws/],
  ])("warns of %s", (id, says) => expect(said([id])).toEqual([expect.stringMatching(says)]));

  test("takes the ids of plan checks and of retired rules", () => {
    expect(said(["version-step", "fargate-selector-twice"])).toEqual([]);
  });

  test("on the app is checked too", () => {
    const { warnings } = synth((app) => [Preflight.acknowledge(app, ["no-admins"]), stackOf()(app)]);
    expect(warnings).toEqual([expect.stringMatching(/^\[acknowledge-has-no-effect\] acknowledge has[^]*"no-admin"/)]);
  });
});

test("preflight's errors do not hide the user's own validations and error annotations", () => {
  const build = (app) => {
    const stack = stackOf(group({ os: "al2" }))(app);
    stack.node.addValidation({ validate: () => ["The stack is wrong."] });
    Annotations.of(stack.cluster).addError("The cluster is wrong.");
  };
  expect(() => synth(build)).toThrow(
    /\[al2-ended\][^]*demo: The stack is wrong\.\n\ndemo\/cluster: The cluster is wrong\./,
  );
});

test("a variable that a lazy value declares is in a lone stack", () => {
  const { json } = synth((app) => {
    const stack = stackOf()(app);
    let late;
    const produce = () => (late ??= new TerraformVariable(stack, "late", {})).stringValue;
    new TerraformOutput(stack, "x", { value: Lazy.stringValue({ produce }) });
  });
  expect(Object.keys(json.variable)).toEqual(["late"]);
});

test("a subclass of NetworkBase is told what to extend", () => {
  class Mine extends (NetworkBase as any) {}
  expect(() => new (Mine as any)(new TerraformStack(Testing.app(), "demo"), "vpc")).toThrow(
    /Mine .*Extend ExistingVpc instead/,
  );
});

describe("a node group's resolved options", () => {
  const resolved = (patch = {}) => stackOf(patch)(Testing.app()).nodeGroups.main.resolvedOptions;

  test("hold every default that the API records", () => {
    const api = readFileSync(join(__dirname, "../../compat/api.txt"), "utf8");
    const defaultsOf = (type) =>
      Object.fromEntries(
        [...api.matchAll(new RegExp(`^${type}\\.(\\w+) defaults to (.*)$`, "gm"))].map(([, name, value]) => [
          name,
          JSON.parse(value),
        ]),
      );
    expect(Object.keys(defaultsOf("NodeGroupOptions")).length).toBeGreaterThan(10);
    expect(resolved()).toMatchObject({ ...defaultsOf("NodeGroupOptions"), disk: defaultsOf("DiskOptions") });
  });

  test("hold what follows from other options, in its clean form", () => {
    expect(resolved(group({ minSize: 5, capacity: "SPOT", maxUnavailable: 2 }, { tags: { team: "a" } }))).toMatchObject(
      {
        version: "1.35",
        amiType: "AL2023_x86_64_STANDARD",
        capacity: "spot",
        initialSize: 5,
        maxSize: 5,
        maxUnavailablePercent: undefined,
        labels: { nodegroup: "main" },
        tags: { team: "a" },
      },
    );
  });
});
