import type { DataAwsEksClusterAuthConfig } from "@cdktf/provider-aws/lib/data-aws-eks-cluster-auth";
import { Lazy, TerraformLocal, TerraformMetaArguments, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { EXEC_API_VERSION, execArgs } from "../cluster-base/kubeconfig";
import { aliasFor, keepFormerAliases } from "../cluster-base/provider-alias";
import { bundledAsset } from "../core/assets";
import { DataSource } from "../core/data-source";
import { Milestone } from "../core/milestone";
import { childOf } from "../core/names";
import { expr, text } from "../core/text";
import { HelmProvider } from "./helm-provider";

/** The chart that creates whatever objects it is given. */
export const MANIFEST_CHART = { asset: "manifest-chart", version: "1.0.0" };

/** The provider takes each of these from an environment variable unless it is set, even to nothing. */
const UNSET = Object.fromEntries(
  [
    "username",
    "password",
    "client_certificate",
    "client_key",
    "tls_server_name",
    "config_context",
    "config_context_cluster",
  ].map((name) => [name, ""]),
);

/** The Helm provider with which one stack calls a cluster, and the order of that stack's releases. */
export class HelmAccess extends Construct {
  public static of(scope: Construct, cluster: ClusterBase): HelmAccess {
    const home = cluster._scopeIn(scope);
    return childOf(home, "helm", (id) => new HelmAccess(home, id, cluster));
  }

  public readonly provider: HelmProvider;

  /** Reached when a Service can be created. While the AWS Load Balancer Controller starts, its webhook refuses that. */
  public readonly servicesReady: Milestone;

  public readonly controllersReady: Milestone;

  private constructor(home: Construct, id: string, cluster: ClusterBase) {
    super(home, id);
    const { _settings: settings, _attributes: attributes } = cluster;
    const ready = new Milestone(this, "cluster-ready", cluster.ready);
    this.servicesReady = new Milestone(this, "services-ready", ready);
    this.controllersReady = new Milestone(this, "controllers-ready", this.servicesReady);
    // The name is unknown until the cluster is ready, and known in every later plan, whatever that plan changes.
    const lateName = new TerraformLocal(this, "late-name", expr`${ready._id} == "" ? "" : ${attributes.id}`).asString;
    const credentials = settings.helmUsesToken
      ? { token: this.token(cluster, lateName) }
      : {
          token: "",
          exec: {
            api_version: EXEC_API_VERSION,
            command: "aws",
            args: Lazy.listValue({ produce: () => execArgs(settings).map(text) }),
          },
        };
    this.provider = new HelmProvider(this, "provider", {
      alias: aliasFor(home),
      helm_driver: "secret",
      kubernetes: {
        ...UNSET,
        host: attributes.endpoint,
        cluster_ca_certificate: expr`base64decode(${attributes.caBase64})`,
        insecure: false,
        // KUBE_CONFIG_PATHS wins over this file. No other file has this user, so with one the provider calls nobody.
        config_path: bundledAsset(this, "helm.kubeconfig"),
        config_context_auth_info: "cdktf-eks",
        ...credentials,
      },
    });
    keepFormerAliases(this.provider, home);
    // The provider takes any API error for "the release is gone". This data source fails the plan instead.
    new DataSource<TerraformMetaArguments & Record<string, unknown>>(this, "api-is-reachable", "helm_template", {
      provider: this.provider,
      name: "api-is-reachable",
      namespace: "default",
      chart: bundledAsset(this, MANIFEST_CHART.asset),
      validate: true,
      description: lateName,
    });
    cluster._inventory.need("kubernetes");
  }

  /** A token that a first apply reads after the add-ons, unless a release is needed before the nodes. */
  private token(cluster: ClusterBase, lateName: string): string {
    const stack = TerraformStack.of(this);
    const isNeededEarly = (): boolean =>
      cluster._inventory.releases.some(
        ({ owner, stage }) => stage === "before-nodes" && TerraformStack.of(owner) === stack,
      );
    const early = cluster.tokenIn(this);
    const late = new DataSource<DataAwsEksClusterAuthConfig>(this, "token", "aws_eks_cluster_auth", {
      provider: cluster._settings.env.provider,
      name: lateName,
    }).getStringAttribute("token");
    return Lazy.stringValue({ produce: () => (isNeededEarly() ? early : late) });
  }
}
