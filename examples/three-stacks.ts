// The VPC, the cluster and the workloads in separate stacks, each with its Terraform state in S3.
import { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { ConfigMapV1 } from "@cdktf/provider-kubernetes/lib/config-map-v1";
import { NamespaceV1 } from "@cdktf/provider-kubernetes/lib/namespace-v1";
import { App, S3Backend, TerraformStack } from "cdktf";
import { Cluster, ManagedNodeGroup, Vpc, WorkloadRole } from "cdktf-eks";

const region = "eu-west-1";
const app = new App();

function stackNamed(name: string): TerraformStack {
  const stack = new TerraformStack(app, name);
  new S3Backend(stack, { bucket: "example-terraform-state", key: `${name}.tfstate`, region });
  new AwsProvider(stack, "aws", { region });
  return stack;
}

const network = new Vpc(stackNamed("network"), "vpc", { zoneCount: 2, nat: "single" });

const platform = stackNamed("platform");
const cluster = new Cluster(platform, "cluster", { network, name: "shop", version: "1.36", admins: ["deployer"] });
new ManagedNodeGroup(platform, "system", { cluster, os: "bottlerocket", instanceTypes: ["m7g.large"] });

const workloads = stackNamed("workloads");
const provider = cluster.kubernetesProviderIn(workloads);
const nodes = new ManagedNodeGroup(workloads, "checkout", { cluster, os: "al2023", instanceTypes: ["m6i.large"] });
const namespace = new NamespaceV1(workloads, "namespace", {
  provider,
  metadata: { name: "checkout" },
  dependsOn: [cluster.apiReady],
});
new WorkloadRole(workloads, "orders", {
  cluster,
  namespace: namespace.metadata.name,
  serviceAccount: "orders",
  via: "irsa",
  createServiceAccount: true,
  statements: [{ actions: ["sqs:SendMessage"], resources: ["arn:aws:sqs:eu-west-1:111122223333:orders"] }],
});
new ConfigMapV1(workloads, "settings", {
  provider,
  metadata: { name: "settings", namespace: namespace.metadata.name },
  data: { cluster: cluster.clusterName, ...nodes.nodeSelector },
  dependsOn: [cluster.ready],
});
app.synth();
