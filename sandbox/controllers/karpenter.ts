import { imageId } from "../aws/images";
import type { ClusterContext } from "../eks/types";
import { list, text } from "../moto/xml";
import { type KubeObject, Objects } from "./api";
import { reachesAws } from "./aws-access";

/** Stands in for Karpenter: one instance for each NodePool, and a finalizer on its class until that instance is gone. */
export class Karpenter {
  /** By the name of the NodePool. */
  private readonly instances = new Map<string, { id: string; nodeClass: string }>();

  async reconcile(context: ClusterContext, deployment: KubeObject | undefined): Promise<void> {
    if (!deployment) return;
    const { cluster, ec2 } = context;
    const classKind = new Objects(cluster.kube, "/apis/karpenter.k8s.aws/v1", "ec2nodeclasses");
    const [classes, pools] = [
      await classKind.list(),
      await new Objects(cluster.kube, "/apis/karpenter.sh/v1", "nodepools").list(),
    ];
    const canAct = (): Promise<boolean> => reachesAws(context, deployment, "ec2");
    for (const [pool, { id }] of this.instances) {
      if (pools.some(({ metadata }) => metadata.name === pool) || !(await canAct())) continue;
      await ec2.query("TerminateInstances", { "InstanceId.1": id });
      this.instances.delete(pool);
    }
    for (const nodeClass of classes) {
      const { name, deletionTimestamp, finalizers } = nodeClass.metadata;
      if (deletionTimestamp) {
        if (![...this.instances.values()].some((one) => one.nodeClass === name))
          await classKind.setFinalizers(nodeClass, []);
        continue;
      }
      if (!finalizers) await classKind.setFinalizers(nodeClass, ["karpenter.k8s.aws/termination"]);
      for (const { metadata, spec } of pools) {
        if (spec.template.spec.nodeClassRef.name !== name || this.instances.has(metadata.name) || !(await canAct()))
          continue;
        const launched = await ec2.query("RunInstances", {
          ImageId: imageId("AL2023_x86_64_STANDARD", cluster.api.version),
          SubnetId: nodeClass.spec.subnetSelectorTerms[0].id,
          "SecurityGroupId.1": nodeClass.spec.securityGroupSelectorTerms[0].id,
          MinCount: "1",
          MaxCount: "1",
        });
        this.instances.set(metadata.name, {
          id: text(list(launched, "instancesSet")[0], "instanceId"),
          nodeClass: name,
        });
      }
    }
  }
}
