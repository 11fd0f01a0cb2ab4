// A cluster without node groups: CoreDNS and Karpenter run on Fargate, and Karpenter launches nodes for other pods.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "fargate", {
  region: "eu-west-1",
  network: { zoneCount: 2, nat: "single" },
  cluster: { name: "fargate", version: "1.36", admins: ["deployer"] },
  fargateProfiles: {
    system: { selectors: [{ namespace: "kube-system" }] },
    jobs: { selectors: [{ namespace: "jobs-*", labels: { compute: "fargate" } }] },
  },
  karpenter: { nodePolicyArns: ["arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore"] },
  workloadRoles: { ingress: { preset: "aws-load-balancer-controller", via: "irsa", createServiceAccount: true } },
  awsAuth: {},
});
app.synth();
