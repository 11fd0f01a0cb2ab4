import type { ClusterContext } from "../eks/types";
import { text } from "../moto/xml";
import { type KubeObject, Objects } from "./api";
import { reachesAws } from "./aws-access";

/** Stands in for the AWS Load Balancer Controller: a network interface for each Service of the type LoadBalancer. */
export class LoadBalancers {
  /** By the UID of the Service. */
  private readonly interfaces = new Map<string, string>();

  async reconcile(context: ClusterContext, deployment: KubeObject | undefined): Promise<void> {
    if (!deployment) return;
    const { cluster, ec2 } = context;
    const services = new Objects(cluster.kube, "/api/v1", "services");
    for (const service of (await services.list()).filter(({ spec }) => spec.type === "LoadBalancer")) {
      const { name, uid, deletionTimestamp } = service.metadata;
      const id = this.interfaces.get(uid);
      if ((id && !deletionTimestamp) || !(await reachesAws(context, deployment, "elasticloadbalancing"))) continue;
      if (deletionTimestamp) {
        if (id) await ec2.query("DeleteNetworkInterface", { NetworkInterfaceId: id });
        this.interfaces.delete(uid);
        await services.setFinalizers(service, []);
        continue;
      }
      await services.setFinalizers(service, ["service.k8s.aws/resources"]);
      const SubnetId = cluster.api.resourcesVpcConfig.subnetIds[0] ?? "";
      const created = await ec2.query("CreateNetworkInterface", { SubnetId, Description: `ELB net/${name}` });
      this.interfaces.set(uid, text(created, "networkInterface.networkInterfaceId"));
      await services.patch(
        service,
        { status: { loadBalancer: { ingress: [{ hostname: `${name}.elb.example.com` }] } } },
        "/status",
      );
    }
  }
}
