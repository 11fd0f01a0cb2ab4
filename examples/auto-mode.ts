// EKS Auto Mode without node groups: EKS manages the nodes, pod networking, block storage and load balancing.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "auto-mode", {
  region: "eu-west-1",
  network: { zoneCount: 2, nat: "single", flowLogs: { traffic: "reject" } },
  cluster: {
    name: "auto",
    version: "1.36",
    admins: ["deployer"],
    autoMode: {},
    supportType: "standard",
    zonalShift: true,
    identityProvider: {
      issuerUrl: "https://login.example.com",
      clientId: "kubernetes",
      groupsClaim: "groups",
      groupsPrefix: "oidc:",
    },
  },
  addons: { "metrics-server": {} },
  storageClass: {},
  manifests: {
    // A NodePool of your own. In the stage "controller", it exists before the workloads and is deleted after them.
    "spot-pool": {
      stage: "controller",
      objects: [
        {
          apiVersion: "karpenter.sh/v1",
          kind: "NodePool",
          metadata: { name: "spot" },
          spec: {
            template: {
              spec: {
                nodeClassRef: { group: "eks.amazonaws.com", kind: "NodeClass", name: "default" },
                requirements: [{ key: "karpenter.sh/capacity-type", operator: "In", values: ["spot"] }],
              },
            },
            limits: { cpu: 100 },
          },
        },
      ],
    },
  },
  workloadRoles: {
    dns: { preset: "external-dns", resourceArns: ["arn:aws:route53:::hostedzone/Z0123456789ABCDEFGHIJ"] },
    certificates: { preset: "cert-manager", resourceArns: ["arn:aws:route53:::hostedzone/Z0123456789ABCDEFGHIJ"] },
    secrets: {
      preset: "external-secrets",
      resourceArns: ["arn:aws:secretsmanager:eu-west-1:111122223333:secret:auto/*"],
    },
  },
});
app.synth();
