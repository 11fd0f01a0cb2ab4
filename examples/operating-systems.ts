// Managed node groups on Bottlerocket, Amazon Linux 2023 and Amazon Linux 2, each with its own user data options.
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
new EksStack(app, "operating-systems", {
  region: "eu-west-1",
  tags: { team: "platform" },
  network: { nat: "single" },
  cluster: { name: "systems", version: "1.35", admins: ["deployer"] },
  nodeGroups: {
    system: {
      os: "bottlerocket",
      instanceTypes: ["m7g.large"],
      disk: { sizeGib: 100, throughput: 250 },
      bottlerocket: {
        toml: '[settings.kernel]\nlockdown = "integrity"\n',
        settings: { kernel: { sysctl: { "vm.max_map_count": "262144" } } },
      },
    },
    gpu: {
      os: "al2023",
      instanceTypes: ["g5.xlarge", "g4dn.xlarge"],
      capacity: "spot",
      minSize: 0,
      labels: { workload: "inference" },
      taints: [{ key: "nvidia.com/gpu", value: "true", effect: "NoSchedule" }],
      al2023: {
        beforeJoin: 'echo "starting on ${HOSTNAME}" > /etc/motd',
        afterJoin: "nvidia-smi --persistence-mode=1",
        nodeConfig: { kubelet: { config: { shutdownGracePeriod: "30s" } } },
      },
    },
    // The last AL2 AMI is for Kubernetes 1.32, so this group is pinned to that version.
    batch: {
      os: "al2",
      version: "1.32",
      instanceTypes: ["t3.xlarge"],
      al2: { beforeJoin: "yum install -y amazon-efs-utils" },
    },
  },
});
app.synth();
