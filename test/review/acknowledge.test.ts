import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as api from "../../lib/review";
import { Change } from "../../lib/review/change";
import { allFindings, Report } from "../../lib/review/report";
import { RULE_IDS } from "../../lib/review/rule-ids";
import { Value } from "../../lib/review/value";
import { addon, cluster, DELETE_FIRST, group, keyArn, plan, Resource, role, size } from "./plans";

const { reviewPlan } = api;
const batch = group.with({ node_group_name: "batch" }, "aws_eks_node_group.batch");
const key = new Resource("aws_kms_key.secrets", { arn: keyArn("one") });
const entry = new Resource("aws_eks_access_entry.ops", { cluster_name: "shop", principal_arn: role("ops") });
const roll = { launch_template: [{ id: "lt-1", version: "4" }] };

/** The verdict, the summary, and "severity rule" for each finding, with a check mark if it is acknowledged. */
function review(changes, ...acknowledge: api.Acknowledgement[]) {
  const { verdict, summary, findings, notes } = reviewPlan(plan(...changes), { acknowledge });
  const lines = allFindings(findings).map((one) => `${one.severity} ${one.rule}${one.acknowledged ? " ✓" : ""}`);
  return { verdict, summary, lines, notes };
}

test("the entry point exports reviewPlan alone", () => expect(Object.keys(api)).toEqual(["reviewPlan"]));

test("the manual lists every rule id", () => {
  const page = readFileSync(join(__dirname, "../../docs/review.md"), "utf8");
  expect(RULE_IDS.filter((id) => !page.includes(`\`${id}\``))).toEqual([]);
});

test("an acknowledged finding stays in the result unchanged, and does not count toward the verdict", () => {
  const json = plan(cluster.keep(), addon.remove());
  const plain = reviewPlan(json);
  expect(plain.verdict).toBe("danger");
  expect(plain.findings[0]).not.toHaveProperty("acknowledged");
  expect(reviewPlan(json, { acknowledge: [{ rule: "addon-removed" }] })).toEqual({
    ...plain,
    verdict: "safe",
    summary: "1 acknowledged finding.",
    findings: [{ ...plain.findings[0], acknowledged: true }],
  });
});

test("the verdict comes from the findings that are left", () => {
  expect(review([addon.remove(), group.update(roll)], { rule: "addon-removed" })).toMatchObject({
    verdict: "warning",
    summary: "1 warning. 1 acknowledged finding.",
  });
});

test("an address limits the acknowledgement to one resource", () => {
  const changes = [group.update(roll), batch.update(roll)];
  expect(review(changes, { rule: "nodes-roll" }).verdict).toBe("safe");
  expect(review(changes, { rule: "nodes-roll", address: "aws_eks_node_group.batch" })).toMatchObject({
    verdict: "warning",
    lines: ["warning nodes-roll", "warning nodes-roll ✓"],
    notes: [],
  });
});

test.each(["", "aws_eks_cluster", "aws_eks_cluster.*"])(
  "the address %j matches nothing, and a note says so",
  (address) => {
    expect(review([cluster.remove()], { rule: "cluster-destroyed", address })).toMatchObject({
      verdict: "danger",
      notes: [`The acknowledgement of cluster-destroyed at "${address}" matches no finding in this plan.`],
    });
  },
);

test("a finding about the whole plan matches its empty address", () => {
  const json = { ...plan(), deferred_changes: [{}] };
  expect(reviewPlan(json, { acknowledge: [{ rule: "plan-incomplete", address: "" }] }).verdict).toBe("safe");
});

describe("consequences", () => {
  test("accepting the loss of a cluster covers what is deleted with it, but not its KMS key", () => {
    const teardown = [cluster, group, entry, key, addon].map((one) => one.remove());
    expect(review(teardown, { rule: "cluster-destroyed" })).toMatchObject({
      verdict: "warning",
      summary: "1 warning. 4 acknowledged findings.",
      lines: [
        "danger cluster-destroyed ✓",
        "danger node-group-removed ✓",
        "danger access-lost ✓",
        "danger addon-removed ✓",
        "warning key-removed",
      ],
    });
  });

  test("accepting the loss of one cluster covers nothing in another", () => {
    const lab = cluster.with({ name: "lab" }, "aws_eks_cluster.lab");
    const changes = [lab.remove(), cluster.keep(), group.remove()];
    expect(review(changes, { rule: "cluster-destroyed" }).lines).toEqual([
      "danger cluster-destroyed ✓",
      "danger node-group-removed",
    ]);
  });

  test("accepting a consequence does not accept its cause", () => {
    expect(review([cluster.remove(), group.remove()], { rule: "node-group-removed" })).toMatchObject({
      verdict: "danger",
      lines: ["danger cluster-destroyed", "danger node-group-removed ✓"],
    });
  });

  test("accepting a node group's replacement does not accept its smaller size", () => {
    const changes = [group.change(DELETE_FIRST, size(1))];
    expect(review(changes, { rule: "node-group-replaced" })).toMatchObject({
      verdict: "warning",
      lines: ["danger node-group-replaced ✓", "warning size-set-back"],
    });
    expect(review(changes, { rule: "node-group-replaced" }, { rule: "size-set-back" }).verdict).toBe("safe");
  });

  test("an acknowledged danger does not raise the severity of its cause", () => {
    const report = (...acknowledge: api.Acknowledgement[]) => {
      const [cause, effect] = [group.remove(), addon.remove()].map((one, index) => new Change(new Value(one), index));
      const collected = new Report();
      collected.add({ rule: "node-group-removed", severity: "warning", title: "cause", change: cause });
      collected.add({ rule: "addon-removed", severity: "danger", title: "effect", change: effect, causes: [cause] });
      return collected.finish(acknowledge);
    };
    expect(report()).toMatchObject([{ severity: "danger" }]);
    expect(report({ rule: "addon-removed" })).toMatchObject([
      { severity: "warning", consequences: [{ severity: "danger", acknowledged: true }] },
    ]);
  });
});

test.each([
  [null, "options is null, which is not an object. Pass { acknowledge: ["],
  [[{ rule: "nodes-roll" }], "options is [ [Object] ], which is not an object."],
  [{ acknowlege: [] }, 'options.acknowlege is [], but there is no such option. Did you mean "acknowledge"?'],
  [{ acknowledge: "nodes-roll" }, "options.acknowledge is 'nodes-roll', which is not an array. Write it like [{ rule:"],
  [
    { acknowledge: ["nodes-roll"] },
    "options.acknowledge[0] is 'nodes-roll', which is not an object. Write each entry like {",
  ],
  [
    { acknowledge: [{}] },
    "options.acknowledge[0].rule is undefined, which is not a string. Set it to a finding's rule id",
  ],
  [
    { acknowledge: [{ rule: "nodes-roll" }, { rule: "node-roll" }] },
    `options.acknowledge[1].rule is 'node-roll', which is not a rule id of the plan review. Did you mean "nodes-roll"?`,
  ],
  [{ acknowledge: [{ rule: "mixed-architectures" }] }, "Use one of: access-lost, access-unknown,"],
  [
    { acknowledge: [{ rule: "nodes-roll", adress: "a.b" }] },
    `.adress is 'a.b', but there is no such option. Did you mean "address"?`,
  ],
  [
    { acknowledge: [{ rule: "nodes-roll", address: null }] },
    "options.acknowledge[0].address is null, which is not a string. Set it to",
  ],
])("the options %j are an error that names the fix", (options, message) => {
  expect(() => reviewPlan(plan(), options as any)).toThrow(message);
});

test.each([JSON.stringify(plan()), Buffer.from("{}")])(
  "a plan that has not been parsed is an error (case %#)",
  (text) => {
    expect(() => reviewPlan(text)).toThrow("JSON.parse");
  },
);
