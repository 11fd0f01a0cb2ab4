import { imageId } from "../../sandbox";
import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";

const at = (version) => ({
  cluster: { version },
  network: { subnetCidrs: { privateCidrs: ["10.0.0.0/28", "10.0.1.0/24"] } },
});

describeSandbox("an upgrade of a control plane that shares its subnets", () => {
  const deployment = new Deployment();
  const ec2 = (...args) => deployment.sandbox.aws(["ec2", ...args, "--region=eu-west-1"]);

  test("plans while they have room, and stops once one is full", async () => {
    const terraform = await deployment.use(at("1.35")).settle();
    deployment.use(at("1.36"));
    expect(await terraform.changes()).toContainEqual(expect.stringMatching(/^update aws_eks_cluster/));

    const [{ SubnetId }] = (await ec2("describe-subnets", "--filters=Name=cidr-block,Values=10.0.0.0/28")).Subnets;
    const image = imageId("AL2023_x86_64_STANDARD", "1.35");
    const { Instances } = await ec2("run-instances", `--image-id=${image}`, `--subnet-id=${SubnetId}`, "--count=7");
    expect(await deployment.refusal()).toMatch(
      /\[control-plane-subnets-full\] demo\/cluster: .* fewer in eu-west-1a\. .* before the upgrade/,
    );
    await deployment.use(at("1.35")).expectSettled();

    await ec2("terminate-instances", "--instance-ids", ...Instances.map(({ InstanceId }) => InstanceId));
    await deployment.destroy();
  });
});
