import { ClusterBase } from "../../cluster-base/cluster-base";
import { valueAt } from "../../core/merge";
import { ControllerChart, isOlder } from "../../facts/charts";
import { areAllIsolated } from "../../network/egress";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { ControllerOptions } from "../chart-options";
import { ControllerPods, groupFor, isOnFargate, linuxGroupsOf } from "../placement";

interface ControllerSubject {
  readonly cluster: ClusterBase;
  readonly chart: ControllerChart;
  readonly pods: ControllerPods;
  readonly options: ControllerOptions;
  readonly optionPrefix: string;
}

/** A clause that says why the pods cannot run where they are sent, and the fix. */
function placementProblem({ cluster, pods, optionPrefix }: ControllerSubject): [why: string, fix: string] | undefined {
  const { _inventory: inventory, _settings: settings } = cluster;
  const [option, names] = [`${optionPrefix}nodeGroup`, linuxGroupsOf(inventory).map(({ name }) => name)];
  const group = groupFor(inventory, pods);
  const choose =
    names.length > 0
      ? `Set ${option} to one of ${show(names)}.`
      : "Add a Linux node group, or a Fargate profile that selects its namespace.";
  if (isOnFargate(inventory, pods))
    return pods.nodeGroup === undefined
      ? undefined
      : [
          `${option} is ${show(pods.nodeGroup)}, but a Fargate profile selects its pods`,
          `Remove ${option}, or narrow the profile's selectors.`,
        ];
  if (group)
    return group.startsWithNodes
      ? undefined
      : [`its node group ${show(group.name)} starts with no node`, "Give that node group a minSize of at least 1."];
  if (pods.nodeGroup !== undefined)
    return (
      settings.created && [
        `${option} is ${show(pods.nodeGroup)}, which is not a Linux node group of the cluster`,
        choose,
      ]
    );
  if (names.length > 1) return [`the cluster has several Linux node groups, and ${option} is not set`, choose];
  const hasOtherNodes = !settings.created || settings.created.autoMode;
  return hasOtherNodes ? undefined : ["the cluster has no Linux node group", choose];
}

export const CONTROLLER_RULES = defineRules<ControllerSubject>([
  {
    id: "controller-placement",
    severity: "error",
    summary: "No node group can run a controller, or several could and `nodeGroup` does not say which.",
    awsError: "context deadline exceeded",
    *check(subject) {
      const [why, fix] = placementProblem(subject) ?? [];
      if (why && fix)
        yield {
          option: `${subject.optionPrefix}nodeGroup`,
          message: `The library cannot place ${subject.chart.name}: ${why}.`,
          fix,
        };
    },
  },
  {
    id: "chart-too-old",
    severity: "error",
    summary: "The chart of a controller is older than the values and APIs that the library uses.",
    *check({ chart, options: { version }, optionPrefix }) {
      if (!isOlder(version, chart.oldestVersion)) return;
      yield {
        option: `${optionPrefix}version`,
        message: `${optionPrefix}version is ${show(version)}, but the library's settings need version ${chart.oldestVersion} or later of the chart ${chart.name}.`,
        fix: `Use a newer version of the chart, such as "${chart.testedVersion}".`,
      };
    },
  },
  {
    id: "controller-image-unreachable",
    severity: "warning",
    summary: "A controller uses its public container image, but no node has outbound internet access.",
    awsError: "ImagePullBackOff",
    *check({ cluster: { _settings: settings, _inventory: inventory }, chart, options, optionPrefix }) {
      const { network } = settings;
      const isMirrored = chart.imageValues.some((path) => valueAt(options.values, ...path.split(".")) !== undefined);
      if (isMirrored || network?._spec?.nat !== "none" || !areAllIsolated(network, inventory.compute)) return;
      yield {
        option: `${optionPrefix}values`,
        message: `${chart.name} uses its public container image, but nat is "none", so no node could pull it.`,
        fix: `Copy the image to Amazon ECR, and set ${chart.imageValues[0]} in ${optionPrefix}values.`,
      };
    },
  },
]);
