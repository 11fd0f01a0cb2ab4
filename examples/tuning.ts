// VPC CNI features, and node groups with a FIPS AMI, instance store volumes, node auto repair,
// a Capacity Reservation and a Capacity Block.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "tuning", {
  region: "eu-west-1",
  network: { zones: ["eu-west-1a", "eu-west-1c"], nat: "single", podCidr: "100.64.0.0/16" },
  cluster: {
    name: "tuning",
    version: "1.36",
    admins: ["deployer"],
    podNetworking: { prefixDelegation: true, networkPolicy: true, securityGroupsForPods: true },
  },
  nodeGroups: {
    system: {
      os: "bottlerocket",
      instanceTypes: ["m7gd.large"],
      fips: true,
      localDisks: true,
      nodeRepair: true,
      maxUnavailable: 1,
    },
    reserved: {
      os: "al2023",
      instanceTypes: ["r6id.2xlarge"],
      localDisks: true,
      zones: ["eu-west-1a"],
      capacityReservationId: "cr-0123456789abcdef0",
    },
    training: {
      os: "al2023",
      instanceTypes: ["p4d.24xlarge"],
      capacity: "capacity-block",
      capacityReservationId: "cr-0fedcba9876543210",
      zones: ["eu-west-1c"],
      minSize: 0,
      efa: {},
    },
  },
  addons: { "eks-node-monitoring-agent": {} },
});
app.synth();
