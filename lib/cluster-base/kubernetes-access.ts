import { join } from "node:path";
import type { DataAwsEksClusterAuthConfig } from "@cdktf/provider-aws/lib/data-aws-eks-cluster-auth";
import { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import { Lazy, TerraformAsset, TerraformLocal } from "cdktf";
import { Construct } from "constructs";
import { DataSource } from "../core/data-source";
import { expr, text } from "../core/text";
import { LIBRARY_FOLDER } from "../location";
import { ClusterAttributes } from "./attributes";
import { EXEC_API_VERSION, execArgs } from "./kubeconfig";
import { aliasFor, keepFormerAliases } from "./provider-alias";
import { ClusterSettings } from "./settings";

const EMPTY_KUBECONFIG = join(LIBRARY_FOLDER, "../assets/empty.kubeconfig");

/** The Kubernetes provider and the authentication token with which one stack calls a cluster's API server. */
export class KubernetesAccess extends Construct {
  public readonly provider?: KubernetesProvider;

  private auth?: DataSource;

  public constructor(
    scope: Construct,
    id: string,
    private readonly settings: ClusterSettings,
    private readonly attributes: ClusterAttributes,
  ) {
    super(scope, id);
    if (settings.kubernetesAuth === "none") return;
    const args = Lazy.listValue({ produce: () => execArgs(settings).map(text) });
    // The empty token prevents KUBE_TOKEN from taking precedence over exec.
    const credentials =
      settings.kubernetesAuth === "exec"
        ? { token: "", exec: [{ apiVersion: EXEC_API_VERSION, command: "aws", args }] }
        : { token: this.token };
    this.provider = new KubernetesProvider(this, "provider", {
      alias: aliasFor(scope),
      host: attributes.endpoint,
      clusterCaCertificate: expr`base64decode(${attributes.caBase64})`,
      // Setting a file overrides KUBE_CONFIG_PATH and KUBE_CONFIG_PATHS, whose client certificates would be sent too.
      configPath: new TerraformAsset(this, "kubeconfig", { path: EMPTY_KUBECONFIG }).path,
      ...credentials,
    });
    keepFormerAliases(this.provider, scope);
  }

  /**
   * The data source takes the cluster's ID as its name, so the first apply reads the token once the cluster exists. The
   * ID passes through a local value, and the data source has no `depends_on` or condition, so a pending change to the
   * cluster does not defer the read to apply.
   */
  public get token(): string {
    this.auth ??= new DataSource<DataAwsEksClusterAuthConfig>(this, "token", "aws_eks_cluster_auth", {
      provider: this.settings.env.provider,
      name: new TerraformLocal(this, "cluster-id", this.attributes.id).asString,
    });
    return this.auth.getStringAttribute("token");
  }
}
