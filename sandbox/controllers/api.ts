import type { Kube } from "../kube/control-planes";

export interface KubeObject {
  metadata: {
    name: string;
    namespace?: string;
    uid: string;
    generation?: number;
    deletionTimestamp?: string;
    finalizers?: string[];
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
  // The shape of these depends on the kind.
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  [field: string]: any;
}

/** The objects of one kind. */
export class Objects {
  constructor(
    private readonly kube: Kube,
    private readonly api: string,
    private readonly plural: string,
  ) {}

  /** Empty if the cluster does not know the kind. */
  async list(): Promise<KubeObject[]> {
    const { status, body } = await this.kube.request("GET", `${this.api}/${this.plural}`);
    return status === 200 ? JSON.parse(body).items : [];
  }

  async create(object: { metadata: { namespace?: string } } & Record<string, unknown>): Promise<void> {
    await this.kube.request("POST", this.pathOf(object.metadata), object);
  }

  async patch({ metadata }: Pick<KubeObject, "metadata">, patch: object, subresource = ""): Promise<void> {
    await this.kube.request("PATCH", `${this.pathOf(metadata)}/${metadata.name}${subresource}`, patch);
  }

  async setFinalizers(object: KubeObject, finalizers: string[]): Promise<void> {
    await this.patch(object, { metadata: { finalizers } });
  }

  private pathOf({ namespace }: { namespace?: string }): string {
    return `${this.api}${namespace ? `/namespaces/${namespace}` : ""}/${this.plural}`;
  }
}
