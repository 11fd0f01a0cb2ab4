// An IPv6 cluster with KMS keys for secrets and EBS volumes, SSH with a generated key pair, an EFA node group,
// and both access entries and aws-auth.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "ipv6", {
  region: "eu-west-1",
  network: { zones: ["eu-west-1a", "eu-west-1b"], nat: "single" },
  cluster: { name: "ipv6", version: "1.36", admins: ["deployer"], ipFamily: "ipv6" },
  nodeGroups: {
    system: {
      os: "bottlerocket",
      instanceTypes: ["m6i.large"],
      disk: { sizeGib: 100, createKmsKey: true },
      policyArns: ["arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy"],
      remoteAccess: { sourceCidrs: ["10.0.0.0/16"] },
    },
    hpc: {
      os: "al2023",
      instanceTypes: ["c6in.32xlarge"],
      zones: ["eu-west-1a"],
      minSize: 0,
      efa: {},
      disk: { createKmsKey: true },
    },
  },
  accessEntries: {
    viewers: { principalArn: "arn:aws:iam::111122223333:role/viewers", policies: [{ name: "AmazonEKSViewPolicy" }] },
    researchers: {
      principalArn: "arn:aws:iam::111122223333:role/researchers",
      policies: [{ name: "AmazonEKSViewPolicy" }, { name: "AmazonEKSAdminPolicy", namespaces: ["research"] }],
    },
  },
  awsAuth: {
    accounts: ["444455556666"],
    users: [
      { arn: "arn:aws:iam::111122223333:user/ci", username: "ci", groups: ["deployers"] },
      { arn: "arn:aws:iam::111122223333:user/backup", username: "backup", groups: ["backups"] },
    ],
  },
});
app.synth();
