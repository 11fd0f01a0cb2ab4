import { canRun } from "../eks/scheduling";
import type { ClusterContext } from "../eks/types";
import { type KubeObject, Objects } from "./api";

const releaseOf = ({ metadata }: KubeObject): string | undefined => metadata.annotations?.["meta.helm.sh/release-name"];

/** No pod serves a webhook here, so those of a release that is running admit everything. */
async function openWebhooks({ cluster: { kube } }: ClusterContext, deployment: KubeObject): Promise<void> {
  for (const plural of ["mutatingwebhookconfigurations", "validatingwebhookconfigurations"]) {
    const configurations = new Objects(kube, "/apis/admissionregistration.k8s.io/v1", plural);
    for (const one of await configurations.list()) {
      if (releaseOf(one) !== releaseOf(deployment)) continue;
      await configurations.patch(one, {
        webhooks: one.webhooks?.map((hook: object) => ({ ...hook, failurePolicy: "Ignore" })),
      });
    }
  }
}

/** Marks each Deployment that a node could run as ready, in the way that Helm reads it. Returns those that are. */
export async function runDeployments(context: ClusterContext): Promise<KubeObject[]> {
  const objectsOf = (plural: string): Objects => new Objects(context.cluster.kube, "/apis/apps/v1", plural);
  const [deployments, replicaSets] = [objectsOf("deployments"), objectsOf("replicasets")];
  const running: KubeObject[] = [];
  for (const deployment of await deployments.list()) {
    const { name, namespace = "", uid, generation } = deployment.metadata;
    const { replicas, selector, template } = deployment.spec;
    if (replicas === 0 || !(await canRun(context, { ...template.spec, namespace, labels: template.metadata.labels })))
      continue;
    running.push(deployment);
    if (deployment.status.observedGeneration === generation) continue;
    await openWebhooks(context, deployment);
    const ownerReferences = [{ apiVersion: "apps/v1", kind: "Deployment", name, uid, controller: true }];
    const metadata = {
      name: `${name}-${uid.slice(0, 5)}-${generation}`,
      namespace,
      uid: "",
      labels: template.metadata.labels,
      ownerReferences,
    };
    const counts = { replicas, readyReplicas: replicas, availableReplicas: replicas };
    await replicaSets.create({ metadata, spec: { replicas, selector, template } });
    await replicaSets.patch({ metadata }, { status: { ...counts, observedGeneration: 1 } }, "/status");
    await deployments.patch(
      deployment,
      { status: { ...counts, updatedReplicas: replicas, observedGeneration: generation } },
      "/status",
    );
  }
  return running;
}
