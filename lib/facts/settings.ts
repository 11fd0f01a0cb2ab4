// Sources: Kubernetes' KubeletConfiguration v1beta1; nodeadm's NodeConfig v1alpha1 in awslabs/amazon-eks-ami;
// bottlerocket-settings-models; the configuration schemas of EKS's add-ons. As of 2026-12-25.
// Only fields whose type is stable are listed. Any other field is accepted without a type check.

export type SettingType =
  "integer" | "boolean" | "string" | "duration" | "list" | "strings" | "object" | "stringMap" | "booleanMap";

/** The dot-separated paths of settings, grouped by the type of their value. */
export type SettingTypes = Partial<Record<SettingType, string[]>>;

export const words = (text: string): string[] => text.trim().split(/\s+/);

/** The fields of `kubelet.config` in a nodeadm NodeConfig. */
export const KUBELET_SETTINGS: SettingTypes = {
  integer: words(`
    containerLogMaxFiles containerLogMaxWorkers eventBurst eventRecordQPS evictionMaxPodGracePeriod healthzPort
    imageGCHighThresholdPercent imageGCLowThresholdPercent kubeAPIBurst kubeAPIQPS maxOpenFiles maxParallelImagePulls
    maxPods nodeLeaseDurationSeconds nodeStatusMaxImages oomScoreAdj podPidsLimit podsPerCore port readOnlyPort
    registryBurst registryPullQPS logging.verbosity`),
  boolean: words(`
    cgroupsPerQOS cpuCFSQuota enableDebuggingHandlers enableSystemLogQuery failCgroupV1 failSwapOn
    makeIPTablesUtilChains protectKernelDefaults rotateCertificates seccompDefault serializeImagePulls
    serverTLSBootstrap singleProcessOOMKill authentication.anonymous.enabled authentication.webhook.enabled`),
  string: words(`
    cgroupDriver clusterDomain containerLogMaxSize cpuManagerPolicy kubeReservedCgroup memoryManagerPolicy
    reservedSystemCPUs resolvConf systemReservedCgroup tlsMinVersion topologyManagerPolicy topologyManagerScope`),
  duration: words(`
    containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod
    imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency nodeStatusUpdateFrequency runtimeRequestTimeout
    shutdownGracePeriod shutdownGracePeriodCriticalPods streamingConnectionIdleTimeout syncFrequency`),
  list: words("registerWithTaints reservedMemory shutdownGracePeriodByPodPriority"),
  strings: words("allowedUnsafeSysctls clusterDNS enforceNodeAllocatable tlsCipherSuites"),
  object: words("authentication authorization logging memorySwap"),
  stringMap: words(`
    cpuManagerPolicyOptions evictionHard evictionMinimumReclaim evictionSoft evictionSoftGracePeriod kubeReserved
    systemReserved topologyManagerPolicyOptions`),
  booleanMap: ["featureGates"],
};

/** The other fields of a NodeConfig's `spec`. */
export const NODEADM_SETTINGS: SettingTypes = {
  string: words("containerd.config instance.localStorage.mountPath kubelet.maxPodsExpression"),
  strings: words("instance.localStorage.disabledMounts kubelet.flags"),
  object: words("cluster containerd containerd.baseRuntimeSpec instance instance.localStorage kubelet kubelet.config"),
  stringMap: ["instance.environment.default"],
  booleanMap: ["featureGates"],
};

const kubernetes = (text: string): string[] => words(text).map((key) => `kubernetes.${key}`);

/** Bottlerocket's `settings`. The image-gc thresholds are omitted because they accept both numbers and strings. */
export const BOTTLEROCKET_SETTINGS: SettingTypes = {
  integer: kubernetes(`
    container-log-max-files container-log-max-workers event-burst event-qps eviction-max-pod-grace-period
    kube-api-burst kube-api-qps log-level max-parallel-image-pulls max-pods pod-pids-limit registry-burst registry-qps`),
  boolean: kubernetes(`
    cpu-cfs-quota-enforced device-ownership-from-security-context seccomp-default server-tls-bootstrap
    single-process-oom-kill standalone-mode`),
  string: [
    ...words("motd kernel.lockdown network.https-proxy"),
    ...kubernetes(`
      api-server cluster-certificate cluster-domain cluster-name container-log-max-size cpu-manager-policy
      cpu-manager-reconcile-period image-maximum-gc-age image-minimum-gc-age shutdown-grace-period
      shutdown-grace-period-for-critical-pods topology-manager-policy topology-manager-scope`),
  ],
  strings: [
    ...words("network.no-proxy ntp.time-servers"),
    ...kubernetes("allowed-unsafe-sysctls cpu-manager-policy-options"),
  ],
  object: words("kernel kubernetes network"),
  stringMap: [
    "kernel.sysctl",
    ...kubernetes("eviction-hard eviction-soft eviction-soft-grace-period kube-reserved node-labels system-reserved"),
  ],
};

/** The settings in an add-on's configuration that apply to the pods of its Deployment. */
export const POD_SETTINGS: SettingTypes = {
  integer: ["replicaCount"],
  list: words("tolerations topologySpreadConstraints"),
  object: words("affinity podAnnotations podLabels resources"),
  stringMap: ["nodeSelector"],
};
