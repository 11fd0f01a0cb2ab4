import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { TerraformStack } from "cdktf";
import { Karpenter, LoadBalancerController, Manifest } from "cdktf-eks";
import { describeSandbox } from "../sandbox/jest";
import { Deployment, SMALL } from "../support/deployment";
import { BASE, patched, stackOf } from "../support/synth";

const PRIVATE_ON_FARGATE = patched(SMALL, {
  network: { nat: "none", endpoints: true },
  nodeGroups: undefined,
  fargateProfiles: { system: { selectors: [{ namespace: "kube-system" }] } },
});
const MIRROR = { repository: "oci://111122223333.dkr.ecr.eu-west-1.amazonaws.com/charts" };
const SERVICE = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "web" },
  spec: { type: "LoadBalancer", ports: [{ port: 80 }] },
};

describeSandbox("controllers from a second stack, on Fargate in a private cluster, on OpenTofu", () => {
  const deployment = new Deployment("tofu");

  test("each stack deploys and plans empty, and the controllers reach AWS through IRSA and VPC endpoints", async () => {
    deployment.use((app) => {
      const { cluster } = stackOf({ ...PRIVATE_ON_FARGATE, nodeGroups: undefined })(app);
      const apps = new TerraformStack(app, "apps");
      new AwsProvider(apps, "aws", { region: BASE.region });
      new LoadBalancerController(apps, "load-balancers", { cluster, version: "3.5.0", ...MIRROR });
      new Karpenter(apps, "karpenter", {
        cluster,
        install: { version: "1.14.1", ...MIRROR },
        nodeClasses: { default: { os: "al2023", imageVersion: "v20260801", disk: { createKmsKey: true } } },
        nodePools: { apps: { maxCpus: 8 } },
      });
      new Manifest(apps, "web", { cluster, objects: [SERVICE] });
    });
    expect(deployment.stacks.apps.stackDependencies).toEqual(["demo"]);
    await (await deployment.terraform("demo")).apply();
    await deployment.settle("apps");
    expect(
      (await deployment.sandbox.leftovers()).filter((line) => line.startsWith("instance or interface")),
    ).toHaveLength(2);
  });

  test("order alone removes the node and the load balancer", () => deployment.destroy(["apps", "demo"]));
});
