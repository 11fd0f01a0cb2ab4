import { isSettings } from "../../core/merge";
import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { readKubernetesYaml } from "../kubernetes-yaml";
import { LocalChart } from "../local-chart";
import { HelmChartOptions } from "../options";

const EXACT_VERSION = /^v?\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/;

/** It is also the rule of the controllers' charts. */
export const CHART_VERSION_RULES = defineRules<{ readonly option: string; readonly version?: string }>([
  {
    id: "chart-version",
    severity: "error",
    summary: "The version of a Helm chart is a range, or is not a full version.",
    awsError: "Planned version is different from configured version",
    *check({ option, version }) {
      if (!isKnown(version) || EXACT_VERSION.test(version)) return;
      yield {
        option,
        message: `${option} is ${show(version)}, which is not one exact version. The Helm provider would fail the plan, or install whichever version is newest.`,
        fix: 'Name one version, such as "1.2.3".',
      };
    },
  },
]);

function* sourceProblems(options: HelmChartOptions): Iterable<Problem> {
  const { path, repository, chart, username, password } = options;
  for (const option of ["repository", "chart", "version"] as const) {
    if (path !== undefined && options[option] !== undefined)
      yield {
        option,
        message: `${option} is ${show(options[option])}, but path names a local chart, so it would be ignored.`,
        fix: `Remove ${option} or path.`,
      };
    if (path === undefined && !options[option])
      yield {
        option,
        message: `${option} is not set, so Helm could not tell which chart to install.`,
        fix: "Set repository, chart and version, or set path to the folder of a local chart.",
      };
  }
  if (repository && isKnown(chart) && chart.includes(":"))
    yield {
      option: "chart",
      message: `chart is ${show(chart)}, which is more than a chart's name.`,
      fix: "Put the URL in repository, the name in chart and the version in version.",
    };
  if ((username === undefined) !== (password === undefined) || (path !== undefined && username !== undefined))
    yield {
      option: "username",
      message: "username and password are not both set with a repository, so Helm would not sign in.",
      fix: "Set both for a private repository, and otherwise neither.",
    };
}

export const CHART_RULES = defineRules<HelmChartOptions & { readonly local?: LocalChart }>([
  {
    id: "chart-source",
    severity: "error",
    summary: "A Helm chart has neither a `path` nor all of `repository`, `chart` and `version`, or has both.",
    check: sourceProblems,
  },
  {
    id: "chart-unreadable",
    severity: "error",
    summary: "The `path` of a Helm chart is not a folder with a valid Chart.yaml.",
    *check({ path, local }) {
      if (!local?.problem) return;
      yield {
        option: "path",
        message: `path is ${show(path)}, but ${local.problem}.`,
        fix: "Name the folder that holds the chart's Chart.yaml, which must be UTF-8 YAML with a version.",
      };
    },
  },
  {
    id: "values-unreadable",
    severity: "error",
    summary: "An item of `valuesYaml` is not a YAML map.",
    awsError: "error converting YAML to JSON",
    *check({ valuesYaml = [] }) {
      for (const [index, source] of valuesYaml.entries()) {
        const { documents, problem } = readKubernetesYaml(source);
        // A token can stand for whole lines, which only Terraform will see.
        if (!isKnown(source) || (!problem && documents.every(isSettings))) continue;
        yield {
          option: "valuesYaml",
          message: `valuesYaml[${index}] is ${show(source)}, which Helm could not read: ${problem ?? "it is not a map"}.`,
          fix: "Pass the text of a values file, not its name, and correct its YAML.",
        };
      }
    },
  },
]);
