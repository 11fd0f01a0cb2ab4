import { Token } from "cdktf";
import { isSettings, Settings, valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { isLabelValue } from "../../facts/labels";
import { BOTTLEROCKET_SETTINGS } from "../../facts/settings";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { mistyped, respelt } from "../../preflight/setting-types";
import { bottlerocketDocument } from "../os/bottlerocket";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

type Test = (value: unknown) => boolean;

const option = "bottlerocket";
const isString: Test = (value) => typeof value === "string";
const isStrings: Test = (value) => [value].flat().every(isString);
const tableOf =
  (test: Test): Test =>
  (value) =>
    isSettings(value) &&
    Object.values(value).every((inner) => inner === null || Token.isUnresolved(inner) || test(inner));

const eachHasSwitches = (...names: string[]): Test =>
  tableOf((table) =>
    names.map((name) => valueAt(table, name) ?? false).every((value) => !isKnown(value) || typeof value === "boolean"),
  );

/** Settings with a form of their own, beyond the plain types of BOTTLEROCKET_SETTINGS. */
const SHAPES: [path: string, expected: string, test: Test][] = [
  ["kubernetes.cluster-dns-ip", "a string or a list of them", isStrings],
  [
    "kubernetes.node-taints",
    'a table of lists such as ["value:NoSchedule"]',
    tableOf((value) =>
      [value]
        .flat()
        .every(
          (taint) =>
            typeof taint === "string" && (!isKnown(taint) || /:(NoSchedule|PreferNoSchedule|NoExecute)$/.test(taint)),
        ),
    ),
  ],
  [
    "host-containers",
    "a table of containers, whose enabled and superpowered are true or false, with no quotes",
    eachHasSwitches("enabled", "superpowered"),
  ],
  ["pki", "a table of bundles, whose trusted is true or false, with no quotes", eachHasSwitches("trusted")],
  [
    "bootstrap-containers",
    "a table of containers, whose essential is true or false, with no quotes",
    eachHasSwitches("essential"),
  ],
];

function documentOf(spec: NodeGroupSpec): Settings {
  return spec.props.os === "bottlerocket" ? bottlerocketDocument(setupOf(spec)) : {};
}

/** What EKS's TOML parser cannot read, each with its path. */
function* beyondEks(value: unknown, path: string): Iterable<[path: string, what: string]> {
  if (typeof value === "string" && value.includes('"')) yield [path, "a double quote in a value"];
  if (Array.isArray(value) && isKnown(value)) {
    const items = value.filter((item) => item !== null && isKnown(item));
    if (new Set(items.map((item) => (Array.isArray(item) ? "list" : typeof item))).size > 1)
      yield [path, "a list of mixed types"];
    for (const item of items) yield* beyondEks(item, path);
  }
  if (!isSettings(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    const at = path ? `${path}.${key}` : key;
    if (key.includes('"')) yield [at, "a double quote in a key"];
    else if (isSettings(inner) && isKnown(key) && !/^[\w-]+$/.test(key)) yield [at, "a table whose name needs quotes"];
    yield* beyondEks(inner, at);
  }
}

export const BOTTLEROCKET_RULES = defineRules<NodeGroupSubject>([
  {
    id: "bottlerocket-other-region",
    severity: "error",
    summary: "`settings.aws.region` with another region than the cluster's.",
    awsError: "Timed out retrieving private DNS name from EC2",
    *check(spec) {
      const [given, { region }] = [
        valueAt(documentOf(spec), "settings", "aws", "region"),
        spec.props.cluster._settings.env,
      ];
      if (!isKnown(given) || !isKnown(region) || given === region) return;
      yield {
        option,
        message: `settings.aws.region is ${show(given)}, but the cluster is in ${region}; no node would find itself in EC2, or join.`,
        fix: "Remove it: a node knows its region.",
      };
    },
  },
  {
    id: "fips-outside-us",
    severity: "warning",
    summary: "A FIPS image in a region with no FIPS endpoints for ECR, which it calls by default.",
    awsError: "Timed out retrieving private DNS name from EC2",
    *check(spec) {
      const { region } = spec.props.cluster._settings.env;
      if (!spec.image?.fips || !isKnown(region) || region.startsWith("us-")) return;
      if (valueAt(documentOf(spec), "settings", "aws", "config") !== undefined) return;
      yield {
        option: "fips",
        message: `The image is a FIPS one, and ${region} lacks the FIPS endpoints that it calls; the nodes may never join.`,
        fix: "Use a region in the US, drop fips, or turn use_fips_endpoint off in settings.aws.config.",
      };
    },
  },
  {
    id: "bottlerocket-setting-shape",
    severity: "error",
    summary: "A value of the wrong type for one of Bottlerocket's well-known settings.",
    awsError: "Json deserialize error: invalid type",
    *check(spec) {
      const { settings } = documentOf(spec);
      for (const { path, found, fix } of mistyped(settings, BOTTLEROCKET_SETTINGS))
        yield {
          option,
          message: `Bottlerocket's settings.${path} ${found}, which it cannot read; the nodes would not join.`,
          fix,
        };
      for (const [path, expected, test] of SHAPES) {
        const value = valueAt(settings, ...path.split(".")) ?? undefined;
        if (!isKnown(value) || test(value)) continue;
        yield {
          option,
          message: `Bottlerocket's settings.${path} is ${show(value)}, which it cannot read; the nodes would not join.`,
          fix: `It must be ${expected}.`,
        };
      }
    },
  },
  {
    id: "bottlerocket-setting-misplaced",
    severity: "error",
    summary:
      "Bottlerocket settings outside `[settings]`, under it twice, under a key with dots, or in the kubelet's spelling.",
    *check(spec) {
      const { settings, ...outside } = documentOf(spec);
      for (const key of Object.keys(outside))
        yield {
          option: "bottlerocket.toml",
          message: `The TOML has ${show(key)} outside [settings]; Bottlerocket would not apply it.`,
          fix: 'Start each table with "settings.", as in [settings.kubernetes].',
        };
      for (const { path, meant } of respelt(settings, BOTTLEROCKET_SETTINGS))
        yield {
          option,
          message: `Bottlerocket has no setting ${show(path)}; the nodes would not boot.`,
          fix: `Did you mean ${show(meant)}?`,
        };
      for (const key of Object.keys(isSettings(settings) ? settings : {}).filter(isKnown)) {
        if (key !== "settings" && !key.includes(".")) continue;
        yield {
          option: "bottlerocket.settings",
          message: `bottlerocket.settings has the key ${show(key)}, which is no setting; the nodes would not boot.`,
          fix: 'Give what goes under [settings] as nested objects, such as { kubernetes: { "max-pods": 58 } }.',
        };
      }
    },
  },
  {
    id: "toml-beyond-eks",
    severity: "error",
    summary: "Valid TOML that EKS cannot merge with its own, on a managed Bottlerocket group.",
    *check(spec) {
      if (setupOf(spec).join) return;
      for (const [path, what] of beyondEks(documentOf(spec), ""))
        yield {
          option,
          message: `Bottlerocket's ${show(path)} has ${what}, which EKS does not support when it merges in its own settings.`,
          fix: "Write it another way, give the group an imageId, or make it self-managed.",
        };
    },
  },
  {
    id: "bottlerocket-cluster-name",
    severity: "error",
    summary: "Bottlerocket in a cluster whose name is over 63 characters, or does not end in a letter or digit.",
    awsError: "cluster names must be valid Kubernetes label",
    *check({ props: { os, cluster } }) {
      const { name } = cluster._settings;
      if (os !== "bottlerocket" || !isKnown(name) || isLabelValue(name)) return;
      yield {
        option: "os",
        message: `os "bottlerocket" refuses the cluster's name ${show(name)}; the nodes would not join.`,
        fix: 'Use a name of at most 63 characters that ends in a letter or digit, or os "al2023".',
      };
    },
  },
]);
