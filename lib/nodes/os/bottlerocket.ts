import { parse, stringify, TomlError } from "smol-toml";
import { isSettings, merge, settingAt, Settings, sortKeys, valueAt } from "../../core/merge";
import { Architecture } from "../../facts/instances";
import { amiArchitecture, Image, NodeSetup, OperatingSystem } from "./operating-system";
import { withoutPlaceholders } from "./template";

const LOCAL_DISKS = {
  commands: [
    ["apiclient", "ephemeral-storage", "init"],
    ["apiclient", "ephemeral-storage", "bind", "--dirs", "/var/lib/containerd", "/var/lib/kubelet", "/var/log/pods"],
  ],
  essential: true,
  mode: "always",
};

function image(architecture: Architecture, ...flavours: ("nvidia" | "fips")[]): Image {
  return {
    amiType: ["BOTTLEROCKET", amiArchitecture(architecture), ...flavours.map((flavour) => flavour.toUpperCase())].join(
      "_",
    ),
    architecture,
    accelerators: flavours.includes("nvidia") ? ["nvidia"] : ["none", "neuron"],
    fips: flavours.includes("fips"),
    parameter: (version, release = "latest") =>
      `/aws/service/bottlerocket/${["aws-k8s", version, ...flavours].join("-")}/${architecture}/${release}/image_id`,
  };
}

export const BOTTLEROCKET: OperatingSystem = {
  platform: "linux",
  supportsEd25519Keys: true,
  images: (["x86_64", "arm64"] as const).flatMap((arch) => [
    image(arch),
    image(arch, "nvidia"),
    image(arch, "fips"),
    image(arch, "nvidia", "fips"),
  ]),
  amiTypePattern: /^BOTTLEROCKET_/,
  imageName: "^bottlerocket-aws-k8s-",
  device: "/dev/xvdb",
  smallestDiskGib: 20,
  systemDevice: "/dev/xvda",
  takesTemplateWhole: () => false,
  configuresProxy({ bottlerocket, userDataTemplate }) {
    // The option that wins the merge comes first.
    const documents = {
      "bottlerocket.settings.network.https-proxy": { settings: bottlerocket?.settings },
      "bottlerocket.toml": readToml(bottlerocket?.toml),
      userDataTemplate: readToml(withoutPlaceholders(userDataTemplate ?? "")),
    };
    const [option, proxy] =
      Object.entries(documents)
        .map(([path, document]) => [path, valueAt(document, "settings", "network", "https-proxy")] as const)
        .find(([, value]) => value !== undefined) ?? [];
    return proxy ? option : undefined;
  },
  userData(setup) {
    const document = bottlerocketDocument(setup);
    return Object.keys(document).length > 0 ? stringify(sortKeys(withoutNulls(document))) : "";
  },
};

/** The user's TOML, or why it cannot be read. */
export function readToml(toml = ""): Settings | TomlError {
  try {
    return parse(toml, { maxDepth: 32, integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (error instanceof TomlError) return error;
    throw error;
  }
}

/** Everything as one object: appended as text, a second `[settings.kubernetes]` would stop the boot. */
export function bottlerocketDocument(setup: NodeSetup): Settings {
  const { options, template, maxPods } = setup;
  const tables = [template?.fill({}), options.bottlerocket?.toml].map((toml) => readToml(toml));
  return merge(
    settingAt(["settings", "kubernetes"], joinSettings(setup)),
    settingAt(["settings", "kubernetes", "max-pods"], maxPods),
    settingAt(["settings", "bootstrap-commands", "000-local-disks"], options.localDisks ? LOCAL_DISKS : undefined),
    // Only the admin container has an SSH server.
    settingAt(["settings", "host-containers", "admin", "enabled"], options.remoteAccess && true),
    ...tables.map((table) => (table instanceof TomlError ? undefined : table)),
    { settings: options.bottlerocket?.settings },
  );
}

function joinSettings({ join, template, labels, taints }: NodeSetup): Settings | undefined {
  if (!join) return undefined;
  const effectsOf = (key: string): string[] =>
    taints
      .filter((taint) => taint.key === key)
      .map(({ value = "", effect }) => `${value}:${effect}`)
      .sort();
  const cluster = {
    "cluster-name": join.clusterName,
    "api-server": join.endpoint,
    "cluster-certificate": join.caBase64,
    "cluster-dns-ip": join.clusterDnsIp,
  };
  return {
    ...(template ? {} : cluster),
    "node-labels": labels,
    "node-taints": taints.length > 0 ? Object.fromEntries(taints.map(({ key }) => [key, effectsOf(key)])) : undefined,
  };
}

// TOML has no null. The serializer leaves one out of a table, but throws on one in a list.
function withoutNulls(document: Settings): Settings {
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.filter((item) => item !== null).map(clean);
    return isSettings(value) ? withoutNulls(value) : value;
  };
  return Object.fromEntries(Object.entries(document).map(([key, value]) => [key, clean(value)]));
}
