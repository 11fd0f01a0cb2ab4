import type { Scope } from "../aws/scope";
import { Queue } from "../host/queue";
import type { ControlPlanes } from "../kube/control-planes";
import { Ec2 } from "../moto/ec2";
import { Iam } from "../moto/iam";
import type { Moto } from "../moto/moto";
import type { Operation } from "./routes";
import type { Cluster, Context } from "./types";

/** The EKS API. Each operation is over by the time that it answers, which spares the provider its polling. */
export class Eks {
  private readonly queues = new Map<string, Queue>();

  constructor(
    readonly clusters: Map<string, Cluster>,
    private readonly moto: Moto,
    private readonly planes: ControlPlanes,
    private readonly issuer: string,
  ) {}

  /** `caller` is empty for a look that no call asked for. */
  context(scope: Scope, caller = ""): Context {
    const { clusters, moto, planes, issuer } = this;
    return { scope, caller, clusters, moto, ec2: new Ec2(moto, scope), iam: new Iam(moto, scope), planes, issuer };
  }

  serve({ params, handle }: Operation, scope: Scope, caller: string): Promise<object> {
    // Operations check and then write, with waits in between, so those on one cluster take turns.
    const name = String(params.clusterName ?? params.name);
    const queue = this.queues.get(name) ?? new Queue();
    this.queues.set(name, queue);
    return queue.run(async () => handle(this.context(scope, caller), params as never));
  }
}
