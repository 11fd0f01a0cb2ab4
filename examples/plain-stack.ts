// The constructs in a plain TerraformStack. Those that belong to the cluster can be declared in any order.
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { App, TerraformOutput, TerraformStack } from "cdktf";
import { AccessEntry, Addon, AwsAuth, Cluster, ManagedNodeGroup, Vpc } from "cdktf-eks";

const app = new App();
const stack = new TerraformStack(app, "plain-stack");

const network = new Vpc(stack, "vpc", { zones: ["eu-west-1a", "eu-west-1b"], nat: "single" });
const cluster = new Cluster(stack, "cluster", { network, name: "plain", version: "1.36", admins: ["deployer"] });
new Addon(stack, "aws-ebs-csi-driver", { cluster, via: "irsa" });
new AwsAuth(stack, "auth", { cluster });
const nodes = new ManagedNodeGroup(stack, "main", { cluster, os: "al2023", instanceTypes: ["m6i.large"] });
new AccessEntry(stack, "viewers", {
  cluster,
  principalArn: "arn:aws:iam::111122223333:role/viewers",
  policies: [{ name: "AmazonEKSViewPolicy" }],
});

new AwsProvider(stack, "aws", { region: "eu-west-1" });
new TerraformOutput(stack, "node_role", { value: nodes.roleArn });
app.synth();
