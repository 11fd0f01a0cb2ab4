import { ITerraformDependable } from "cdktf";
import { Construct } from "constructs";
import { Settings } from "../core/merge";
import { Tier } from "../network/vpc-spec";

/** Something that one construct asks of the cluster, or makes true of it, and that another one acts on. */
export type Need =
  /** Some pod gets its role by Pod Identity. */
  | "pod-identity"
  /** There is compute that Auto Mode does not run. */
  | "own-compute"
  /** Some of that compute is EC2 instances with Linux. */
  | "linux-nodes"
  | "windows-nodes"
  /** The control plane manages network interfaces for pods. */
  | "vpc-resource-controller"
  /** vpc-cni has no role of its own, so it uses the node's. */
  | "cni-on-node-role"
  /** The library declares Kubernetes resources. */
  | "kubernetes";

interface Owned {
  readonly owner: Construct;
}

export interface TaintRecord {
  readonly key: string;
  readonly value?: string;
  readonly effect: string;
}

/** Something that runs pods. Rules ask what it can do, so that a new kind of compute changes none of them. */
export interface ComputeRecord extends Owned {
  /** What AWS calls it, such as "managed node group". Names and quotas count within one type. */
  readonly type?: string;
  readonly name: string;
  readonly platform: "linux" | "windows";
  /** Fargate runs none. */
  readonly runsDaemonSets: boolean;
  /** It uses vpc-cni, kube-proxy and CoreDNS as add-ons. Auto Mode has its own built in. */
  readonly usesCoreAddons: boolean;
  /** The apply waits until its first nodes are Ready. */
  readonly blocksApply?: boolean;
  /** Its nodes get further labels from NodePools, which the library does not see. */
  readonly hasNodePools?: boolean;
  /** It can run a pod as soon as it exists. */
  readonly startsWithNodes: boolean;
  readonly labels?: Record<string, string>;
  readonly taints?: TaintRecord[];
  readonly instanceTypes?: string[];
  readonly tier?: Tier;
  /** How many zones it is held to, if any. */
  readonly zoneCount?: number;
  readonly maxPods?: number;
  /** Its pods can reach the instance's metadata, and so the node's role. */
  readonly lendsRole?: boolean;
  readonly initialSize?: number;
  readonly maxSize?: number;
  readonly desiredSize?: number;
  /** Of a Fargate profile. */
  readonly selectors?: { readonly namespace: string; readonly labels?: Record<string, string> }[];
}

export interface NodeRoleRecord extends Owned {
  readonly arn: string;
  readonly type: "EC2_LINUX" | "EC2_WINDOWS" | "FARGATE_LINUX";
  /** EKS makes the role's access entry itself. */
  readonly mappedByEks: boolean;
}

export interface PrincipalRecord extends Owned {
  /** An ARN, which may be a token, or `"sso:<permission set>"`. */
  readonly principal: string;
  readonly via: "access-entry" | "aws-auth";
  readonly isAdmin: boolean;
  /** It is in Kubernetes groups, whose rights the library cannot see. */
  readonly hasGroups: boolean;
}

export interface ServiceAccountRecord extends Owned {
  readonly namespace: string;
  readonly name: string;
  via(): "pod-identity" | "irsa";
  /** The apply waits for pods that become ready only once they have their IAM role. */
  readonly blocksApply?: boolean;
  /** The Pod Identity association, where that is a resource of its own. */
  readonly association?: ITerraformDependable;
}

export interface AddonRecord extends Owned {
  readonly name: string;
  readonly beforeNodes: boolean;
  /** The whole configuration, with what other constructs add. */
  configuration(): Settings;
}

/** Whether it is EC2 instances, or other machines, that turn Ready only once a CNI plugin runs on them. */
export function needsCni({ runsDaemonSets, usesCoreAddons }: ComputeRecord): boolean {
  return runsDaemonSets && usesCoreAddons;
}

/** What a cluster's children have declared. They append to it; lazy values and rules read it at synth. */
export class Inventory {
  public readonly compute: ComputeRecord[] = [];
  public readonly nodeRoles: NodeRoleRecord[] = [];
  public readonly principals: PrincipalRecord[] = [];
  public readonly serviceAccounts: ServiceAccountRecord[] = [];
  public readonly addons: AddonRecord[] = [];
  /** Configuration that an add-on needs for another construct's sake. */
  public readonly addonSettings: (Owned & { readonly addon: string; values(): Settings | undefined })[] = [];
  /** Constructs of which a cluster can have only one. */
  public readonly singletons: (Owned & { readonly kind: "AwsAuth" | "ClusterAutoscaler" | "Karpenter" })[] = [];

  private readonly needs = new Set<Need>();
  private waiting: { needs: Need[]; action: () => void }[] = [];

  /** Records compute, and asks for the add-ons and settings that it needs. */
  public addCompute(compute: ComputeRecord): void {
    const { owner, platform, runsDaemonSets, usesCoreAddons } = compute;
    this.compute.push(compute);
    if (!usesCoreAddons) return;
    this.need("own-compute");
    if (platform === "windows") {
      this.need("windows-nodes", "vpc-resource-controller");
      this.addonSettings.push({ owner, addon: "vpc-cni", values: () => ({ enableWindowsIpam: "true" }) });
    } else if (runsDaemonSets) this.need("linux-nodes");
  }

  /** Ask at synth. */
  public serviceAccountsNamed(name: string): ServiceAccountRecord[] {
    return this.serviceAccounts.filter((account) => account.name === name);
  }

  public has(need: Need): boolean {
    return this.needs.has(need);
  }

  public need(...needs: Need[]): void {
    if (needs.every((need) => this.needs.has(need))) return;
    for (const need of needs) this.needs.add(need);
    const waiting = this.waiting;
    this.waiting = [];
    for (const entry of waiting) this.whenNeeded(entry.needs, entry.action);
  }

  /** Acts once, as soon as all the needs are there. That makes the order of declaration irrelevant. */
  public whenNeeded(needs: Need[], action: () => void): void {
    if (needs.every((need) => this.needs.has(need))) action();
    else this.waiting.push({ needs, action });
  }
}
