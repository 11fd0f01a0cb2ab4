// Self-managed node groups on all four operating systems, managed node groups with Windows and with a custom AMI,
// and Cluster Autoscaler to resize them all.
import { DataAwsSsmParameter } from "@cdktf/provider-aws/lib/data-aws-ssm-parameter";
import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

const app = new App();
const stack = new EksStack(app, "self-managed", {
  region: "eu-west-1",
  network: { zoneCount: 2, nat: "single" },
  cluster: { name: "fleet", version: "1.35", admins: ["deployer"], serviceCidr: "172.16.0.0/20" },
  nodeGroups: { windows: { os: "windows", instanceTypes: ["m6i.xlarge"] } },
  selfManagedNodeGroups: {
    system: { os: "bottlerocket", instanceTypes: ["m7g.large"], minSize: 2 },
    spot: {
      os: "al2023",
      instanceTypes: ["m6i.large", "m6a.large", "m5.large"],
      capacity: "spot",
      onDemandPercent: 20,
      minSize: 0,
      maxSize: 20,
      labels: { lifecycle: "spot" },
      taints: [{ key: "spot", value: "true", effect: "NoSchedule" }],
    },
    legacy: {
      os: "al2",
      version: "1.32",
      instanceTypes: ["t3.large"],
      userDataTemplate: `#!/bin/bash
/etc/eks/bootstrap.sh {{eks.clusterName}} --apiserver-endpoint {{eks.endpoint}} --b64-cluster-ca {{eks.caBase64}} \\
  --service-ipv4-cidr {{eks.serviceCidr}} --dns-cluster-ip {{eks.clusterDnsIp}} --kubelet-extra-args '{{eks.kubeletArgs}}'
`,
    },
    dotnet: {
      os: "windows",
      amiType: "WINDOWS_FULL_2022_x86_64",
      instanceTypes: ["m6i.xlarge"],
      windows: { afterJoin: 'Write-Output "$env:COMPUTERNAME has joined"' },
    },
  },
  awsAuth: {},
  clusterAutoscaler: { extraArgs: ["--scale-down-unneeded-time=5m"] },
});

// Your own AMI pipeline would publish a parameter like this one. Each new value causes a rolling update of the nodes.
const image = new DataAwsSsmParameter(stack, "image", {
  name: "/aws/service/eks/optimized-ami/1.35/amazon-linux-2023/x86_64/standard/recommended/image_id",
});
stack.addNodeGroup("hardened", { os: "al2023", instanceTypes: ["m6i.large"], imageId: image.insecureValue });
app.synth();
