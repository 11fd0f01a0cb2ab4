// Destroy-time provisioners that remove what Kubernetes made and Terraform does not know of. Unlike a Helm hook, such a
// provisioner does not run when it is taken out of the code, and one that fails holds back all that it depends on.
import { ITerraformDependable, Lazy, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { bundledAsset } from "../core/assets";
import { TerraformData } from "../core/terraform-data";
import { expr, text } from "../core/text";

const ID = "clean-up";

export function declareCleanUp(cluster: ClusterBase): void {
  const { env, name } = cluster._settings;
  // Neither may have `triggers_replace`: a replacement would run it on a cluster that is meant to stay.
  const declare = (id: string, step: string, after: ITerraformDependable): TerraformResource => {
    const variables = (): object => ({
      CDKTF_EKS_STEP: step,
      CDKTF_EKS_CLUSTER: name,
      CDKTF_EKS_REGION: env.region,
      CDKTF_EKS_PROFILE: env.declaredProvider?.profile ?? "",
      CDKTF_EKS_ROLE_ARN: text(env.assumedRoleArn ?? ""),
    });
    const resource = new TerraformData(cluster, id, {
      input: Lazy.anyValue({ produce: variables }),
      dependsOn: [after],
    });
    const provisioner = {
      when: "destroy",
      interpreter: ["node"],
      command: bundledAsset(cluster, "clean-up.cjs"),
      environment: expr`self.input`,
    };
    resource.addOverride("provisioner", [{ "local-exec": provisioner }]);
    return resource;
  };
  declare(ID, "objects", cluster.platformReady);
  cluster.readyForNodes.join(declare("clean-up-interfaces", "interfaces", cluster.apiReady));
}

/** What a workload in the scope's stack waits for, so that it is uninstalled before the clean-up runs. */
export function cleanUpOf(scope: Construct, cluster: ClusterBase): ITerraformDependable[] {
  const resource = cluster._scopeIn(scope).node.tryFindChild(ID);
  return resource instanceof TerraformData ? [resource] : [];
}
