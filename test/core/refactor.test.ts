import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { SecurityGroup } from "@cdktf/provider-aws/lib/security-group";
import { TerraformHclModule, TerraformStack, Testing } from "cdktf";
import { AccessEntry, AwsAuth, Cluster, Refactor, SelfManagedNodeGroup, Vpc, WorkloadRole } from "cdktf-eks";
import { Construct } from "constructs";
import { testRules } from "../support/rules";
import { BASE, inPlainStack, LINUX, roleArn, stackOf, synth, synthStacks } from "../support/synth";

function stackIn(app, id) {
  const stack = new TerraformStack(app, id);
  new AwsProvider(stack, "aws", { region: BASE.region });
  return stack;
}

/** A platform under a scope, with resources whose IDs come from other resources' addresses, and a second stack. */
const platformAt = (scopeId, ...oldPaths) =>
  synthStacks((app) => {
    const scope = new Construct(stackIn(app, "demo"), scopeId);
    const cluster = new Cluster(scope, "cluster", { ...BASE.cluster, network: new Vpc(scope, "vpc") });
    const bastion = new SecurityGroup(scope, "bastion", {});
    const team = new IamRole(scope, "team", { assumeRolePolicy: "{}" });
    new SelfManagedNodeGroup(scope, "own", {
      ...LINUX,
      cluster,
      ingress: [{ port: 22, securityGroupIds: [bastion.id] }],
    });
    new AwsAuth(scope, "auth", { cluster });
    new TerraformHclModule(scope, "extras", { source: "acme/extras/aws" });
    const apps = stackIn(app, "apps");
    new AccessEntry(apps, "team", { cluster, principalArn: team.arn, groups: ["team"] });
    new AccessEntry(apps, "dev", { cluster, principalArn: roleArn("dev"), groups: ["dev"] });
    for (const oldPath of oldPaths) Refactor.movedFrom(scope, oldPath);
  });

const addressesOf = ({ addresses, json }) =>
  [...addresses, ...Object.keys(json.module ?? {}).map((id) => `module.${id}`)].sort();

/** Where Terraform would put each address of a state. */
function afterMoves(addresses, { json }) {
  const moves = new Map<string, string>((json.moved ?? []).map(({ from, to }) => [from, to]));
  const follow = (address) => (moves.has(address) ? follow(moves.get(address)) : address);
  return addresses.map(follow).sort();
}

const aliasesOf = ({ json }, provider) => json.provider[provider].map(({ alias }) => alias);

describe("a declared move", () => {
  const [first, second, third] = [platformAt("a"), platformAt("b", " /a/ "), platformAt("c", "b", "a")];

  test.each(["demo", "apps"])("leads each address of the stack %s to its new one, in one step or two", (stack) => {
    expect(addressesOf(first[stack])).not.toEqual(addressesOf(second[stack]));
    expect(afterMoves(addressesOf(first[stack]), second[stack])).toEqual(addressesOf(second[stack]));
    for (const earlier of [first, second])
      expect(afterMoves(addressesOf(earlier[stack]), third[stack])).toEqual(addressesOf(third[stack]));
  });

  test("never gives an address two predecessors, which Terraform refuses", () => {
    const targets = third.demo.json.moved.map(({ to }) => to);
    expect(new Set(targets).size).toBe(targets.length);
  });

  test.each(["kubernetes", "terraform"])("keeps the former aliases of the %s provider", (provider) => {
    expect(aliasesOf(third.demo, provider)).toEqual(expect.arrayContaining(aliasesOf(first.demo, provider)));
    expect(aliasesOf(third.demo, provider)).toHaveLength(3 * aliasesOf(first.demo, provider).length);
  });

  test("is absent from a stack with no move, but for the access entries that may have come from another option", () =>
    expect(first.demo.json.moved.filter(({ to }) => !to.startsWith("aws_eks_access_"))).toEqual([]));
});

test("a resource with an overridden logical ID stays where it is", () => {
  const { json } = synth((app) => {
    const scope = new Construct(stackIn(app, "demo"), "new");
    new SecurityGroup(scope, "fixed", {}).overrideLogicalId("fixed");
    Refactor.movedFrom(scope, "old");
  });
  expect(json.moved).toBeUndefined();
});

test.each([
  [(stack) => Refactor.movedFrom(stack, "old"), /takes a construct inside a stack/],
  [(stack) => Refactor.movedFrom(stack.cluster, " / "), /oldPath " \/ " for demo\/cluster/],
  [(stack) => Refactor.movedFrom(stack.cluster, stack.cluster.clusterName), /Write out its former path/],
])("a move that cannot be declared gets a clear error (%#)", (declare, says) => {
  expect(() => declare(stackOf()(Testing.app()))).toThrow(says);
});

describe("the removal guard", () => {
  const anchorsOf = (template) => template.all("terraform_data", "removal-guard").map(({ provider }) => provider);

  test("allowRemoval drops the anchors and keeps their aliases", () => {
    const [guarded, allowed] = [synth(), synth({ cluster: { allowRemoval: true }, network: { allowRemoval: true } })];
    expect(anchorsOf(guarded)).toEqual(
      aliasesOf(guarded, "terraform")
        .map((alias) => `terraform.${alias}`)
        .sort(),
    );
    expect([anchorsOf(allowed), aliasesOf(allowed, "terraform")]).toEqual([[], aliasesOf(guarded, "terraform")]);
  });

  test("a higher generation has the aliases of a lower one's anchors, and a lower one lacks one of a higher one's", () => {
    const [two, five] = [2, 5].map((generation) => synth({ cluster: { generation } }));
    const orphans = (state, code) =>
      anchorsOf(state).filter((one) => !aliasesOf(code, "terraform").includes(one.replace("terraform.", "")));
    expect([orphans(two, five), orphans(five, two)]).toEqual([[], [expect.stringContaining("was-at-generation-5")]]);
  });
});

const renamed = (options) =>
  inPlainStack((stack, cluster) => {
    new SelfManagedNodeGroup(stack, "nodes", { ...LINUX, cluster });
    const role = new WorkloadRole(stack, "store", {
      cluster,
      namespace: "default",
      serviceAccount: "shop",
      ...options,
    });
    Refactor.movedFrom(role, "shop");
  });

testRules([["move-changes-name", "a new ID", renamed({}), renamed({ name: "shop" }), /Set name to "shop"/]]);
