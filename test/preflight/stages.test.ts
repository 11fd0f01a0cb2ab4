import { App } from "cdktf";
import { EksStack, Preflight } from "cdktf-eks";
import { BASE, findings, group, inPlainStack, LINUX, rulesOf, stackOf, synth } from "../support/synth";

const AL2 = { ...LINUX, os: "al2" };

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}

test("a constructor throws all that is unknown, missing or mistyped at once", () => {
  const patch = {
    cluster: { version: undefined, serviceCIDR: "172.20.0.0/16" },
    nodeGroups: { main: { minSize: "2" } },
  };
  expect(findings(patch).map(({ rule, option }) => `${rule} ${option}`)).toEqual([
    "unknown-option cluster.serviceCIDR",
    "missing-option cluster.version",
    "wrong-type nodeGroups.main.minSize",
  ]);
});

test("synth reports a stack's errors together, with the user's line and no stack trace", () => {
  const nodeGroups = { old: AL2, mixed: { ...LINUX, instanceTypes: ["m6i.large", "m7g.large"] } };
  const error = thrownBy(() => synth((app: App) => new EksStack(app, "demo", { ...BASE, nodeGroups })));
  expect(Preflight.findingsOf(error).map(({ rule }) => rule)).toEqual(["al2-ended", "mixed-architectures"]);
  expect(error.message).toContain(
    '[al2-ended] demo/nodeGroups/old: os is "al2", but AWS publishes no Amazon Linux 2 AMI for Kubernetes 1.35',
  );
  expect(error.message.match(/^At .*stages\.test\.ts:\d+:$/gm)).toHaveLength(1);
  expect(error.stack).not.toMatch(/^\s+at /m);
});

test("a rule is acknowledged for one construct, or for a stack", () => {
  const acknowledge = ["al2-ended"];
  expect(findings({ nodeGroups: { a: { ...AL2, acknowledge }, b: AL2 } }).map(({ path }) => path)).toEqual([
    "demo/nodeGroups/b",
  ]);
  expect(synth({ acknowledge, nodeGroups: { a: AL2 } }).all("aws_eks_node_group")).toHaveLength(2);
  expect(rulesOf(inPlainStack((stack) => Preflight.acknowledge(stack, ["no-admin"]), { admins: [] }))).not.toContain(
    "no-admin",
  );
});

test("a value that a child checks is reported once", () => {
  expect(findings(group({ roleArn: "nodes" }))).toEqual([
    expect.objectContaining({ rule: "malformed-value", path: "demo/nodeGroups/main" }),
  ]);
});

test("props are not changed", () => {
  const props = { nodeGroups: { main: { instanceTypes: [" M6I.large "] } } };
  synth(stackOf(props));
  expect(props.nodeGroups.main.instanceTypes).toEqual([" M6I.large "]);
});
