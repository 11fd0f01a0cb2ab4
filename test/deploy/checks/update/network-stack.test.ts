import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack } from "cdktf";
import { Cluster, Vpc } from "cdktf-eks";
import { describeSandbox } from "../../../sandbox/jest";
import { Deployment, SMALL } from "../../../support/deployment";
import { addGroup } from "../../../support/existing-network";
import { expectErrors } from "../../../support/plan-errors";
import { BASE } from "../../../support/synth";

describeSandbox("guards of a VPC whose cluster is in a later stack", () => {
  const deployment = new Deployment();

  /** Only the first stack is ever deployed or planned. */
  function use(vpc: object, cluster: object = {}) {
    return deployment.use((app) => {
      const [first, second] = ["network", "platform"].map((name) => {
        const stack = new TerraformStack(app, name);
        new AwsProvider(stack, "aws", { region: BASE.region });
        return stack;
      });
      const network = new Vpc(first, "vpc", { ...SMALL.network, ...vpc });
      addGroup(new Cluster(second, "cluster", { ...BASE.cluster, network, ...cluster }), "main");
    });
  }

  test("another CIDR block and other Availability Zones stop the VPC's own plan, until the cluster is to be replaced", async () => {
    await (await use({}).terraform()).apply();
    const moved = { cidr: "10.1.0.0/16", zones: ["eu-west-1a", "eu-west-1c"] };
    expectErrors(
      await use(moved).refusal(),
      ["vpc-changed", "platform/cluster", "10.0.0.0/16", "10.1.0.0/16"],
      ["control-plane-zones-changed", "platform/cluster", "eu-west-1a, eu-west-1b", "eu-west-1a, eu-west-1c"],
    );
    expect(await use(moved, { name: "other", generation: 2 }).planned("aws_vpc")).toEqual([
      expect.stringMatching(/^delete,create /),
    ]);
  });
});
