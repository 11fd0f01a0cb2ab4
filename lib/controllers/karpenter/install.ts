import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { merge, Settings } from "../../core/merge";
import { CHARTS, KEEP_ON_UNINSTALL } from "../../facts/charts";
import { declareRelease, encodeValues } from "../../workloads/release";
import { ControllerOptions } from "../chart-options";
import { installController, sourceOf } from "../install";

interface InstallConfig {
  readonly cluster: ClusterBase;
  readonly namespace: string;
  readonly options: ControllerOptions;
  /** The values that connect Karpenter to its AWS resources. Called at synth. */
  values(): Settings;
}

/** Installs Karpenter after its CustomResourceDefinitions, which Helm upgrades only in a chart of their own. */
export function installKarpenter(
  scope: Construct,
  { cluster, namespace, options, values }: InstallConfig,
): TerraformResource {
  const chart = CHARTS.karpenter;
  const crds = declareRelease(
    new Construct(scope, "crds"),
    { cluster, namespace, releaseName: "karpenter-crd", stage: "controller" },
    // Without the annotation, an uninstall would delete every NodePool, and so every node.
    {
      ...sourceOf({ ...chart, name: "karpenter-crd" }, options),
      values: [encodeValues({ additionalAnnotations: KEEP_ON_UNINSTALL })],
    },
  );
  return installController(new Construct(scope, "controller"), {
    cluster,
    namespace,
    options,
    optionPrefix: "install.",
    chart,
    stage: "controller",
    dependsOn: [crds],
    skipCrds: true,
    values: (placement) =>
      merge(values(), { controller: { resources: { requests: { cpu: "250m", memory: "512Mi" } } } }, { ...placement }),
  });
}
