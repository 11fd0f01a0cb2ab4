import { synth } from "../support/synth";

const container = (patch) =>
  synth({ clusterAutoscaler: {}, ...patch }).one("kubernetes_deployment_v1").spec.template.spec.container[0];

test.each([
  ["1.35", "v1.35.2"],
  ["1.37", "v1.37.0"],
])("on %s it runs %s", (version, tag) => {
  expect(container({ cluster: { version } }).image.split(":")[1]).toBe(tag);
});

test("it may resize only the groups with this cluster's tag", () => {
  const writes = synth({ clusterAutoscaler: {} })
    .statementsOf("clusterAutoscaler")
    .filter(({ Action }) => Action.some((action) => !/:(Describe|Get)/.test(action)));
  expect(writes.map(({ Condition }) => Condition)).toEqual([
    { StringEquals: { "aws:ResourceTag/k8s.io/cluster-autoscaler/demo": ["owned"] } },
  ]);
});

test("a flag of the user's replaces the library's", () => {
  const { command } = container({ clusterAutoscaler: { extraArgs: ["--expander=priority"] } });
  expect(command.filter((flag) => flag.startsWith("--expander"))).toEqual(["--expander=priority"]);
});

test("without the internet it gets its endpoints and its built-in list of types", () => {
  const patch = {
    network: { nat: "none", endpoints: true },
    clusterAutoscaler: { image: "111122223333.dkr.ecr.eu-west-1.amazonaws.com/autoscaler:v1.35.2" },
  };
  expect(container(patch).command).toContain("--aws-use-static-instance-list=true");
  expect(
    synth(patch)
      .all("aws_vpc_endpoint")
      .map(({ service_name }) => service_name),
  ).toContain("com.amazonaws.eu-west-1.autoscaling");
});
