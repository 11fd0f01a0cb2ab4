// Node groups, an add-on and an access entry for an existing cluster that is managed elsewhere.
import { DataAwsSubnets } from "@cdktf/provider-aws/lib/data-aws-subnets";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { App, TerraformStack } from "cdktf";
import { AccessEntry, Addon, ExistingCluster, ManagedNodeGroup, SelfManagedNodeGroup } from "cdktf-eks";

const app = new App();
const stack = new TerraformStack(app, "existing-cluster");
new AwsProvider(stack, "aws", { region: "eu-west-1" });

const cluster = new ExistingCluster(stack, "cluster", { name: "platform" });
const { ids: subnetIds } = new DataAwsSubnets(stack, "private", {
  filter: [{ name: "vpc-id", values: [cluster.dataSource.vpcConfig.get(0).vpcId] }],
  tags: { "kubernetes.io/role/internal-elb": "1" },
});

new ManagedNodeGroup(stack, "analytics", {
  cluster,
  subnetIds,
  zones: ["eu-west-1b"],
  os: "al2023",
  instanceTypes: ["r6i.large"],
});
new SelfManagedNodeGroup(stack, "builds", { cluster, subnetIds, os: "bottlerocket", instanceTypes: ["c6i.large"] });
new Addon(stack, "aws-efs-csi-driver", { cluster, via: "irsa" });
new AccessEntry(stack, "analysts", {
  cluster,
  principalArn: "arn:aws:iam::111122223333:role/analysts",
  policies: [{ name: "AmazonEKSEditPolicy", namespaces: ["analytics"] }],
});
app.synth();
