import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack } from "cdktf";
import { AwsAuth, ManagedNodeGroup } from "cdktf-eks";
import { testRules } from "../support/rules";
import { ADMIN, group, inPlainStack, LINUX, roleArn, stackOf } from "../support/synth";

const adminEntry = (more) => ({
  cluster: { admins: [] },
  accessEntries: { a: { principalArn: ADMIN, policies: [{ name: "AmazonEKSClusterAdminPolicy", ...more }] } },
});
const configMapMode = (withMap) =>
  inPlainStack(
    (stack, cluster) => [
      new ManagedNodeGroup(stack, "main", { cluster, ...LINUX }),
      withMap && new AwsAuth(stack, "auth", { cluster }),
    ],
    { authenticationMode: "CONFIG_MAP" },
  );
const groupElsewhere = (options) => (app) => {
  const { cluster } = stackOf({ awsAuth: {} })(app);
  const stack = new TerraformStack(app, "nodes");
  new AwsProvider(stack, "aws", { region: "eu-west-1" });
  new ManagedNodeGroup(stack, "more", { cluster, ...LINUX, ...options });
};
const al2 = (options) => group({ os: "al2", version: "1.32", ...options });
const toml = (text) => group({ os: "bottlerocket", bottlerocket: { toml: text } });

testRules([
  ["al2-ended", "past 1.32", group({ os: "al2" }), al2({}), /1\.35.*pin this node group/],
  [
    "mixed-architectures",
    "Arm beside x86",
    group({ instanceTypes: ["m6i.large", "m7g.large"] }),
    group({ instanceTypes: ["m6g.large", "m7g.large"] }),
    /m7g\.large/,
  ],
  [
    "impossible-size",
    "desired above max",
    group({ desiredSize: 5, maxSize: 4 }),
    group({ desiredSize: 4, maxSize: 4 }),
    /desiredSize 5 is above maxSize 4/,
  ],
  [
    "impossible-size",
    "initial below min",
    group({ initialSize: 0 }),
    group({ initialSize: 1 }),
    /minSize 1 is above initialSize 0/,
  ],
  [
    "impossible-size",
    "a negative size",
    group({ minSize: -1 }),
    group({ minSize: 0, initialSize: 1 }),
    /minSize is -1/,
  ],
  [
    "impossible-size",
    "no nodes at all",
    { nodeGroups: { b: { ...LINUX, minSize: 0, maxSize: 0 } } },
    { nodeGroups: { b: { ...LINUX, minSize: 0, maxSize: 1 } } },
    /maxSize is 0/,
  ],
  [
    "no-admin",
    "only an admin of some namespaces",
    adminEntry({ namespaces: ["a"] }),
    adminEntry({}),
    /admins is empty/,
  ],
  [
    "aws-auth-missing",
    "an admin under CONFIG_MAP",
    configMapMode(false),
    configMapMode(true),
    /role\/platform would have no access/,
  ],
  [
    "aws-auth-misses-role",
    "a role made in a later stack",
    groupElsewhere({}),
    groupElsewhere({ roleArn: roleArn("nodes") }),
    /nodes\/more/,
  ],
  [
    "entry-principal",
    "none",
    { accessEntries: { a: {} } },
    { accessEntries: { a: { ssoPermissionSet: "Dev" } } },
    /neither/,
  ],
  ["zone-count", "one zone", { network: { zoneCount: 1 } }, { network: { zoneCount: 2 } }, /zoneCount is 1/],
  [
    "zone-count",
    "too wide a control plane",
    { network: { controlPlaneZoneCount: 4 } },
    { network: { controlPlaneZoneCount: 3 } },
    /controlPlaneZoneCount is 4/,
  ],
  [
    "core-addon-standalone",
    "coredns",
    (app) => stackOf()(app).addAddon("coredns"),
    { addons: { coredns: {} } },
    /cluster's addons/,
  ],
  ["other-os-settings", "al2 on al2023", group({ al2: {} }), group({ al2023: {} }), /al2 is set/],
  [
    "no-bootstrap-hook",
    "afterJoin on AL2",
    al2({ al2: { afterJoin: "true" } }),
    al2({ al2: { beforeJoin: "true" } }),
    /al2\.afterJoin/,
  ],
  ["invalid-toml", "an open header", toml("\n[settings\n"), toml("\n[settings]\n"), /line 2/],
]);

const inherited = (key) => ({ tags: { name: "a" }, cluster: { tags: { [key]: "b" } } });

// prettier-ignore
testRules([
  ["tag-keys-differ-by-case", "in one map", { tags: { name: "a", Name: "b" } }, { tags: { name: "a" } }, /"name" and "Name"/],
  ["tag-keys-differ-by-case", "inherited", inherited("Name"), inherited("name"), /"Name"/],
]);
