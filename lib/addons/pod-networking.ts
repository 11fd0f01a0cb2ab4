import { ClusterBase } from "../cluster-base/cluster-base";
import { merge, Settings } from "../core/merge";
import { expr } from "../core/text";

/**
 * Turns the cluster's `podNetworking` and its VPC's pod subnets into configuration values of vpc-cni, which is
 * installed before any node.
 */
export function configurePodNetworking(cluster: ClusterBase): void {
  const { created, network, env } = cluster._settings;
  const { prefixDelegation, networkPolicy, securityGroupsForPods } = created?.podNetworking ?? {};
  const pods = network?._podSubnets;
  const layers: (Settings | false | undefined)[] = [
    prefixDelegation && { env: { ENABLE_PREFIX_DELEGATION: "true", WARM_PREFIX_TARGET: "1" } },
    networkPolicy && { enableNetworkPolicy: "true" },
    // Under the default mode, strict, the kubelet's probes and network policies do not reach such pods.
    securityGroupsForPods && { env: { ENABLE_POD_ENI: "true", POD_SECURITY_GROUP_ENFORCING_MODE: "standard" } },
    pods && {
      env: { AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: "true", ENI_CONFIG_LABEL_DEF: "topology.kubernetes.io/zone" },
      // The add-on creates the ENIConfigs, so they exist before the first node and need no Kubernetes provider.
      eniConfig: {
        create: true,
        region: env.region,
        subnets: expr`{for index, zone in ${pods.zones} : zone => {id = ${pods.subnetIds}[index], securityGroups = [${cluster.securityGroupId}]}}`,
      },
    },
  ];
  const values = merge(...layers.map((layer) => layer || undefined));
  if (Object.keys(values).length > 0)
    cluster._inventory.addonSettings.push({ owner: cluster, addon: "vpc-cni", values: () => values });
  if (securityGroupsForPods) cluster._inventory.need("vpc-resource-controller");
}
