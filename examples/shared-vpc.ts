// A cluster with only a private API endpoint, in another team's VPC. It uses their existing IAM roles, security group,
// KMS key and key pair. Run Terraform from inside that network.
import { DataAwsIamRole } from "@cdktf/provider-aws/lib/data-aws-iam-role";
import { DataAwsKmsAlias } from "@cdktf/provider-aws/lib/data-aws-kms-alias";
import { DataAwsSecurityGroup } from "@cdktf/provider-aws/lib/data-aws-security-group";
import { DataAwsSubnets } from "@cdktf/provider-aws/lib/data-aws-subnets";
import { DataAwsVpc } from "@cdktf/provider-aws/lib/data-aws-vpc";
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { App, TerraformOutput, TerraformStack } from "cdktf";
import { Cluster, ClusterAutoscaler, ExistingVpc, ManagedNodeGroup } from "cdktf-eks";

const app = new App();
const stack = new TerraformStack(app, "shared-vpc");
new AwsProvider(stack, "aws", { region: "eu-west-1" });

const vpc = new DataAwsVpc(stack, "shared", { tags: { Name: "shared" } });
const subnets = new DataAwsSubnets(stack, "private", {
  filter: [{ name: "vpc-id", values: [vpc.id] }],
  tags: { "kubernetes.io/role/internal-elb": "1" },
});
const operators = new DataAwsSecurityGroup(stack, "operators", { vpcId: vpc.id, name: "operators" });

const cluster = new Cluster(stack, "cluster", {
  network: new ExistingVpc(stack, "network", { vpcId: vpc.id, nodeSubnetIds: subnets.ids }),
  name: "internal",
  version: "1.32",
  admins: ["deployer"],
  endpoint: { publicAccess: false, privateCidrs: ["10.8.0.0/16"], privateSecurityGroupIds: [operators.id] },
  roleArn: new DataAwsIamRole(stack, "cluster-role", { name: "eks-cluster" }).arn,
  kmsKeyArn: new DataAwsKmsAlias(stack, "key", { name: "alias/secrets" }).targetKeyArn,
  securityGroupIds: [operators.id],
  timeouts: { createMinutes: 60, deleteMinutes: 45 },
  // The existing node IAM role already has AmazonEKS_CNI_Policy.
  addons: { "vpc-cni": { createRole: false } },
});

new ManagedNodeGroup(stack, "workers", {
  cluster,
  os: "al2",
  instanceTypes: ["m6i.large"],
  maxSize: 10,
  roleArn: new DataAwsIamRole(stack, "node-role", { name: "eks-nodes" }).arn,
  remoteAccess: { keyName: "operators", sourceSecurityGroupIds: [operators.id] },
  createTimeoutMinutes: 90,
  deleteTimeoutMinutes: 90,
});
new ClusterAutoscaler(stack, "autoscaler", { cluster });

new TerraformOutput(stack, "kubeconfig", { value: cluster.kubeconfig });
app.synth();
