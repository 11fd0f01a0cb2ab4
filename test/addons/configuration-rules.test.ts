import { testRules } from "../support/rules";
import { group, LINUX, stackOf } from "../support/synth";

const coredns = (configuration, version?) => ({ addons: { coredns: { configuration, version } } });
const ebs = (configuration) => ({ addons: { "aws-ebs-csi-driver": { configuration } } });
const cni = (env) => ({ addons: { "vpc-cni": { configuration: { env } } } });
const pinned = (name, release, version = "1.36") => ({
  cluster: { version },
  addons: { [name]: { version: `${release}-eksbuild.1` } },
});
const selecting = (nodeSelector, more = {}) => ({ ...coredns({ nodeSelector }), ...more });
const system = (options) => selecting({ nodegroup: "system" }, { nodeGroups: { system: { ...LINUX, ...options } } });
const issuer = (issuerUrl) => ({ cluster: { identityProvider: { issuerUrl, clientId: "a" } } });
const of = (name, configuration) => ({ addons: { [name]: { configuration } } });
const pools = (nodePools) => ({
  nodeGroups: undefined,
  cluster: { autoMode: { nodePools } },
  ...of("metrics-server", {}),
});
const mountpoint = (tolerateAllTaints) =>
  group(
    {
      taints: [
        { key: "CriticalAddonsOnly", effect: "NoSchedule" },
        { key: "a", effect: "NoSchedule" },
      ],
    },
    {
      addons: {
        coredns: { enabled: false },
        "aws-mountpoint-s3-csi-driver": { configuration: { node: { tolerateAllTaints } } },
      },
    },
  );
const EKS_GROUP = "eks.amazonaws.com/nodegroup";
const renamed = (app) =>
  stackOf(selecting({ [EKS_GROUP]: "main" }))(app).nodeGroups.main.resource.addOverride("node_group_name", "main");
const ARM = { "kubernetes.io/arch": "arm64" };
const SCALING = { autoScaling: { enabled: true } };

// prettier-ignore
testRules([
  ["addon-selects-no-node", "another group's name", selecting({ nodegroup: "system" }), selecting({ nodegroup: "main" }), /main has "main"/],
  ["addon-selects-no-node", "an architecture", selecting(ARM), selecting(ARM, group({ instanceTypes: ["m7g.large"] })), /amd64/],
  ["addon-selects-no-node", "a tainted group", system({ taints: [{ key: "a", effect: "NoSchedule" }] }), system({}), /taints/],
  ["addon-selects-no-node", "a controller", ebs({ controller: { nodeSelector: { nodegroup: "a" } } }), ebs({ node: { nodeSelector: { nodegroup: "a" } } }), /ebs/],
  ["addon-selects-no-node", "unless Karpenter may match", selecting(ARM), selecting(ARM, { karpenter: {} }), /, so terraform apply would time out/],
  ["addon-may-select-no-node", "an undeclared label", selecting({ role: "system" }), selecting({ role: "system" }, group({ labels: { role: "system" } })), /no label "role"/],
  ["addon-may-select-no-node", "but not one of AWS's", selecting({ capacityType: "ON_DEMAND" }), selecting({ "eks.amazonaws.com/capacityType": "ON_DEMAND" }), /capacityType/],
  ["autoscaler-selects-no-node", "another group's name", { clusterAutoscaler: { nodeSelector: { nodegroup: "a" } } }, { clusterAutoscaler: { nodeSelector: { nodegroup: "main" } } }, /matches no node group/],
  ["addon-setting-shape", "a quoted count", coredns({ replicaCount: "3" }), coredns({ replicaCount: 3 }), /whole number/],
  ["addon-setting-shape", "one toleration for a list", ebs({ controller: { tolerations: { operator: "Exists" } } }), ebs({ controller: { tolerations: [{ operator: "Exists" }] } }), /controller.tolerations/],
  ["addon-setting-misplaced", "at the top", ebs({ replicaCount: 1 }), ebs({ controller: { replicaCount: 1 } }), /under configuration.controller/],
  ["coredns-cannot-autoscale", "one build early", coredns(SCALING, "v1.11.1-eksbuild.8"), coredns(SCALING, "v1.11.1-eksbuild.9"), /eksbuild\.9/],
  ["addon-left-behind", "one release early", pinned("coredns", "v1.12.4"), pinned("coredns", "v1.13.0"), /nothing before v1\.13/],
  ["addon-left-behind", "by number, not by text", pinned("vpc-cni", "v1.9.3"), pinned("vpc-cni", "v1.100.0"), /v1\.19/],
  ["addon-left-behind", "by the cluster's version", pinned("coredns", "v1.11.4", "1.35"), pinned("coredns", "v1.11.4", "1.34"), /v1\.12/],
  ["addon-left-behind", "past the table's end", pinned("coredns", "v1.12.4", "1.37"), pinned("coredns", "v1.13.1", "1.37"), /v1\.13/],
  ["addon-setting-misplaced", "misspelt", coredns({ replicaCont: 3 }), coredns({ replicaCount: 3 }), /mean replicaCount/],
  ["addon-setting-misplaced", "Terraform's spelling", coredns({ node_selector: {} }), coredns({ nodeSelector: {} }), /mean nodeSelector/],
  ["addon-setting-misplaced", "another add-on's word", coredns({ replicas: 3 }), { addons: { "metrics-server": { configuration: { replicas: 3 } } } }, /mean replicaCount/],
  ["addon-setting-misplaced", "the chart's", ebs({ storageClasses: [] }), ebs({ defaultStorageClass: { enabled: true } }), /Helm chart/],
  ["addon-setting-misplaced", "a variable that EKS sets", cni({ ENABLE_IPv6: "true" }), cni({ ENABLE_V6_EGRESS: "true" }), /env.ENABLE_IPv6/],
  ["addon-setting-misplaced", "a slip, but not a variant", cni({ WARM_IP_TARGT: "1" }), cni({ WARM_IP_TARGETS: "1", DISABLE_POD_V4: "true" }), /mean WARM_IP_TARGET/],
  ["addon-setting-misplaced", "the schema's wrapper", coredns({ Coredns: { replicaCount: 3 } }), coredns({ replicaCount: 3 }), /up to configuration/],
  ["addon-setting-unknown", "perhaps new", coredns({ hostNetwork: true }), coredns({ podLabels: {} }), /Unless a newer version adds it/],
  ["addon-setting-unknown", "a variable", cni({ ENABLE_MAGIC: "true" }), cni({ MAX_ENI: "2" }), /ENABLE_MAGIC/],
  ["identity-provider-own-issuer", "EKS's", issuer("https://oidc.eks.eu-west-1.amazonaws.com/id/A"), issuer("https://oidc.example.com"), /IRSA/],
  ["addon-setting-misplaced", "the init container's", cni({ DISABLE_TCP_EARLY_DEMUX: "true" }), of("vpc-cni", { init: { env: { DISABLE_TCP_EARLY_DEMUX: "true" } } }), /under configuration.init.env/],
  ["addon-setting-misplaced", "the agent's", of("vpc-cni", { enablePolicyEventLogs: "true" }), of("vpc-cni", { nodeAgent: { enablePolicyEventLogs: "true" } }), /under configuration.nodeAgent/],
  ["addon-setting-misplaced", "a level too high", ebs({ extraVolumeTags: {} }), ebs({ controller: { extraVolumeTags: {} } }), /under configuration.controller/],
  ["addon-setting-misplaced", "a slip further in", coredns({ autoScaling: { minReplica: 2 } }), coredns({ autoScaling: { minReplicas: 2 } }), /mean minReplicas/],
  ["addon-setting-misplaced", "a bare quantity", coredns({ resources: { cpu: "1" } }), coredns({ resources: { limits: { cpu: "1" } } }), /resources.limits or configuration.resources.requests/],
  ["addon-setting-unknown", "a sibling's key", ebs({ node: { sdkDebugLog: true } }), ebs({ controller: { sdkDebugLog: true } }), /node.sdkDebugLog/],
  ["addon-setting-shape", "a quantity as a number", coredns({ resources: { limits: { cpu: 1 } } }), coredns({ resources: { limits: { cpu: "1" } } }), /in quotes/],
  ["addon-setting-shape", "a quoted switch", coredns({ autoScaling: { enabled: "true" } }), coredns(SCALING), /true or false/],
  ["kube-proxy-mode", "in capitals", of("kube-proxy", { mode: "IPVS" }), of("kube-proxy", { mode: "ipvs" }), /nftables/],
  ["addon-selects-no-node", "EKS's label with the bare name", selecting({ [EKS_GROUP]: "main" }), selecting({ [EKS_GROUP]: `main-${"0".repeat(26)}` }), /generated name/],
  ["addon-waits-for-node-pool", "no built-in pool", pools([]), pools(["system"]), /NodePool/],
  ["addon-nowhere-to-run", "but not under Auto Mode", { ...pools([]), cluster: {} }, pools([]), /No node can run/],
  ["addon-may-not-tolerate", "Mountpoint's own switch", mountpoint(false), mountpoint(true), /mountpoint/],
  ["addon-selects-no-node", "unless the group has been given that name", selecting({ [EKS_GROUP]: "main" }), renamed, /generated name/],
]);
