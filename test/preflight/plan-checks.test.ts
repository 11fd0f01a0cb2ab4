import { DataAwsIamRole } from "@cdktf/provider-aws/lib/data-aws-iam-role";
import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamRolePolicyAttachment } from "@cdktf/provider-aws/lib/iam-role-policy-attachment";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { Lazy, TerraformHclModule, TerraformStack, TerraformVariable, Testing } from "cdktf";
import { AccessEntry, ExistingCluster, ExistingVpc, FargateProfile, Preflight } from "cdktf-eks";
import { PROGRAMS } from "../support/programs";
import { testRules } from "../support/rules";
import { group, LINUX, patched, programOf, roleArn, stackOf, synth, synthStacks, synthWith } from "../support/synth";

const EXISTING = { existingNetwork: { vpcId: "vpc-01", nodeSubnetIds: ["subnet-01", "subnet-02"] } };
const OWN_ROLE = group({ roleArn: roleArn("nodes") });

const conditionsOf = ({ lifecycle = {} }: any) => [
  ...(lifecycle.precondition ?? []),
  ...(lifecycle.postcondition ?? []),
];
const rulesIn = (template) =>
  new Set(
    template
      .all("[\\w.]+")
      .flatMap((block) => conditionsOf(block).map((one) => /^\[(.*?)\]/.exec(one.error_message)?.[1])),
  );
const building = (patch, more) => (app) => more(stackOf(patch)(app));
const skippedIn = (patch, more = (stack) => stack) => {
  const stack = stackOf(patch)(Testing.app());
  more(stack);
  return Preflight.skippedChecks(stack);
};
const skippedRules = (patch, more?) => [...new Set(skippedIn(patch, more).map(({ rule }) => rule))].sort();
const role = (options) => (stack) => new IamRole(stack, "own", { assumeRolePolicy: "{}", ...options });

test.each(PROGRAMS)("every condition of %s starts with the id of a rule", (program) => {
  const ids = Preflight.rules().map(({ id }) => id);
  for (const template of Object.values(synthWith(programOf(program)))) {
    expect(rulesIn(template).size).toBeGreaterThan(0);
    expect(ids).toEqual(expect.arrayContaining([...rulesIn(template)]));
  }
});

const withLifecycle = (keep) =>
  building(
    {},
    ({ cluster: { resource } }) => (resource.lifecycle = { ...(keep && resource.lifecycle), preventDestroy: true }),
  );

testRules([
  ["lifecycle-replaced", "the cluster's", withLifecycle(false), withLifecycle(true), /demo\/cluster\/Resource/],
]);

describe("data sources", () => {
  const dataBlocks = (count, arnIn) =>
    synth(
      building(EXISTING, (stack) => {
        const arn = arnIn(stack);
        for (let index = 0; index < count; index++)
          stack.addNodeGroup(`g${index}`, { ...LINUX, roleArn: arn(), imageId: "ami-01", securityGroupIds: ["sg-01"] });
      }),
    ).all("data\\.\\w+").length;

  test.each([
    ["a literal", () => () => roleArn("nodes")],
    [
      "an attribute that is read for each",
      (stack) =>
        (
          (found) => () =>
            found.arn
        )(new DataAwsIamRole(stack, "found", { name: "nodes" })),
    ],
  ])("node groups that share a role as %s add none", (_what, arnIn) => {
    expect(dataBlocks(6, arnIn)).toBe(dataBlocks(1, arnIn));
  });

  test("a shared one is read when any node group that uses it is new", () => {
    const template = synth(patched(OWN_ROLE, { nodeGroups: { other: { ...LINUX, roleArn: roleArn("nodes") } } }));
    const { count, address } = template.one("data\\.aws_iam_role");
    expect(address).toContain("role-unusable");
    expect(count).toMatch(/^\$\{anytrue\(\[local\.nodeGroups_main_is-new.*, local\.nodeGroups_other_is-new/);
  });

  test("a lazy value is not asked for its result before synth, and two are not taken for one", () => {
    const template = synth(
      building({}, (stack) => {
        const late: Record<string, { arn: string }> = {};
        for (const name of ["a", "b"])
          stack.addNodeGroup(name, { ...LINUX, roleArn: Lazy.stringValue({ produce: () => late[name].arn }) });
        for (const name of ["a", "b"]) late[name] = { arn: roleArn(name) };
      }),
    );
    expect(template.all("data\\.aws_iam_role")).toHaveLength(2);
  });

  test("the same address in two other stacks is two things", () => {
    const { demo } = synthStacks((app) => {
      const stack = stackOf()(app);
      for (const name of ["x", "y"]) {
        const other = new TerraformStack(app, name);
        new AwsProvider(other, "aws", { region: "eu-west-1" });
        stack.addNodeGroup(name, { ...LINUX, roleArn: role({})(other).arn });
      }
    });
    expect(
      demo
        .all("data\\.aws_iam_role")
        .map(({ name }) => /terraform_remote_state\.[\w-]+/.exec(name)![0])
        .sort(),
    ).toEqual([expect.stringMatching(/-x$/), expect.stringMatching(/-y$/)]);
  });

  test("a check that can never run declares none, even for a cluster whose name is not known until the apply", () => {
    const stack = new TerraformStack(Testing.app(), "demo");
    new AwsProvider(stack, "aws", { region: "eu-west-1" });
    const network = new ExistingVpc(stack, "vpc", EXISTING.existingNetwork);
    const cluster = new ExistingCluster(stack, "cluster", { name: role({})(stack).name, network });
    new FargateProfile(stack, "jobs", { cluster, selectors: [{ namespace: "jobs" }] });
    expect(Object.keys(stack.toTerraform().data)).not.toContain("aws_eks_clusters");
  });

  test("a check that is acknowledged after its constructor reads nothing and has no condition", () => {
    const template = synth(building(OWN_ROLE, (stack) => Preflight.acknowledge(stack, ["role-unusable"])));
    expect(template.all("data\\.aws_iam_role")).toEqual([]);
    expect(rulesIn(template)).not.toContain("role-unusable");
    expect(rulesIn(template)).toContain("role-lacks-rights");
  });
});

describe("a check that cannot run", () => {
  const ROLE_RULES = ["role-lacks-rights", "role-unusable"];
  const attachment = (name) => (stack) =>
    new IamRolePolicyAttachment(stack, "more", { role: name(stack), policyArn: "arn:aws:iam::aws:policy/Any" });
  const byVariable = (stack) => new TerraformVariable(stack, "name", {}).stringValue;
  const inScript = (beforeJoin) => group({ al2023: { beforeJoin } }, EXISTING);

  // prettier-ignore
  test.each<[string, string[], object, any?]>([
    ["nothing else", [], OWN_ROLE],
    ["a role with another name", [], OWN_ROLE, role({ name: "unrelated" })],
    ["a role with a generated name", [], OWN_ROLE, role({})],
    ["a policy on such a role", [], OWN_ROLE, attachment((stack) => role({ name: "unrelated" })(stack).name)],
    ["a role with the same name, in any case", ROLE_RULES, OWN_ROLE, role({ name: "Nodes" })],
    ["a role whose name is a variable", ["principal-missing", ...ROLE_RULES], OWN_ROLE, (stack) => role({ name: byVariable(stack) })(stack)],
    ["a policy on the same role", ["role-lacks-rights"], OWN_ROLE, attachment(() => "nodes")],
    ["a module", ["principal-missing", ...ROLE_RULES], OWN_ROLE, (stack) => new TerraformHclModule(stack, "iam", { source: "acme/iam/aws" })],
    ["a script that only mentions a proxy", [], inScript("# we use no http_proxy")],
    ["a script that sets a proxy", ["endpoint-missing", "endpoint-shuts-out-nodes", "nat-leads-nowhere"], inScript("export https_proxy=http://proxy:3128")],
    ["Cluster Autoscaler beside adot", [], { addons: { adot: {} }, clusterAutoscaler: {} }],
  ])("with %s in the stack, it skips %j", (_what, expected, ...[patch, more]) => {
    expect(skippedRules(patch, more)).toEqual(expected);
  });

  test("it has no condition, and one annotation gives the reason", () => {
    const template = synth(building(OWN_ROLE, role({ name: "nodes" })));
    expect(rulesIn(template)).not.toContain("role-unusable");
    expect(template.warnings).toEqual([
      expect.stringMatching(/role-unusable, for demo\/nodeGroups\/main: The stack has the aws_iam_role demo\/own,/),
    ]);
  });

  test("it is not listed once it is acknowledged", () => {
    expect(skippedRules({ ...OWN_ROLE, acknowledge: ROLE_RULES }, role({ name: "nodes" }))).toEqual([]);
  });

  test("on an existing cluster, the plan cannot tell whether an access entry is new", () => {
    const stack = new TerraformStack(Testing.app(), "demo");
    new AwsProvider(stack, "aws", { region: "eu-west-1" });
    const cluster = new ExistingCluster(stack, "cluster", { name: "demo" });
    new AccessEntry(stack, "dev", { cluster, principalArn: roleArn("dev"), groups: ["dev"] });
    expect(Preflight.skippedChecks(stack)).toEqual([
      { rule: "principal-missing", path: "demo/dev", reason: expect.stringContaining("existing cluster") },
    ]);
    expect(stack.toTerraform().data.aws_iam_roles).toBeUndefined();
  });

  test("a stack that is rendered again is judged again", () => {
    const stack = stackOf(OWN_ROLE)(Testing.app());
    expect(Testing.synth(stack)).toContain("[role-unusable]");
    role({ name: "nodes" })(stack);
    expect(Testing.synth(stack)).not.toContain("[role-unusable]");
  });
});

describe("a rule that stops only a create", () => {
  const ADOT = { addons: { adot: {} } };

  test("its warning names it, and acknowledging the warning leaves the plan check", () => {
    expect(synth(ADOT).warnings).toEqual([
      expect.stringMatching(/^\[addon-prerequisite\][^]*addon-prerequisite-missing/),
    ]);
    const template = synth({ ...ADOT, acknowledge: ["addon-prerequisite"] });
    expect(template.warnings).toEqual([]);
    expect(rulesIn(template)).toContain("addon-prerequisite-missing");
  });

  test("it has no condition once a later construct puts the mistake right", () => {
    const template = synth(building(ADOT, (stack) => stack.addAddon("cert-manager")));
    expect(rulesIn(template)).not.toContain("addon-prerequisite-missing");
  });

  test("one that spans constructs can be acknowledged on the construct at fault", () => {
    const cni = (acknowledge) =>
      synth({ cluster: { oidcProvider: false }, addons: { "vpc-cni": { via: "irsa", acknowledge } } });
    expect(rulesIn(cni([]))).toContain("irsa-provider-missing");
    expect(rulesIn(cni(["irsa-provider-missing"]))).not.toContain("irsa-provider-missing");
  });
});
