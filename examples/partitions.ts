// Two clusters in one stack, each with an aliased AWS provider: one in the China partition, and one in GovCloud.
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { App, TerraformStack } from "cdktf";
import { AwsAuth, Cluster, ManagedNodeGroup, Vpc } from "cdktf-eks";
import { Construct } from "constructs";

const app = new App();
const stack = new TerraformStack(app, "partitions");

for (const [name, region] of Object.entries({ china: "cn-north-1", gov: "us-gov-west-1" })) {
  const scope = new Construct(stack, name);
  const provider = new AwsProvider(scope, "aws", { alias: name, region, profile: name });
  const network = new Vpc(scope, "vpc", { provider, zoneCount: 2, nat: "single", controlPlaneSubnets: "private" });
  const cluster = new Cluster(scope, "cluster", { network, name, version: "1.36", admins: ["deployer"] });
  new ManagedNodeGroup(scope, "main", { cluster, os: "al2023", instanceTypes: ["m5.large"] });
  new AwsAuth(scope, "auth", { cluster });
}
app.synth();
