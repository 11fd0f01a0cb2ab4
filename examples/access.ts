// Access entries together with the aws-auth ConfigMap, as in a cluster that is migrating from aws-auth.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "access", {
  region: "eu-west-1",
  network: { nat: "single", zoneCount: 2 },
  cluster: { name: "access", version: "1.36", admins: ["deployer", "arn:aws:iam::111122223333:role/platform"] },
  nodeGroups: { main: { os: "al2023", instanceTypes: ["m6i.large"] } },
  accessEntries: {
    developers: {
      principalArn: "arn:aws:iam::111122223333:role/teams/developers",
      policies: [{ name: "AmazonEKSViewPolicy" }, { name: "AmazonEKSEditPolicy", namespaces: ["dev-*"] }],
    },
    auditors: {
      principalArn: "arn:aws:iam::111122223333:role/auditors",
      username: "auditor:{{SessionName}}",
      groups: ["auditors"],
    },
  },
  awsAuth: {
    roles: [{ arn: "arn:aws:iam::111122223333:role/teams/on-call", username: "on-call", groups: ["system:masters"] }],
    users: [{ arn: "arn:aws:iam::111122223333:user/ci", username: "ci", groups: ["deployers"] }],
  },
});
app.synth();
