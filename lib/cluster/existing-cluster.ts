import { DataAwsEksCluster } from "@cdktf/provider-aws/lib/data-aws-eks-cluster";
import type { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { IamOptions } from "../aws/options";
import { attributesOf, ClusterAttributes, issuerProviderArn } from "../cluster-base/attributes";
import { ClusterBase } from "../cluster-base/cluster-base";
import { ClusterSettings, settingsFor } from "../cluster-base/settings";
import { CommonOptions } from "../core/options";
import { NetworkBase } from "../network/network-base";
import { readProps } from "../preflight/props";
import { attachExistingClusterChecks } from "./checks";

/** Props of `ExistingCluster`. */
export interface ExistingClusterProps extends CommonOptions {
  /**
   * The cluster's name.
   * @format cluster-name
   */
  readonly name: string;

  /**
   * The version that node groups and add-ons follow. Stating it lets preflight check them.
   * @default - the live cluster's, so they move when it does
   * @format version
   * @literal
   */
  readonly version?: string;

  /**
   * The cluster's IP family. The plan fails if it has the other.
   * @default "ipv4"
   */
  readonly ipFamily?: "ipv4" | "ipv6";

  /**
   * The cluster's authentication mode. If you state it, the plan fails when the cluster has another.
   * @default - one with access entries
   */
  readonly authenticationMode?: "API_AND_CONFIG_MAP" | "API" | "CONFIG_MAP";

  /**
   * How the Kubernetes provider signs in.
   * @default "token"
   */
  readonly kubernetesAuth?: "token" | "exec" | "none";

  /**
   * The network that node groups run in.
   * @default - each group gives its own `subnetIds`
   */
  readonly network?: NetworkBase;

  /**
   * Settings for every role that the library makes for this cluster.
   * @default - no boundary, the path "/", and the cluster's name as the prefix
   */
  readonly iam?: IamOptions;

  /**
   * An aliased AWS provider, which the cluster's children inherit.
   * @default - the network's
   */
  readonly provider?: AwsProvider;
}

/** A cluster that is made elsewhere, to add node groups, add-ons and access to. The library never changes it. */
export class ExistingCluster extends ClusterBase {
  /** The `aws_eks_cluster` data source. */
  public readonly dataSource: DataAwsEksCluster;

  public readonly version: string;
  public readonly oidcProviderArn: string;

  /** @internal */
  public readonly _settings: ClusterSettings;

  /** @internal */
  public readonly _attributes: ClusterAttributes;

  public constructor(scope: Construct, id: string, props: ExistingClusterProps) {
    super(scope, id);
    const options = readProps(this, "ExistingClusterProps", props);
    const env = Environment.of(this, options.provider ?? options.network?._env.provider);
    const settings = (this._settings = settingsFor(id, env, options));
    this.dataSource = new DataAwsEksCluster(this, "Resource", {
      provider: env.provider,
      name: options.name,
    });
    this._attributes = attributesOf(this.dataSource, settings);
    this.version = options.version ?? this.dataSource.version;
    this.oidcProviderArn = issuerProviderArn(settings, this._attributes);
    this.kubernetesProviderIn(this);
    // Whether its vpc-cni has a role cannot be seen from here, and nodes without the rights would never turn ready.
    this._inventory.need("cni-on-node-role");
    attachExistingClusterChecks(this, options, this.dataSource);
  }
}
