// Karpenter's Helm chart, installed with your own Helm provider and the values that the library generates.
import { HelmProvider } from "@cdktf/provider-helm/lib/provider";
import { Release } from "@cdktf/provider-helm/lib/release";
import { App } from "cdktf";
import { EksStack, Karpenter } from "cdktf-eks";

const app = new App();
const stack = new EksStack(app, "karpenter-helm", {
  region: "eu-west-1",
  cluster: { name: "karpenter", version: "1.36", admins: ["deployer"], deletionProtection: true },
  nodeGroups: { system: { os: "bottlerocket", instanceTypes: ["m7g.large"], minSize: 2 } },
});
const { cluster } = stack;
const karpenter = new Karpenter(stack, "karpenter", { cluster });

// The release is installed at the end of a long apply, when an authentication token could have expired, so use exec.
new HelmProvider(stack, "helm", {
  kubernetes: {
    host: cluster.endpoint,
    clusterCaCertificate: cluster.caCertificate,
    exec: { apiVersion: "client.authentication.k8s.io/v1beta1", command: "aws", args: cluster.execArgs },
  },
});
new Release(stack, "release", {
  name: "karpenter",
  repository: "oci://public.ecr.aws/karpenter",
  chart: "karpenter",
  version: "1.13.0",
  namespace: karpenter.namespace,
  values: [karpenter.helmValues],
  dependsOn: [cluster.ready],
});
app.synth();
