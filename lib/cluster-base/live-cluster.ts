import type { DataAwsEksClusterConfig } from "@cdktf/provider-aws/lib/data-aws-eks-cluster";
import type { DataAwsEksClustersConfig } from "@cdktf/provider-aws/lib/data-aws-eks-clusters";
import type { DataAwsEksNodeGroupConfig } from "@cdktf/provider-aws/lib/data-aws-eks-node-group";
import type { DataAwsEksNodeGroupsConfig } from "@cdktf/provider-aws/lib/data-aws-eks-node-groups";
import { TerraformIterator, Token } from "cdktf";
import { Construct } from "constructs";
import { DataSource } from "../core/data-source";
import { childOf } from "../core/names";
import { expr } from "../core/text";
import { ClusterBase } from "./cluster-base";
import { ClusterSettings } from "./settings";

/** The cluster as AWS has it at plan, if at all. Nothing here refers to the cluster's resource, which would defer the reads. */
export class LiveCluster extends Construct {
  public static of(scope: Construct, cluster: ClusterBase): LiveCluster {
    const home = cluster._homeIn(scope);
    return childOf(home, "live", (id) => new LiveCluster(home, id, cluster._settings));
  }

  /** A token for a list with the cluster in it, or an empty one before the first create. */
  public readonly clusters: string;

  private groups?: string;

  private constructor(
    scope: Construct,
    id: string,
    private readonly settings: ClusterSettings,
  ) {
    super(scope, id);
    const { name, env } = settings;
    const all = new DataSource<DataAwsEksClustersConfig>(this, "names", "aws_eks_clusters", { provider: env.provider });
    const count = Token.asNumber(expr`contains(tolist(${all.getListAttribute("names")}), ${name}) ? 1 : 0`);
    this.clusters = new DataSource<DataAwsEksClusterConfig>(this, "cluster", "aws_eks_cluster", {
      provider: env.provider,
      name,
      count,
    }).fqn;
  }

  /** A token for whether the cluster is yet to be made. */
  public get isAbsent(): string {
    return expr`length(${this.clusters}) == 0`;
  }

  /** A token for a map of its managed node groups, by their names. */
  public get nodeGroups(): string {
    if (!this.groups) {
      const common = { provider: this.settings.env.provider, clusterName: this.settings.name };
      const list = new DataSource<DataAwsEksNodeGroupsConfig>(this, "group-names", "aws_eks_node_groups", {
        ...common,
        count: Token.asNumber(expr`length(${this.clusters})`),
      });
      const forEach = TerraformIterator.fromList(Token.asList(expr`flatten(${list.fqn}[*].names)`));
      this.groups = new DataSource<DataAwsEksNodeGroupConfig>(this, "groups", "aws_eks_node_group", {
        ...common,
        forEach,
        nodeGroupName: forEach.key,
      }).fqn;
    }
    return this.groups;
  }
}
