// A cluster without outbound internet access. It has VPC endpoints, a private API endpoint, a permissions boundary
// on its IAM roles, and shell access through Session Manager.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "isolated", {
  region: "eu-west-1",
  network: { zoneCount: 2, nat: "none", endpoints: true, extraEndpoints: ["logs"], subnetCidrs: { publicCidrs: [] } },
  cluster: {
    name: "isolated",
    version: "1.36",
    admins: ["deployer"],
    endpoint: { publicAccess: false, privateCidrs: ["10.8.0.0/16"] },
    ingress: [{ port: 443, cidrs: ["10.9.0.0/24"], description: "Monitoring" }],
    securityGroupTags: { audit: "quarterly" },
    iam: { permissionsBoundaryArn: "arn:aws:iam::aws:policy/PowerUserAccess", path: "/eks/" },
    kubernetesAuth: "exec",
    oidcThumbprint: false,
  },
  nodeGroups: {
    main: {
      os: "al2023",
      instanceTypes: ["m6i.large"],
      sessionManager: true,
      ingress: [{ port: 30000, toPort: 32767, cidrs: ["10.0.0.0/16"], description: "Node ports" }],
    },
  },
  workloadRoles: {
    reports: {
      namespace: "reports",
      serviceAccount: "writer",
      statements: [
        { actions: ["s3:PutObject"], resources: ["arn:aws:s3:::reports/${aws:PrincipalTag/kubernetes-namespace}/*"] },
      ],
    },
    metrics: {
      namespace: "default",
      serviceAccount: "metrics",
      via: "irsa",
      createServiceAccount: true,
      policyArns: ["arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy"],
    },
  },
  awsAuth: {},
});
app.synth();
