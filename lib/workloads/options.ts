import { ITerraformDependable } from "cdktf";
import { ClusterBase } from "../cluster-base/cluster-base";

/** The settings of a Helm release, which both a chart and a manifest are installed as. */
export interface ReleaseOptions {
  /**
   * The namespace of the release, and of its objects that name none.
   * @default "default"
   * @format namespace
   */
  readonly namespace?: string;

  /**
   * Whether to create the namespace if it is missing. It stays when the release is uninstalled.
   * @default true
   */
  readonly createNamespace?: boolean;

  /**
   * The name of the Helm release. A change uninstalls the release and installs it again.
   * @default - the construct ID
   * @literal
   */
  readonly releaseName?: string;

  /**
   * When to install it. `"before-nodes"` is for a CNI plugin. `"controller"` comes after the add-ons and the AWS Load
   * Balancer Controller, and `"workload"` after all controllers and Karpenter's NodePools. A destroy goes in reverse.
   * @default "workload"
   */
  readonly stage?: "before-nodes" | "controller" | "workload";

  /**
   * Whether Helm waits until the release's pods are ready and, when it uninstalls, until its objects are gone.
   * @default - true, except in the stage "before-nodes"
   */
  readonly wait?: boolean;

  /**
   * How many minutes Helm waits for an install, an upgrade or an uninstall.
   * @default 10
   * @range 1 10080
   * @literal
   */
  readonly timeoutMinutes?: number;

  /**
   * Other charts, manifests or resources to wait for, beyond those of the earlier stages.
   * @default - none
   */
  readonly dependsOn?: ITerraformDependable[];

  /**
   * The IDs of the preflight rules to turn off for this release.
   * @default - none
   */
  readonly acknowledge?: string[];
}

/** A Helm chart from a repository or a folder. */
export interface HelmChartOptions extends ReleaseOptions {
  /**
   * The URL of the chart's repository or OCI registry, without the chart's name.
   * @default - see `path`
   * @format chart-repository
   */
  readonly repository?: string;

  /**
   * The name of the chart in `repository`.
   * @default - see `path`
   */
  readonly chart?: string;

  /**
   * The exact version of the chart in `repository`.
   * @default - see `path`
   */
  readonly version?: string;

  /**
   * The folder of a local chart, instead of `repository`, `chart` and `version`. It is copied into the synthesized
   * stack. A relative path starts at the current directory.
   * @default - see `repository`
   * @literal
   */
  readonly path?: string;

  /**
   * The chart's values. They can hold tokens, and their text arrives exactly as it is written.
   * @default - none
   */
  readonly values?: Record<string, unknown>;

  /**
   * The texts of values files. A later one overrides an earlier one, and `values` overrides them all.
   * @default - none
   * @file
   */
  readonly valuesYaml?: string[];

  /**
   * The username for a private repository.
   * @default - none
   */
  readonly username?: string;

  /**
   * The password for a private repository. Pass a sensitive Terraform variable, since a literal is written to the
   * synthesized stack.
   * @default - none
   * @text
   */
  readonly password?: string;
}

/** The props of `HelmChart`. */
export interface HelmChartProps extends HelmChartOptions {
  /** The cluster to install the chart in. */
  readonly cluster: ClusterBase;
}

/** Kubernetes objects of any kind, custom resources included. */
export interface ManifestOptions extends ReleaseOptions {
  /**
   * The objects, each with its `apiVersion`, `kind` and `metadata.name`. They can hold tokens.
   * @default - only those in `yaml`
   */
  readonly objects?: Record<string, unknown>[];

  /**
   * More objects, as the text of a YAML file with one or more documents.
   * @default - only those in `objects`
   * @file
   */
  readonly yaml?: string;
}

/** The props of `Manifest`. */
export interface ManifestProps extends ManifestOptions {
  /** The cluster to create the objects in. */
  readonly cluster: ClusterBase;
}

/** A default StorageClass for encrypted gp3 volumes. */
export interface StorageClassOptions {
  /**
   * The name of the StorageClass.
   * @default "gp3"
   * @format object-name
   */
  readonly name?: string;

  /**
   * The CSI driver that creates the volumes: the aws-ebs-csi-driver add-on's, or Auto Mode's.
   * @default - Auto Mode's if the cluster has `autoMode`, and otherwise the add-on's
   */
  readonly provisioner?: "ebs.csi.aws.com" | "ebs.csi.eks.amazonaws.com";

  /**
   * Whether an EBS volume is deleted or kept when its PersistentVolumeClaim is deleted.
   * @default "Delete"
   */
  readonly reclaimPolicy?: "Delete" | "Retain";

  /**
   * More parameters for the CSI driver, such as `iops` or `kmsKeyId`. A change replaces the StorageClass, and leaves the
   * existing volumes as they are.
   * @default - only type=gp3 and encrypted=true
   */
  readonly parameters?: Record<string, string>;

  /**
   * The IDs of the preflight rules to turn off for this StorageClass.
   * @default - none
   */
  readonly acknowledge?: string[];
}

/** The props of `StorageClass`. */
export interface StorageClassProps extends StorageClassOptions {
  /** The cluster to create the StorageClass in. */
  readonly cluster: ClusterBase;
}
