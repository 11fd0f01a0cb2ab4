import type { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { Milestone } from "../core/milestone";
import { childOf } from "../core/names";
import { expr } from "../core/text";
import { ClusterAttributes } from "./attributes";
import { ComputeOptions } from "./compute-options";
import { Inventory } from "./inventory";
import { execArgs, kubeconfig } from "./kubeconfig";
import { KubernetesAccess } from "./kubernetes-access";
import { registerCompute } from "./register-compute";
import { ClusterSettings } from "./settings";

/** A cluster that node groups, add-ons and access can be added to: a `Cluster` or an `ExistingCluster`. */
export abstract class ClusterBase extends Construct {
  /** The Kubernetes version. */
  public abstract readonly version: string;

  /** The IAM OIDC provider that IRSA roles trust. */
  public abstract readonly oidcProviderArn: string;

  /** Holds when the cluster and its admin grants exist. Every Kubernetes resource should wait for it. */
  public readonly apiReady: Milestone;

  /** Holds when the CNI, kube-proxy, the pod identity agent and aws-auth exist too. Your own CNI joins it. */
  public readonly readyForNodes: Milestone;

  /** Holds when all compute is up. */
  public readonly nodesReady: Milestone;

  /** Holds when all add-ons are active. Helm releases and workloads should wait for it. */
  public readonly ready: Milestone;

  /** @internal */
  public readonly _inventory = new Inventory();

  /** @internal */
  public abstract readonly _settings: ClusterSettings;

  /** @internal */
  public abstract readonly _attributes: ClusterAttributes;

  protected constructor(scope: Construct, id: string) {
    super(scope, id);
    this.apiReady = new Milestone(this, "api-ready");
    this.readyForNodes = new Milestone(this, "ready-for-nodes", this.apiReady);
    this.nodesReady = new Milestone(this, "nodes-ready", this.readyForNodes);
    this.ready = new Milestone(this, "ready", this.nodesReady);
  }

  /** The name, as a token: what uses it waits for the cluster. */
  public get clusterName(): string {
    return this._attributes.id;
  }

  /** The cluster's ARN. */
  public get clusterArn(): string {
    return this._attributes.arn;
  }

  /** The cluster's region. */
  public get region(): string {
    return this._settings.env.region;
  }

  /** The URL of the Kubernetes API. */
  public get endpoint(): string {
    return this._attributes.endpoint;
  }

  /** The API's certificate authority, as PEM. */
  public get caCertificate(): string {
    return expr`base64decode(${this.caBase64})`;
  }

  /** The API's certificate authority, as base64 of its PEM. */
  public get caBase64(): string {
    return this._attributes.caBase64;
  }

  /** The security group that EKS makes, which every node is in. */
  public get securityGroupId(): string {
    return this._attributes.securityGroupId;
  }

  /** The issuer of the cluster's service account tokens. */
  public get oidcIssuerUrl(): string {
    return this._attributes.issuerUrl;
  }

  /** A token for the Kubernetes API, good for 15 minutes. In another stack, use `tokenIn`. */
  public get token(): string {
    return this.tokenIn(this);
  }

  /** The arguments with which `aws` prints a token, with the AWS provider's region, profile and role. */
  public get execArgs(): string[] {
    return execArgs(this._settings);
  }

  /** A kubeconfig that signs in through the AWS CLI. It holds no secret. */
  public get kubeconfig(): string {
    return kubeconfig(this._settings, this._attributes);
  }

  /** The provider for your own Kubernetes resources, unless `kubernetesAuth` is `"none"`. */
  public get kubernetesProvider(): KubernetesProvider | undefined {
    return this.kubernetesProviderIn(this);
  }

  /** The provider for Kubernetes resources in the stack of `scope`, which need not be the cluster's. */
  public kubernetesProviderIn(scope: Construct): KubernetesProvider | undefined {
    return this.accessFrom(scope).provider;
  }

  /** A token that the stack of `scope` reads for itself. One from another stack's state would be stale. */
  public tokenIn(scope: Construct): string {
    return this.accessFrom(scope).token;
  }

  /**
   * Tells the cluster about nodes that you declare yourself, such as an `aws_eks_node_group`. The cluster then installs
   * the add-ons that they need, and its rules count them.
   */
  public registerCompute(scope: Construct, options: ComputeOptions): void {
    const { network } = this._settings;
    const before = [this.readyForNodes, ...(network ? [network.networkReady] : [])];
    registerCompute(scope, this._inventory, options, { before, after: this.nodesReady });
  }

  /**
   * Where things go that exist once for this cluster in a stack.
   * @internal
   */
  public _homeIn(scope: Construct): Construct {
    const stack = TerraformStack.of(scope);
    if (stack === TerraformStack.of(this)) return this;
    return childOf(stack, this.node.path.replaceAll("/", "_"), (id) => new Construct(stack, id));
  }

  private accessFrom(scope: Construct): KubernetesAccess {
    const home = this._homeIn(scope);
    return childOf(home, "kubernetes", (id) => new KubernetesAccess(home, id, this._settings, this._attributes));
  }
}
