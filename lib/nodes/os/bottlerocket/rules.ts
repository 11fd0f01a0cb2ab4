import { Token } from "cdktf";
import { TomlError } from "smol-toml";
import { isSettings, valueAt } from "../../../core/merge";
import { isKnown } from "../../../core/text";
import { isLabelValue } from "../../../facts/labels";
import { BOTTLEROCKET_SETTINGS } from "../../../facts/settings";
import { show } from "../../../preflight/rule";
import { mistyped, respelt } from "../../../preflight/setting-types";
import { SystemRule } from "../node-setup";
import { readToml } from "../toml";
import { bottlerocketDocument } from "./settings";

type Test = (value: unknown) => boolean;

const option = "bottlerocket";
const isString: Test = (value) => typeof value === "string";
const isStrings: Test = (value) => [value].flat().every(isString);
const tableOf =
  (test: Test): Test =>
  (value) =>
    isSettings(value) &&
    Object.values(value).every((inner) => inner === null || Token.isUnresolved(inner) || test(inner));

const eachHasBooleans = (...names: string[]): Test =>
  tableOf((table) =>
    names.map((name) => valueAt(table, name) ?? false).every((value) => !isKnown(value) || typeof value === "boolean"),
  );

/** Settings whose structure the simple types in BOTTLEROCKET_SETTINGS cannot describe. */
const STRUCTURED_SETTINGS: [path: string, expected: string, test: Test][] = [
  ["kubernetes.cluster-dns-ip", "a string or a list of strings", isStrings],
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
    "a table of containers in which enabled and superpowered are true or false, without quotes",
    eachHasBooleans("enabled", "superpowered"),
  ],
  [
    "pki",
    "a table of certificate bundles in which trusted is true or false, without quotes",
    eachHasBooleans("trusted"),
  ],
  [
    "bootstrap-containers",
    "a table of containers in which essential is true or false, without quotes",
    eachHasBooleans("essential"),
  ],
];

/** The TOML features in a value that EKS's parser does not support, each with the path where it occurs. */
function* unsupportedByEks(value: unknown, path: string): Iterable<[path: string, feature: string]> {
  if (typeof value === "string" && value.includes('"')) yield [path, "a double quote in a value"];
  if (Array.isArray(value) && isKnown(value)) {
    const items = value.filter((item) => item !== null && isKnown(item));
    if (new Set(items.map((item) => (Array.isArray(item) ? "list" : typeof item))).size > 1)
      yield [path, "a list of mixed types"];
    for (const item of items) yield* unsupportedByEks(item, path);
  }
  if (!isSettings(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    const at = path ? `${path}.${key}` : key;
    if (key.includes('"')) yield [at, "a double quote in a key"];
    else if (isSettings(inner) && isKnown(key) && !/^[\w-]+$/.test(key)) yield [at, "a table whose name needs quotes"];
    yield* unsupportedByEks(inner, at);
  }
}

export const bottlerocketRules: SystemRule[] = [
  {
    id: "invalid-toml",
    severity: "error",
    summary: "A syntax error in the TOML of a Bottlerocket node group.",
    *check({ options, template }) {
      const sources = { "bottlerocket.toml": options.bottlerocket?.toml, userDataTemplate: template?.fill({}) };
      for (const [source, toml] of Object.entries(sources)) {
        const parsed = readToml(toml);
        if (!(parsed instanceof TomlError)) continue;
        yield {
          option: source,
          message: `${source} has a syntax error at line ${parsed.line}, column ${parsed.column} (${parsed.message.split("\n")[0]}), so the nodes would not boot.`,
          fix: "Correct the TOML, or pass the same settings as an object in bottlerocket.settings.",
        };
      }
    },
  },
  {
    id: "bottlerocket-other-region",
    severity: "error",
    summary: "A Bottlerocket `settings.aws.region` that differs from the cluster's Region.",
    awsError: "Timed out retrieving private DNS name from EC2",
    *check(subject) {
      const configured = valueAt(bottlerocketDocument(subject), "settings", "aws", "region");
      const { region } = subject.options.cluster._settings.env;
      if (!isKnown(configured) || !isKnown(region) || configured === region) return;
      yield {
        option,
        message: `The Bottlerocket setting settings.aws.region is ${show(configured)}, but the cluster is in ${region}. Each node would look for its EC2 instance in the wrong Region, and would not join the cluster.`,
        fix: "Remove the setting. Bottlerocket detects the Region by itself.",
      };
    },
  },
  {
    id: "fips-outside-us",
    severity: "warning",
    summary: "A Bottlerocket FIPS AMI in a Region that lacks the Amazon ECR FIPS endpoints that it uses by default.",
    awsError: "Timed out retrieving private DNS name from EC2",
    *check(subject) {
      const { region } = subject.options.cluster._settings.env;
      if (!subject.ami?.fips || !isKnown(region) || region.startsWith("us-")) return;
      if (valueAt(bottlerocketDocument(subject), "settings", "aws", "config") !== undefined) return;
      yield {
        option: "fips",
        message: `The node group uses the FIPS AMI type ${subject.ami.amiType}, but ${region} lacks the FIPS endpoints that this AMI calls by default, so the nodes may never join the cluster.`,
        fix: "Use a US Region, use a non-FIPS AMI, or disable use_fips_endpoint in the Bottlerocket setting settings.aws.config.",
      };
    },
  },
  {
    id: "bottlerocket-setting-shape",
    severity: "error",
    summary: "A value of the wrong type for a known Bottlerocket setting.",
    awsError: "Json deserialize error: invalid type",
    *check(subject) {
      const { settings } = bottlerocketDocument(subject);
      const invalid = [...mistyped(settings, BOTTLEROCKET_SETTINGS)];
      for (const [path, expected, test] of STRUCTURED_SETTINGS) {
        const value = valueAt(settings, ...path.split(".")) ?? undefined;
        if (isKnown(value) && !test(value))
          invalid.push({ path, found: `is ${show(value)}`, fix: `It must be ${expected}.` });
      }
      for (const { path, found, fix } of invalid)
        yield {
          option,
          message: `The Bottlerocket setting settings.${path} ${found}, which Bottlerocket cannot parse, so the nodes would not join the cluster.`,
          fix,
        };
    },
  },
  {
    id: "bottlerocket-setting-misplaced",
    severity: "error",
    summary:
      "A Bottlerocket setting that is outside `[settings]`, is nested under `settings` twice, has dots in its top-level key, or uses the kubelet's spelling.",
    *check(subject) {
      const { settings, ...outside } = bottlerocketDocument(subject);
      for (const key of Object.keys(outside))
        yield {
          option: "bottlerocket.toml",
          message: `The Bottlerocket TOML has the key ${show(key)} outside the [settings] table, so Bottlerocket would not apply it.`,
          fix: 'Start each table name with "settings.", as in [settings.kubernetes].',
        };
      for (const { path, meant } of respelt(settings, BOTTLEROCKET_SETTINGS))
        yield {
          option,
          message: `Bottlerocket has no setting named ${show(path)}, so the nodes would not boot.`,
          fix: `Did you mean ${show(meant)}?`,
        };
      for (const key of Object.keys(isSettings(settings) ? settings : {}).filter(isKnown)) {
        if (key !== "settings" && !key.includes(".")) continue;
        yield {
          option: "bottlerocket.settings",
          message: `bottlerocket.settings has the key ${show(key)}, which is not a Bottlerocket setting, so the nodes would not boot.`,
          fix: 'Pass the contents of the [settings] table as nested objects, such as { kubernetes: { "max-pods": 58 } }.',
        };
      }
    },
  },
  {
    id: "toml-beyond-eks",
    severity: "error",
    summary: "Valid TOML that EKS cannot merge with its own user data, on a managed Bottlerocket node group.",
    *check(subject) {
      if (subject.join) return;
      for (const [path, feature] of unsupportedByEks(bottlerocketDocument(subject), ""))
        yield {
          option,
          message: `The Bottlerocket setting ${show(path)} has ${feature}, which EKS does not support when it merges its own settings into the user data of a managed node group.`,
          fix: "Rewrite the setting without it, set imageId so that EKS leaves the user data unchanged, or use a self-managed node group.",
        };
    },
  },
  {
    id: "bottlerocket-cluster-name",
    severity: "error",
    summary:
      "A Bottlerocket node group in a cluster whose name is longer than 63 characters, or does not end in a letter or digit.",
    awsError: "cluster names must be valid Kubernetes label",
    *check({ options: { cluster } }) {
      const { name } = cluster._settings;
      if (!isKnown(name) || isLabelValue(name)) return;
      yield {
        option: "os",
        message: `os is "bottlerocket", but Bottlerocket rejects the cluster name ${show(name)} because it is not a valid Kubernetes label value, so the nodes would not join the cluster.`,
        fix: 'Use a cluster name of at most 63 characters that ends in a letter or digit, or use os "al2023".',
      };
    },
  },
];
