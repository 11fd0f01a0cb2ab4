// Stand-ins for the controllers that would run in a cluster's pods. They act only while those pods could run.
import { setTimeout } from "node:timers/promises";
import type { ClusterContext } from "../eks/types";
import type { KubeObject } from "./api";
import { runDeployments } from "./deployments";
import { Karpenter } from "./karpenter";
import { LoadBalancers } from "./load-balancers";

const POLL_MS = 1000;

/** Auto Mode brings the kind NodePool with it. */
const NODE_POOL_KIND = {
  metadata: { name: "nodepools.karpenter.sh" },
  spec: {
    group: "karpenter.sh",
    scope: "Cluster",
    names: { kind: "NodePool", plural: "nodepools" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
};

/** Polls from the moment that the cluster's API server has started, until it stops. */
export function startControllers(context: ClusterContext): void {
  const { kube, api } = context.cluster;
  const [karpenter, loadBalancers] = [new Karpenter(), new LoadBalancers()];
  const reconcile = async (): Promise<void> => {
    const running = await runDeployments(context);
    const named = (name: string): KubeObject | undefined => running.find(({ metadata }) => metadata.name === name);
    await loadBalancers.reconcile(context, named("aws-load-balancer-controller"));
    await karpenter.reconcile(context, named("karpenter"));
  };
  kube.whenStarted(async (isRunning, call) => {
    if (api.computeConfig?.enabled)
      await call("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", NODE_POOL_KIND);
    void (async () => {
      while (isRunning()) {
        await setTimeout(POLL_MS, undefined, { ref: false });
        // As in a real controller, whatever fails is tried again.
        if (isRunning()) await reconcile().catch(() => undefined);
      }
    })();
  });
}
