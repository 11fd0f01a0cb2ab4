import { ConfigMapV1 } from "@cdktf/provider-kubernetes/lib/config-map-v1";
import { ConfigMapV1Data } from "@cdktf/provider-kubernetes/lib/config-map-v1-data";
import { Lazy, TerraformResource, Token } from "cdktf";
import { Construct } from "constructs";
import { readProps } from "../preflight/props";
import { Admins } from "./admins";
import { awsAuthData } from "./aws-auth-data";
import { attachAwsAuthChecks } from "./checks";
import { guardAwsAuth } from "./guards";
import { AwsAuthProps } from "./options";
import { canMap } from "./rules/aws-auth";

/** The aws-auth ConfigMap, with your mappings and one for each node IAM role. It is written before any node starts. */
export class AwsAuth extends Construct {
  /** The `kubernetes_config_map_v1` resource or, with `adopt`, the `kubernetes_config_map_v1_data` resource. */
  public readonly resource: TerraformResource;

  public constructor(scope: Construct, id: string, props: AwsAuthProps) {
    super(scope, id);
    const options = readProps(this, "AwsAuthProps", props);
    const { cluster, roles = [], users = [] } = options;
    const inventory = cluster._inventory;
    const admins = cluster._settings.authenticationMode === "CONFIG_MAP" ? (Admins.of(cluster)?.arns ?? []) : [];
    const produce = (): unknown =>
      awsAuthData(
        options,
        inventory.nodeRoles.filter((role) => canMap(this, role)),
        admins,
      );
    const config = {
      provider: cluster.kubernetesProviderIn(this),
      metadata: { name: "aws-auth", namespace: "kube-system" },
      data: Token.asStringMap(Lazy.anyValue({ produce })),
      dependsOn: [cluster.apiReady],
    };
    this.resource = options.adopt
      ? new ConfigMapV1Data(this, "Resource", { ...config, force: true })
      : new ConfigMapV1(this, "Resource", config);
    // If a managed node group came first, EKS would create the ConfigMap itself.
    cluster.readyForNodes.join(this.resource);
    guardAwsAuth(this, this.resource, options);
    for (const { arn, groups } of [...roles, ...users]) {
      inventory.principals.push({
        owner: this,
        principal: arn,
        via: "aws-auth",
        isAdmin: groups.includes("system:masters"),
        hasGroups: groups.length > 0,
      });
    }
    inventory.singletons.push({ owner: this, kind: "AwsAuth" });
    inventory.need("kubernetes");
    attachAwsAuthChecks(this, options);
  }
}
