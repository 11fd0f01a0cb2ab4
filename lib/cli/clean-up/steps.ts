// What keeps a VPC from being deleted after its cluster, and how to remove it. No step deletes a volume.
import { setTimeout } from "node:timers/promises";
import { Aws, ClusterDescription } from "./aws";
import { Kubernetes, kubernetesApi } from "./kubernetes";

export const DEFAULT_TIMEOUT_MINUTES = 30;
const POLL_MS = 2000;

export interface CleanUp {
  readonly aws: Aws;
  readonly cluster: ClusterDescription;
  readonly dryRun: boolean;
  readonly timeoutMinutes: number;
  print(line: string): void;
}

interface KubernetesObject {
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly deletionTimestamp?: string };
  readonly spec: {
    readonly type?: string;
    readonly template?: { readonly spec?: { readonly nodeClassRef?: { readonly group?: string } } };
    readonly csi?: { readonly driver: string; readonly volumeHandle: string };
  };
}

type Kind = [kind: string, api: string, plural: string, matches?: (object: KubernetesObject) => boolean];

/** Each phase ends before the next begins: a load balancer's controller may need the nodes. */
const PHASES: Kind[][] = [
  [
    ["Ingress", "/apis/networking.k8s.io/v1", "ingresses"],
    ["Gateway", "/apis/gateway.networking.k8s.io/v1", "gateways"],
    ["Service", "/api/v1", "services", ({ spec }) => spec.type === "LoadBalancer"],
  ],
  // EKS deletes the nodes of Auto Mode's pools itself.
  [
    [
      "NodePool",
      "/apis/karpenter.sh/v1",
      "nodepools",
      ({ spec }) => spec.template?.spec?.nodeClassRef?.group !== "eks.amazonaws.com",
    ],
  ],
  [["EC2NodeClass", "/apis/karpenter.k8s.aws/v1", "ec2nodeclasses"]],
];

async function list(kubernetes: Kubernetes, path: string): Promise<KubernetesObject[]> {
  return (await kubernetes<{ items: KubernetesObject[] }>("GET", path))?.items ?? [];
}

async function find(
  kubernetes: Kubernetes,
  kinds: Kind[],
): Promise<{ label: string; path: string; isGoing: boolean }[]> {
  const found = [];
  for (const [kind, api, plural, matches = (): boolean => true] of kinds)
    for (const { metadata } of (await list(kubernetes, `${api}/${plural}`)).filter(matches)) {
      const { name, namespace, deletionTimestamp } = metadata;
      found.push({
        label: `${kind} ${namespace ? `${namespace}/` : ""}${name}`,
        path: `${api}${namespace ? `/namespaces/${namespace}` : ""}/${plural}/${name}`,
        isGoing: deletionTimestamp !== undefined,
      });
    }
  return found;
}

/** Deletes the objects behind load balancers and Karpenter's nodes, and waits until their controllers have let them go. */
export async function deleteObjects({ aws, cluster, dryRun, timeoutMinutes, print }: CleanUp): Promise<void> {
  if (cluster.deletionProtection && !dryRun)
    throw new Error(`The cluster ${cluster.name} has deletion protection, so nothing was deleted. Turn it off first.`);
  const kubernetes = kubernetesApi(aws, cluster);
  const deadline = Date.now() + timeoutMinutes * 60_000;
  for (const kinds of PHASES) {
    let left = await find(kubernetes, kinds);
    for (const { label } of left) print(`${dryRun ? "Would delete" : "Deleting"} ${label}`);
    while (!dryRun && left.length > 0) {
      for (const { path, isGoing } of left) if (!isGoing) await kubernetes("DELETE", path);
      await setTimeout(POLL_MS);
      left = await find(kubernetes, kinds);
      if (left.length > 0 && Date.now() > deadline)
        throw new Error(
          `After ${timeoutMinutes} minutes, the cluster still has ${left.map(({ label }) => label).join(", ")}. ` +
            "Check that their controllers are running and that nothing, such as Argo CD, creates them again. Then run this again.",
        );
    }
  }
  for (const { metadata, spec } of await list(kubernetes, "/api/v1/persistentvolumes"))
    if (spec.csi?.driver.startsWith("ebs.csi."))
      print(`Keeping the EBS volume ${spec.csi.volumeHandle} of the PersistentVolume ${metadata.name}`);
}

/** Deletes the network interfaces that vpc-cni has left behind, detached, in the cluster security group. */
export async function deleteInterfaces({ aws, cluster, dryRun, print }: CleanUp): Promise<void> {
  const filter = `Name=group-id,Values=${cluster.resourcesVpcConfig.clusterSecurityGroupId}`;
  type Found = { NetworkInterfaces: { NetworkInterfaceId: string; Status: string; TagSet?: { Key: string }[] }[] };
  const { NetworkInterfaces: all } = await aws<Found>("ec2", "describe-network-interfaces", "--filters", filter);
  for (const { NetworkInterfaceId: id, Status, TagSet = [] } of all) {
    if (Status !== "available" || !TagSet.some(({ Key }) => Key === "node.k8s.amazonaws.com/instance_id")) continue;
    print(`${dryRun ? "Would delete" : "Deleting"} the network interface ${id}`);
    if (!dryRun) await aws("ec2", "delete-network-interface", "--network-interface-id", id);
  }
}
