// Source: responses of the EKS DescribeAddonConfiguration API, as recorded at
// https://github.com/plumdog/eks-addon-configuration. As of 2026-08-22.
import { SettingTypes, words } from "./settings";

/** The top-level `configuration` keys that at least one version of each add-on accepts. All other keys are rejected. */
const SETTINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "vpc-cni": `affinity branchENICooldown enableNetworkPolicy enableWindowsIpam
      enableWindowsPrefixDelegation eniConfig env extraEnv extraVolumeMounts extraVolumes
      init livenessProbeTimeoutSeconds minimumWindowsIPTarget nodeAgent podAnnotations
      podLabels readinessProbeTimeoutSeconds resources tolerations warmWindowsIPTarget
      warmWindowsPrefixTarget`,
    "kube-proxy": "conntrack ipvs mode podAnnotations podLabels resources",
    "eks-pod-identity-agent": `affinity agent daemonsets fullnameOverride image imagePullSecrets init nameOverride
      nodeSelector podAnnotations podLabels priorityClassName resources tolerations
      updateStrategy`,
    coredns: `affinity annotationTopologyMode autoScaling computeType corefile nodeSelector
      podAnnotations podDisruptionBudget podLabels replicaCount resources tolerations
      topologySpreadConstraints trafficDistribution`,
    "aws-ebs-csi-driver": `a1CompatibilityDaemonSet additionalDaemonSets controller customLabels debugLogs
      defaultStorageClass fips node nodeAllocatableUpdatePeriodSeconds proxy sidecars`,
    "aws-efs-csi-driver": `controller debugLogs deleteAccessPointRootDir node replicaCount sidecars useFIPS`,
    "aws-fsx-csi-driver": "controller csidriver node",
    "aws-mountpoint-s3-csi-driver": "controller mountpointPod node",
    "amazon-cloudwatch-observability": `admissionWebhooks agent agents applicationSignals containerInsights containerLogs
      dcgmExporter kubeStateMetrics manager neuronMonitor nodeExporter
      otelContainerInsights tolerations`,
    "external-dns": `affinity domainFilters env excludeDomains extraArgs extraVolumeMounts extraVolumes
      interval labelFilter logFormat logLevel managedRecordTypes namespaced nodeSelector
      podAnnotations podLabels policy priorityClassName registry resources service
      serviceMonitor sources tolerations topologySpreadConstraints triggerLoopOnEvent
      txtOwnerId txtPrefix txtSuffix`,
    "aws-network-flow-monitoring-agent": `additionalLabels affinity caCerts env podAnnotations podLabels priorityClassName
      resources rmemMax tolerations`,
    "metrics-server": `addonResizer affinity containerPort hostNetwork nodeSelector podAnnotations
      podDisruptionBudget podLabels priorityClassName replicas resources tolerations
      topologySpreadConstraints`,
    "snapshot-controller": `additionalArgs affinity logLevel nodeSelector podAnnotations podDisruptionBudget
      podLabels priorityClassName resources tolerations topologySpreadConstraints`,
    "cert-manager": `affinity approveSignerNames cainjector config disableAutoApproval
      dns01RecursiveNameservers dns01RecursiveNameserversOnly enableCertificateOwnerRef
      extraArgs extraEnv global hostAliases maxConcurrentChallenges nodeSelector
      podAnnotations podDisruptionBudget podLabels prometheus replicaCount resources
      tolerations topologySpreadConstraints volumeMounts volumes webhook`,
    "kube-state-metrics": `affinity collectors extraArgs extraVolumeMounts extraVolumes kubeRBACProxy
      metricAllowlist metricAnnotationsAllowList metricDenylist metricLabelsAllowlist
      namespaces namespacesDenylist networkPolicy nodeSelector podAnnotations
      podDisruptionBudget podLabels priorityClassName prometheus replicas resources
      selectorOverride tolerations topologySpreadConstraints`,
    adot: `admissionWebhooks affinity collector extraObjects kubeRBACProxy manager
      minReadySeconds nodeSelector replicaCount tolerations`,
    "eks-node-monitoring-agent": "dcgmAgent extraObjects global monitoringAgent nodeAgent",
    "aws-guardduty-agent": "dnsPolicy priorityClassName resources startupProbe",
    "prometheus-node-exporter": `affinity extraArgs extraVolumeMounts extraVolumes kubeRBACProxy networkPolicy
      nodeSelector podAnnotations podLabels priorityClassName prometheus resources
      tolerations`,
    "fluent-bit": `affinity annotations autoscaling config dnsPolicy env extraPorts extraVolumeMounts
      extraVolumes hostNetwork ingress kind labels logLevel luaScripts metricsPort
      networkPolicy nodeSelector podAnnotations podDisruptionBudget podLabels
      priorityClassName prometheusRule rbac replicaCount resources service serviceMonitor
      tolerations topologySpreadConstraints`,
  }),
);

/** The accepted keys of nested objects, by the object's path. */
const INNER_SETTINGS: ReadonlyMap<string, Record<string, string>> = new Map(
  Object.entries<Record<string, string>>({
    "vpc-cni": {
      env: `ADDITIONAL_ENI_TAGS ANNOTATE_POD_IP AWS_EC2_ENDPOINT AWS_EXTERNAL_SERVICE_CIDRS
        AWS_MANAGE_ENIS_NON_SCHEDULABLE AWS_VPC_CNI_NODE_PORT_SUPPORT AWS_VPC_ENI_MTU
        AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG AWS_VPC_K8S_CNI_EXCLUDE_SNAT_CIDRS
        AWS_VPC_K8S_CNI_EXTERNALSNAT AWS_VPC_K8S_CNI_LOGLEVEL AWS_VPC_K8S_CNI_LOG_FILE
        AWS_VPC_K8S_CNI_RANDOMIZESNAT AWS_VPC_K8S_CNI_VETHPREFIX AWS_VPC_K8S_PLUGIN_LOG_FILE
        AWS_VPC_K8S_PLUGIN_LOG_LEVEL CLUSTER_ENDPOINT DISABLE_INTROSPECTION
        DISABLE_LEAKED_ENI_CLEANUP DISABLE_METRICS DISABLE_NETWORK_RESOURCE_PROVISIONING
        DISABLE_POD_V6 ENABLE_BANDWIDTH_PLUGIN ENABLE_IMDS_ONLY_MODE ENABLE_MULTI_NIC
        ENABLE_POD_ENI ENABLE_PREFIX_DELEGATION ENABLE_SUBNET_DISCOVERY ENABLE_V4_EGRESS
        ENABLE_V6_EGRESS ENI_CONFIG_ANNOTATION_DEF ENI_CONFIG_LABEL_DEF
        INTROSPECTION_BIND_ADDRESS IP_COOLDOWN_PERIOD MAX_ENI MINIMUM_IP_TARGET
        NETWORK_POLICY_ENFORCING_MODE POD_MTU POD_SECURITY_GROUP_ENFORCING_MODE
        WARM_ENI_TARGET WARM_IP_TARGET WARM_PREFIX_TARGET`,
      eniConfig: "create region subnets",
      init: "env image resources",
      "init.env": "DISABLE_TCP_EARLY_DEMUX ENABLE_V6_EGRESS",
      nodeAgent: `conntrackCacheCleanupPeriod conntrackCacheTableSize enableCloudWatchLogs
        enablePolicyEventLogs enabled healthProbeBindAddr image logLevel metricsBindAddr
        networkPolicyAgentLogFileLocation resources`,
    },
    "kube-proxy": {
      conntrack: "tcpBeLiberal",
      ipvs: "scheduler",
    },
    "eks-pod-identity-agent": {
      agent: "additionalArgs",
    },
    coredns: {
      autoScaling: "enabled maxReplicas minReplicas",
    },
    "aws-ebs-csi-driver": {
      controller: `additionalArgs affinity batching defaultFsType deploymentAnnotations dnsConfig
        enableMetrics enableNodeLocalVolumes enablePrometheusAnnotations env envFrom
        extraVolumeTags logLevel loggingFormat nodeSelector otelTracing podAnnotations
        podDisruptionBudget podLabels priorityClassName replicaCount resources
        revisionHistoryLimit sdkDebugLog serviceAccount serviceMonitor tolerations
        topologySpreadConstraints volumeModificationFeature volumeMounts volumes`,
      "controller.serviceAccount": "annotations automountServiceAccountToken",
      "controller.volumeModificationFeature": "enabled",
      defaultStorageClass: "enabled",
      node: `additionalArgs affinity daemonSetAnnotations dnsConfig enableLinux enableMetrics
        enablePrometheusAnnotations enableWindows env envFrom hostNetwork kubeletPath
        legacyXFS logLevel loggingFormat metadataSources nodeSelector otelTracing
        podAnnotations podLabels priorityClassName reservedVolumeAttachments resources
        revisionHistoryLimit selinux serviceAccount serviceMonitor
        terminationGracePeriodSeconds tolerateAllTaints tolerations volumeAttachLimit`,
      sidecars: `attacher livenessProbe nodeDriverRegistrar provisioner resizer snapshotter
        volumemodifier`,
      "sidecars.snapshotter": "additionalArgs env forceEnable logLevel resources",
    },
    "aws-efs-csi-driver": {
      controller: `adaptiveRetryMode affinity containerSecurityContext deleteAccessPointRootDir
        enableMetrics enablePrometheusAnnotations env livenessProbe logLevel nodeSelector
        podAnnotations podDisruptionBudget podLabels priorityClassName readinessProbe
        replicaCount resources rollingUpdate serviceAccount serviceMonitor startupProbe
        timeout tolerations topologySpreadConstraints updateStrategy volumeMounts volumes
        workerThreads`,
      "controller.serviceAccount": "annotations",
      node: `debugLogs efsCloudWatchLogEnabled efsUtilsConfOverrides env forceUnmountAfterTimeout
        kubeletPath livenessProbe logLevel maxInflightMountCalls maxInflightMountCallsOptIn
        nodeSelector podAnnotations podLabels priorityClassName readinessProbe resources
        rollingUpdate s3filesCloudWatchLogEnabled s3filesCloudWatchMetricsEnabled
        s3filesUtilsConfOverrides serviceAccount startupProbe tolerations unmountTimeout
        updateStrategy volMetricsOptIn volumeAttachLimit volumeAttachLimitOptIn volumeMounts
        volumes`,
    },
    "aws-mountpoint-s3-csi-driver": {
      controller: "nodeSelector podLabels resources tolerations",
      node: `defaultTolerations kubeletPath nodeSelector podInfoOnMountCompat podLabels
        tolerateAllTaints tolerations`,
    },
    "amazon-cloudwatch-observability": {
      agent: `affinity autoGenerateCert certManager config env mode name nodeSelector otelConfig
        priorityClassName prometheus replicas resources tolerations updateStrategy`,
      containerLogs: "enabled fluentBit",
      "containerLogs.fluentBit": "affinity config nodeSelector priorityClassName resources tolerations updateStrategy",
      manager: `affinity applicationSignals autoAnnotateAutoInstrumentation
        autoInstrumentationConfiguration nodeSelector resources tolerations`,
    },
    "metrics-server": {
      addonResizer: "enabled resources",
      hostNetwork: "enabled",
      podDisruptionBudget: "enabled maxUnavailable minAvailable",
    },
    adot: {
      collector: `amp cloudwatch containerLogs mode otlpIngest prometheusMetrics replicas resources
        serviceAccount xray`,
      manager: "env resources",
    },
  }),
);

/** The add-ons whose `resources` accepts only `requests` and `limits`, each with `cpu` and `memory` as strings. */
const STRICT_RESOURCES = words("vpc-cni kube-proxy eks-pod-identity-agent coredns metrics-server");
const RESOURCES = {
  resources: "limits requests",
  "resources.limits": "cpu memory",
  "resources.requests": "cpu memory",
};
const QUANTITIES = words("limits.cpu limits.memory requests.cpu requests.memory").map((key) => `resources.${key}`);

/** The settings whose type is the same in every version of the add-on. */
const TYPES: ReadonlyMap<string, SettingTypes> = new Map(
  Object.entries<SettingTypes>({
    "vpc-cni": {
      integer: words(`branchENICooldown livenessProbeTimeoutSeconds minimumWindowsIPTarget readinessProbeTimeoutSeconds
        warmWindowsIPTarget warmWindowsPrefixTarget nodeAgent.conntrackCacheCleanupPeriod`),
      boolean: words("eniConfig.create nodeAgent.enabled"),
      string: words(`nodeAgent.enableCloudWatchLogs nodeAgent.enablePolicyEventLogs nodeAgent.healthProbeBindAddr
        nodeAgent.metricsBindAddr`),
      list: ["tolerations"],
      object: words("env eniConfig.subnets init nodeAgent"),
    },
    "kube-proxy": { string: words("mode ipvs.scheduler"), object: ["ipvs"] },
    coredns: {
      integer: words("autoScaling.maxReplicas autoScaling.minReplicas"),
      boolean: words("autoScaling.enabled podDisruptionBudget.enabled"),
      string: words("computeType corefile"),
      object: words("autoScaling podDisruptionBudget"),
    },
    "aws-ebs-csi-driver": {
      boolean: words(`controller.enableMetrics controller.volumeModificationFeature.enabled defaultStorageClass.enabled
        node.enableWindows node.tolerateAllTaints sidecars.snapshotter.forceEnable`),
      object: words("controller defaultStorageClass node"),
    },
    "metrics-server": {
      integer: words("containerPort replicas"),
      boolean: words("addonResizer.enabled hostNetwork.enabled podDisruptionBudget.enabled"),
      object: ["hostNetwork"],
    },
  }),
);

export const PROXY_MODES = ["iptables", "ipvs", "nftables"];

/** Values that the add-ons' Helm charts accept, but that the EKS add-ons set themselves or do not support. */
export const CHART_ONLY_SETTINGS = words(
  "image serviceAccount storageClasses CLUSTER_NAME ENABLE_IPv4 ENABLE_IPv6 VPC_ID",
);

/**
 * The accepted keys of each object in a known add-on's `configuration` that rejects unknown keys, by the object's path.
 * The path of the top level is "".
 */
export function levelsOf(addon: string): Map<string, string[]> {
  const top = SETTINGS.get(addon);
  if (top === undefined) return new Map();
  const levels = { "": top, ...INNER_SETTINGS.get(addon), ...(STRICT_RESOURCES.includes(addon) && RESOURCES) };
  return new Map(Object.entries(levels).map(([path, keys]) => [path, words(keys)]));
}

export function typesOf(addon: string): SettingTypes {
  const types = TYPES.get(addon) ?? {};
  return STRICT_RESOURCES.includes(addon) ? { ...types, string: [...(types.string ?? []), ...QUANTITIES] } : types;
}
