import { DataAwsEksCluster } from "@cdktf/provider-aws/lib/data-aws-eks-cluster";
import type { AwsProvider } from "@cdktf/provider-aws/lib/provider";
import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { IamOptions } from "../aws/options";
import { attributesOf, ClusterAttributes, issuerProviderArn } from "../cluster-base/attributes";
import { ClusterBase } from "../cluster-base/cluster-base";
import { ClusterSettings, settingsFor } from "../cluster-base/settings";
import { folder } from "../core/names";
import { CommonOptions } from "../core/options";
import { NetworkBase } from "../network/network-base";
import { readProps } from "../preflight/props";
import { HelmAccess } from "../workloads/helm-access";
import { HelmChart } from "../workloads/helm-chart";
import { Manifest } from "../workloads/manifest";
import { HelmChartOptions, ManifestOptions } from "../workloads/options";
import { attachExistingClusterChecks } from "./checks";

/** The props of `ExistingCluster`. */
export interface ExistingClusterProps extends CommonOptions {
  /**
   * The name of the existing EKS cluster.
   * @format cluster-name
   */
  readonly name: string;

  /**
   * The Kubernetes version that node groups and add-ons follow. Setting it lets preflight check them against it.
   * @default - the version of the running cluster, so they are upgraded after it is
   * @format version
   * @literal
   */
  readonly version?: string;

  /**
   * The IP family of the cluster. The plan fails if the cluster uses a different one.
   * @default "ipv4"
   */
  readonly ipFamily?: "ipv4" | "ipv6";

  /**
   * The authentication mode of the cluster. If you set it, the plan fails when the cluster uses a different one.
   * @default - either mode that supports access entries
   */
  readonly authenticationMode?: "API_AND_CONFIG_MAP" | "API" | "CONFIG_MAP";

  /**
   * How Terraform's Kubernetes provider authenticates. The values are those of `kubernetesAuth` in `ClusterOptions`.
   * @default "token"
   */
  readonly kubernetesAuth?: "token" | "exec" | "none";

  /**
   * Whether to declare the Helm provider although the stack has no chart or manifest. Set it for the apply that removes
   * the last one, which Terraform cannot uninstall without the provider.
   * @default false
   */
  readonly keepHelmProvider?: boolean;

  /**
   * The VPC that node groups and Fargate profiles run in.
   * @default - none, so each of them must set `subnetIds`
   */
  readonly network?: NetworkBase;

  /**
   * The permissions boundary, path and name prefix of every IAM role that the library creates for this cluster.
   * @default - no permissions boundary, the path "/", and the cluster's name as the prefix
   */
  readonly iam?: IamOptions;

  /**
   * An aliased AWS provider to read the cluster with. Its node groups, add-ons and other constructs inherit it.
   * @default - the network's AWS provider
   */
  readonly provider?: AwsProvider;
}

/**
 * An existing EKS cluster that you can add node groups, add-ons and access entries to. The library does not modify the
 * cluster's own settings.
 */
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
    // The library cannot see whether this cluster's vpc-cni has its own IAM role. If it has none, nodes without the
    // CNI's IAM permissions would never become Ready.
    this._inventory.need("cni-on-node-role");
    if (options.keepHelmProvider) HelmAccess.of(this, this);
    attachExistingClusterChecks(this, options, this.dataSource);
  }

  /** Installs a Helm chart from the cluster's stack. In another stack, use `new HelmChart`. */
  public addHelmChart(name: string, options: HelmChartOptions): HelmChart {
    return new HelmChart(folder(this, "helmCharts"), name, { ...options, cluster: this });
  }

  /** Creates Kubernetes objects from the cluster's stack. In another stack, use `new Manifest`. */
  public addManifest(name: string, options: ManifestOptions): Manifest {
    return new Manifest(folder(this, "manifests"), name, { ...options, cluster: this });
  }
}
