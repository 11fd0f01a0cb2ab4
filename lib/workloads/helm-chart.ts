import { AssetType, ITerraformDependable, TerraformAsset, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { dependencyOn } from "../core/milestone";
import { text } from "../core/text";
import { readProps } from "../preflight/props";
import { addRules } from "../preflight/registry";
import { readLocalChart } from "./local-chart";
import { HelmChartProps } from "./options";
import { declareRelease, encodeValues } from "./release";
import { CHART_RULES, CHART_VERSION_RULES } from "./rules/chart";

/** A Helm chart, installed once the cluster is ready for it, and uninstalled before anything that it needs. */
export class HelmChart extends Construct implements ITerraformDependable {
  /** The `helm_release` resource. */
  public readonly resource: TerraformResource;

  /** The Terraform reference that `dependsOn` uses. */
  public readonly fqn: string;

  public constructor(scope: Construct, id: string, props: HelmChartProps) {
    super(scope, id);
    const options = readProps(this, "HelmChartProps", props);
    const { releaseName = id, values, valuesYaml = [] } = options;
    const local = options.path === undefined ? undefined : readLocalChart(options.path);
    const asText = (value: string | undefined): string | undefined => value && text(value);
    const source = local?.version
      ? {
          chart: `./${new TerraformAsset(this, "chart", { path: local.folder, type: AssetType.DIRECTORY }).path}`,
          version: text(local.version),
        }
      : { repository: asText(options.repository), chart: asText(options.chart), version: asText(options.version) };
    this.resource = declareRelease(
      this,
      { ...options, releaseName },
      {
        ...source,
        values: [...valuesYaml.map(text), ...(values ? [encodeValues(values)] : [])],
        repositoryUsername: asText(options.username),
        repositoryPassword: asText(options.password),
      },
    );
    this.fqn = dependencyOn(this.resource);
    addRules(this, CHART_VERSION_RULES, () => ({ option: "version", version: options.version || undefined }));
    addRules(this, CHART_RULES, () => ({ ...options, local }));
  }
}
