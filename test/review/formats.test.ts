import { reviewPlan } from "../../lib/review";
import { formatJson } from "../../lib/review/formats/json";
import { formatMarkdown } from "../../lib/review/formats/markdown";
import { formatText } from "../../lib/review/formats/text";
import { cluster, DELETE_FIRST, group, plan, Resource, role, vpc } from "./plans";

const metadata = [{ name: "aws-auth" }];
const auth = new Resource("kubernetes_config_map.auth", {
  metadata,
  data: { mapRoles: `- rolearn: ${role("hunter2")}\n  groups: [hunter2]` },
});
const template = new Resource("aws_launch_template.a", { id: "lt-1", user_data: "hunter2" });

describe.each([formatText, formatMarkdown, formatJson])("%p", (format) => {
  test.each([
    [
      "a name marked on one side",
      [
        cluster
          .with({ name: "hunter2" })
          .change(DELETE_FIRST, { name: "hunter2b" }, { after_sensitive: { name: true } }),
      ],
    ],
    [
      "a list item",
      [
        cluster.update(vpc({ public_access_cidrs: ["hunter2"] }), {
          after_sensitive: { vpc_config: [{ public_access_cidrs: [true] }] },
        }),
      ],
    ],
    ["an aws-auth mapping", [auth.update({ data: {} }, { before_sensitive: { data: true } })]],
    ["a map key in replace_paths", [group.change(DELETE_FIRST, {}, { replace_paths: [["labels", "hunter2"]] })]],
    [
      "unmarked user data",
      [template.update({ user_data: "hunter2b" }), group.update({ launch_template: [{ id: "lt-1", version: "4" }] })],
    ],
  ])("hides %s", (_, changes) => {
    const review = reviewPlan(plan(...changes));
    expect(review.verdict).not.toBe("safe");
    expect(format(review)).not.toContain("hunter2");
  });

  test("prints no control character from the plan", () => {
    const name = "a\x1b[2J\x9b\u202e\r\n::error::b";
    const output = format(reviewPlan(plan(cluster.with({ name }, `aws_eks_cluster.${name}`).remove())));
    for (const bad of ["\x1b", "\x9b", "\u202e", "\r", "\n::error"]) expect(output).not.toContain(bad);
  });
});

test("markup in a name stays text in Markdown and Mermaid", () => {
  const output = formatMarkdown(
    reviewPlan(plan(cluster.with({ name: '"]<i>[x](y) @all' }, "aws_eks_cluster.a`b").remove())),
  );
  expect(output).toContain('"\\]\\<i\\>\\[x\\](y) @&#8203;all');
  expect(output).toContain("`` aws_eks_cluster.a`b ``");
  expect(output).toContain("<b>#34;#93;#60;i#62;#91;x#93;#40;y#41; #64;all</b>");
});

test("a crowded diagram keeps what is at risk", () => {
  const quiet = Array.from({ length: 600 }, (_, n) => group.with({ node_group_name: `g${n}` }).keep());
  const diagram = formatMarkdown(reviewPlan(plan(cluster.keep(), ...quiet, group.remove()))).split("```")[1];
  expect(diagram).toContain('<b>apps</b><br/>deleted, warning"]:::warning');
  expect(diagram).toContain("and 587 more");
});

test("dollars in a name start no formula in Mermaid", () => {
  expect(formatMarkdown(reviewPlan(plan(cluster.with({ name: "$$x$$" }).remove())))).toContain("#36;#8203;#36;#8203;x");
});
