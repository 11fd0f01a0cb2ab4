import { ITerraformDependable, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { isSettings, Settings } from "../core/merge";
import { dependencyOn } from "../core/milestone";
import { readProps } from "../preflight/props";
import { addRules } from "../preflight/registry";
import { readKubernetesYaml } from "./kubernetes-yaml";
import { ManifestProps } from "./options";
import { declareObjects } from "./release";
import { MANIFEST_RULES } from "./rules/manifest";

/**
 * Kubernetes objects, installed as one Helm release. They plan before the cluster or their CustomResourceDefinition
 * exists, so custom resources work in the apply that creates the cluster.
 */
export class Manifest extends Construct implements ITerraformDependable {
  /** The `helm_release` resource. */
  public readonly resource: TerraformResource;

  /** The Terraform reference that `dependsOn` uses. */
  public readonly fqn: string;

  public constructor(scope: Construct, id: string, props: ManifestProps) {
    super(scope, id);
    const options = readProps(this, "ManifestProps", props);
    const { releaseName = id } = options;
    const { documents, problem } =
      options.yaml === undefined ? { documents: [], problem: undefined } : readKubernetesYaml(options.yaml);
    const items = [
      ...(options.objects ?? []).map((value, index) => ({
        option: "objects",
        where: `objects[${index}]`,
        value: value as unknown,
      })),
      ...documents.map((value, index) => ({ option: "yaml", where: `Document ${index + 1} of yaml`, value })),
    ].flatMap((item) => unlisted(item.value).map((value) => ({ ...item, value })));
    const objects = items.map(({ value }) => value).filter(isSettings);
    this.resource = declareObjects(this, { ...options, releaseName }, objects);
    this.fqn = dependencyOn(this.resource);
    addRules(this, MANIFEST_RULES, () => ({ items, objects, problem }));
  }
}

/** kubectl writes several objects as one of the kind List. */
function unlisted(value: unknown): unknown[] {
  const { kind, items }: Settings = isSettings(value) ? value : {};
  return kind === "List" && Array.isArray(items) ? items : [value];
}
