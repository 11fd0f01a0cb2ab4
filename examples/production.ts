// A cluster that is ready for workloads after one apply, and that a destroy removes whole.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
const { cluster } = new EksStack(app, "production", {
  region: "eu-west-1",
  cluster: { name: "prod", version: "1.36", admins: ["deployer"], cleanUpOnDestroy: true },
  nodeGroups: { system: { os: "bottlerocket", instanceTypes: ["m7g.large"], minSize: 2 } },
  addons: { "aws-ebs-csi-driver": {}, "metrics-server": {} },
  storageClass: {},
  loadBalancerController: { version: "3.5.0" },
  externalSecrets: { version: "2.9.0", resourceArns: ["arn:aws:secretsmanager:eu-west-1:111122223333:secret:prod/*"] },
  karpenter: {
    install: { version: "1.14.1" },
    nodeClasses: { default: { os: "bottlerocket", imageVersion: "v1.52.0" } },
    nodePools: { apps: { capacity: ["spot", "on-demand"], architectures: ["amd64", "arm64"], maxCpus: 200 } },
  },
});
cluster.addManifest("shop", {
  namespace: "shop",
  yaml: `
apiVersion: v1
kind: Service
metadata: { name: storefront }
spec: { type: LoadBalancer, selector: { app: storefront }, ports: [{ port: 80 }] }
`,
});
app.synth();
