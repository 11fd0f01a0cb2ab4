import { ITerraformDependable, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { checksOf } from "../cluster-base/checks";
import { ClusterBase } from "../cluster-base/cluster-base";
import { ReleaseRecord } from "../cluster-base/inventory";
import { Environment } from "../aws/environment";
import { PROVIDER_RULES } from "../cluster-base/rules/provider";
import { bundledAsset } from "../core/assets";
import { Milestone } from "../core/milestone";
import { Settings } from "../core/merge";
import { expr, text } from "../core/text";
import { cleanUpOf } from "./clean-up";
import { HelmAccess, MANIFEST_CHART } from "./helm-access";
import { HelmRelease } from "./helm-provider";
import { ReleaseOptions } from "./options";
import { RELEASE_RULES } from "./rules/release";

export interface ReleaseConfig extends Omit<ReleaseOptions, "stage"> {
  readonly cluster: ClusterBase;
  readonly releaseName: string;
  readonly stage?: ReleaseRecord["stage"];
}

/** The arguments of a `helm_release` that say what it installs, as Terraform values. */
export interface ChartArguments {
  readonly repository?: string;
  readonly chart?: string;
  readonly version?: string;
  readonly values: string[];
  readonly repositoryUsername?: string;
  readonly repositoryPassword?: string;
  readonly skipCrds?: boolean;
}

/** Terraform does the encoding, so that tokens keep their types and a plan shows what changes, key by key. */
export function encodeValues(values: unknown): string {
  return expr`jsonencode(${values})`;
}

/** Declares a `helm_release` as the scope's "Resource", in its place in the cluster's order. */
export function declareRelease(
  scope: Construct,
  config: ReleaseConfig,
  chart: ChartArguments,
  objects: Settings[] = [],
): TerraformResource {
  const { cluster, releaseName: name, namespace = "default", stage = "workload", timeoutMinutes = 10 } = config;
  const helm = HelmAccess.of(scope, cluster);
  const order: Record<ReleaseRecord["stage"], [waitsFor: ITerraformDependable[], joins: Milestone[]]> = {
    "before-nodes": [[cluster.apiReady], [cluster.readyForNodes]],
    "load-balancer": [[cluster.ready], [helm.servicesReady, cluster.platformReady]],
    controller: [
      [cluster.ready, helm.servicesReady],
      [helm.controllersReady, cluster.platformReady],
    ],
    "custom-resource": [[cluster.ready, helm.controllersReady], [cluster.platformReady]],
    workload: [[cluster.platformReady, ...cleanUpOf(scope, cluster)], []],
  };
  const [waitsFor, joins] = order[stage];
  const meta = { provider: helm.provider, dependsOn: [...waitsFor, ...(config.dependsOn ?? [])] };
  const release = new HelmRelease(scope, "Resource", meta, {
    name: text(name),
    namespace: text(namespace),
    createNamespace: config.createNamespace ?? true,
    ...chart,
    wait: config.wait ?? stage !== "before-nodes",
    timeout: timeoutMinutes * 60,
    // A failed install is not saved in the state, and its name would be taken at the next apply.
    upgradeInstall: true,
    // With this, the provider keeps the values out of `metadata`, which a plan prints even where they are sensitive.
    setWoRevision: 1,
    maxHistory: 10,
  });
  for (const milestone of joins) milestone.join(release);
  const record = { owner: scope, name, namespace, stage, objects };
  cluster._inventory.releases.push(record);
  const { env } = cluster._settings;
  const here = Environment.of(scope, env.provider);
  checksOf({ scope, cluster })
    .rules(PROVIDER_RULES, () => ({ here, there: env }))
    .rules(RELEASE_RULES, () => ({ ...record, wait: config.wait }));
  return release;
}

/** Declares a release that holds exactly these objects. */
export function declareObjects(scope: Construct, config: ReleaseConfig, objects: Settings[]): TerraformResource {
  const { asset, version } = MANIFEST_CHART;
  return declareRelease(
    scope,
    config,
    { chart: bundledAsset(scope, asset), version, values: [encodeValues({ objects })] },
    objects,
  );
}
