import { TerraformVariable } from "cdktf";
import { testRules } from "../support/rules";
import { findings, group, LINUX, roleArn, stackOf, synth } from "../support/synth";

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ a: inner }), 1);
const settings = (value) => (app) =>
  stackOf()(app).addNodeGroup("more", { ...LINUX, os: "bottlerocket", bottlerocket: { settings: { kernel: value } } });
const cycle: any = {};
Object.assign(cycle, { a: cycle, b: cycle });
const withVariable = (option) => (app) => {
  const stack = stackOf()(app);
  const { stringValue, numberValue } = new TerraformVariable(stack, "input", {});
  stack.addNodeGroup("more", { ...LINUX, [option]: option === "maxSize" ? numberValue : stringValue });
};
const tags = (map) => ({ tags: map });
const many = (count) => tags(Object.fromEntries(Array.from({ length: count }, (_, index) => [`t${index}`, "a"])));

testRules([
  [
    "unknown-option",
    "Terraform's spelling",
    group({ instanceTypes: undefined, instance_types: ["m6i.large"] }),
    {},
    /instance_types is not an option.*Did you mean instanceTypes\?/,
  ],
  [
    "unknown-option",
    "deep in a list",
    group({ ingress: [{ port: 1, cidr: ["10.0.0.0/8"] }] }),
    group({ ingress: [{ port: 1, cidrs: ["10.0.0.0/8"] }] }),
    /ingress\[0\]\.cidr .*Did you mean cidrs\?/,
  ],
  [
    "unknown-option",
    "another tool's name",
    group({ capacityType: "SPOT" }),
    group({ capacity: "SPOT" }),
    /Did you mean capacity\?/,
  ],
  ["missing-option", "os", group({ os: undefined }), {}, /nodeGroups\.main\.os is missing/],
  [
    "wrong-type",
    "a version as a number",
    { cluster: { version: 1.3 } },
    { cluster: { version: "1.36" } },
    /the number 1\.30 equals 1\.3.*in quotes/,
  ],
  ["wrong-type", "a string for a list", group({ instanceTypes: "m6i.large" }), {}, /must be a list/],
  [
    "wrong-type",
    "a misspelt choice",
    group({ os: "botlerocket" }),
    group({ os: "Bottlerocket" }),
    /Did you mean "bottlerocket"\?/,
  ],
  ["token-not-allowed", "a version", withVariable("version"), withVariable("maxSize"), /version is a token/],
  ["unreadable-value", "a patch version", { cluster: { version: "1.35.0" } }, {}, /"1\.35\.0"/],
  [
    "unreadable-value",
    "host bits",
    { network: { cidr: "10.0.0.1/16" } },
    { network: { cidr: "10.0.0.0/16" } },
    /host bits/,
  ],
  [
    "input-too-large",
    "a 100 MB script",
    group({ al2023: { beforeJoin: "x".repeat(1e8) } }),
    group({ al2023: { beforeJoin: "x" } }),
    /100000000 characters/,
  ],
  [
    "input-too-large",
    "settings 10,000 deep",
    settings(nested(10_000)),
    settings(nested(10)),
    /nested more than 32 levels deep/,
  ],
  ["input-too-large", "a cycle", settings(cycle), settings({}), /contains itself/],
  [
    "malformed-value",
    "a session's ARN",
    { cluster: { admins: ["arn:aws:sts::111122223333:assumed-role/a/b"] } },
    { cluster: { admins: [roleArn("a")] } },
    /not of an STS session/,
  ],
  ["out-of-range", "a hop limit", group({ imdsHopLimit: 0 }), group({ imdsHopLimit: 1 }), /1 to 64/],
  ["invalid-tag", "AWS's prefix", tags({ "AWS:team": "a" }), tags({ "aws-team": "a" }), /AWS:team/],
  [
    "invalid-tag",
    "a long value",
    { network: { subnetTags: { publicTags: { a: "x".repeat(257) } } } },
    tags({ a: "x".repeat(256) }),
    /publicTags.*257/,
  ],
  ["invalid-tag", "too many", many(51), many(40), /51 tags/],
  ["tag-characters", "a comma", tags({ owners: "a, b" }), { network: tags({ owners: "a, b" }) }, /","/],
]);

test("capitals, stray spaces, nulls and Terraform's spelling of a choice give what the clean values give", () => {
  const taints = (effect) => [{ key: "CriticalAddonsOnly", effect }];
  const typed = group(
    {
      instanceTypes: [" M6I.Large"],
      roleArn: `${roleArn("nodes")}\n`,
      capacity: "ON_DEMAND",
      taints: taints("NO_SCHEDULE"),
      maxSize: null,
    },
    { region: "EU-West-1 " },
  );
  expect(synth(typed).json).toEqual(synth(group({ roleArn: roleArn("nodes"), taints: taints("NoSchedule") })).json);
});

test("a stack's bad tag is reported once, though every child inherits it", () => {
  expect(findings(tags({ owners: "a, b" })).map(({ path }) => path)).toEqual(["demo"]);
});

test("a warning is an annotation, and does not stop the synth", () => {
  expect(synth({ addons: { "ebs-csi-driver": {} } }).warnings).toEqual([
    expect.stringMatching(
      /^\[unknown-addon\] demo\/addons\/ebs-csi-driver: .*\n {2}Did you mean "aws-ebs-csi-driver"\?$/,
    ),
  ]);
});
