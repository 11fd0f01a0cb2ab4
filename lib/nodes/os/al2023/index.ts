import { isSettings, merge, settingAt, Settings, sortKeys, valueAt } from "../../../core/merge";
import { writeFile } from "../../../core/shell";
import { toYaml } from "../../../core/yaml";
import { Accelerator, Architecture, familyOf } from "../../../facts/instances";
import { AMAZON_LINUX_RELEASES, Ami, amiArchitecture, LEGACY_GPU_INSTANCE_TYPES } from "../ami";
import { BASH } from "../bash";
import { isMultipart, MimePart, multipart, partOf, scriptParts, withShebang } from "../cloud-init";
import { registrationFlags } from "../node-setup";
import { OperatingSystem } from "../operating-system";
import { scriptAssigningProxy, userScripts } from "../scripts";
import { kubeletSettingsConflict } from "./kubelet-config";
import { al2023Rules, missingClusterFields } from "./rules";

const NODE_CONFIG_TYPE = "application/node.eks.aws";
const AFTER_JOIN_SCRIPT = "/usr/local/sbin/eks-after-join";
const AFTER_JOIN_UNIT = `[Unit]
Description=The node group's afterJoin script
After=nodeadm-run.service
Requires=nodeadm-run.service

[Service]
Type=oneshot
ExecStart=${AFTER_JOIN_SCRIPT}
`;

function ami(architecture: Architecture, accelerator: Accelerator): Ami {
  const variant = accelerator === "none" ? "standard" : accelerator;
  return {
    amiType: `AL2023_${amiArchitecture(architecture)}_${variant.toUpperCase()}`,
    architecture,
    accelerators: [accelerator],
    parameter: (version, release) => {
      const name = release
        ? `amazon-eks-node-al2023-${architecture}-${variant}-${version}-v${release.slice(-8)}`
        : "recommended";
      return `/aws/service/eks/optimized-ami/${version}/amazon-linux-2023/${architecture}/${variant}/${name}/image_id`;
    },
  };
}

export const AL2023: OperatingSystem = {
  displayName: "Amazon Linux 2023",
  platform: "linux",
  amis: [
    ami("x86_64", "none"),
    ami("arm64", "none"),
    ami("x86_64", "nvidia"),
    ami("arm64", "nvidia"),
    ami("x86_64", "neuron"),
  ],
  amiTypePattern: /^AL2023_/,
  imageName: "^amazon-eks-node-al2023-",
  releaseVersion: AMAZON_LINUX_RELEASES,
  unsupportedInstanceTypes: [
    LEGACY_GPU_INSTANCE_TYPES,
    {
      matches: (type) => familyOf(type) === "a1",
      reason: "Amazon Linux 2023 does not boot on a1 instances",
      fix: 'Use a newer Graviton instance type, such as "m6g.large".',
    },
  ],
  device: "/dev/xvda",
  snapshotSizeGib: 20,
  remoteAccessPort: 22,
  supportsEd25519Keys: true,
  supports: { efa: true, localDisks: true, releaseParameters: true },
  template: {
    replacesUserData: isMultipart,
    placeholders: {
      beforeJoin: "beforeJoin",
      afterJoin: "afterJoin",
      labels: "kubeletArgs",
      taints: "kubeletArgs",
      nodeConfig: "settings",
      maxPods: "settings",
      localDisks: "settings",
    },
    clusterNamePattern: /^ {2}cluster:\n(?: {4}.*\n){0,6}? {4}name: *["']?([\w-]+)["']?$/m,
    serviceCidrIn: (source) =>
      source.includes("NodeConfig") ? /^ {4}cidr: *["']?([\d./]+)["']?$/m.exec(source)?.[1] : undefined,
    missingJoinSettings: missingClusterFields,
  },
  userData(setup) {
    const { template, join, options } = setup;
    const { beforeJoin, afterJoin: after } = options.al2023 ?? {};
    const afterJoin = after && installAfterJoin(after);
    const settings = merge(
      settingAt(["kubelet", "config", "maxPods"], setup.maxPods),
      settingAt(["instance", "localStorage", "strategy"], options.localDisks ? "RAID0" : undefined),
      options.al2023?.nodeConfig,
    );
    // nodeadm merges the NodeConfig documents, and concatenates their kubelet flags.
    const flags = join && { kubelet: { flags: registrationFlags(setup) } };
    if (!template) {
      const cluster = join && {
        name: join.clusterName,
        apiServerEndpoint: join.endpoint,
        certificateAuthority: join.caBase64,
        cidr: join.serviceCidr,
      };
      return multipart([
        ...scriptParts(beforeJoin),
        ...nodeConfigParts(settings),
        ...nodeConfigParts(merge({ cluster }, flags)),
        ...scriptParts(afterJoin),
      ]);
    }
    const filled = template.fill({
      beforeJoin,
      afterJoin,
      kubeletArgs: registrationFlags(setup).join(" "),
      settings: nodeConfig(settings),
    });
    // A blank first line would end the MIME headers.
    if (isMultipart(filled)) return filled.trimStart();
    // Any other template is the MIME part that joins the cluster. An option with no placeholder gets its own part.
    const unlessInTemplate = (name: string, parts: MimePart[]): MimePart[] =>
      template.names.includes(name) ? [] : parts;
    return multipart([
      ...unlessInTemplate("beforeJoin", scriptParts(beforeJoin)),
      ...unlessInTemplate("settings", nodeConfigParts(settings)),
      ...partOf(filled, (content) => [{ type: NODE_CONFIG_TYPE, content }]),
      ...unlessInTemplate("kubeletArgs", nodeConfigParts(flags ?? {})),
      ...unlessInTemplate("afterJoin", scriptParts(afterJoin)),
    ]);
  },
  inspect(options) {
    const kubelet = options.al2023?.nodeConfig?.kubelet;
    return {
      scripts: userScripts(options, options.al2023, BASH),
      kubeletFlags: { option: "al2023.nodeConfig.kubelet.flags", value: valueAt(kubelet, "flags") },
      maxPods: { option: "al2023.nodeConfig.kubelet.config.maxPods", value: valueAt(kubelet, "config", "maxPods") },
    };
  },
  configuresProxy: (options) =>
    proxyInEnvironment(options.al2023?.nodeConfig) ?? scriptAssigningProxy(userScripts(options, options.al2023, BASH)),
  rules: [...al2023Rules, kubeletSettingsConflict],
};

/** nodeadm sets environment variables for each systemd service by name, or for all of them under `default`. */
function proxyInEnvironment(spec: Settings | undefined): string | undefined {
  const entriesOf = (value: unknown): [string, unknown][] => (isSettings(value) ? Object.entries(value) : []);
  return entriesOf(valueAt(spec, "instance", "environment")).flatMap(([service, variables]) =>
    entriesOf(variables)
      .filter(([name, value]) => /^https?_proxy$/i.test(name) && value)
      .map(([name]) => `al2023.nodeConfig.instance.environment.${service}.${name}`),
  )[0];
}

function nodeConfig(spec: Settings): string {
  return toYaml({ apiVersion: "node.eks.aws/v1alpha1", kind: "NodeConfig", spec: sortKeys(spec) });
}

function nodeConfigParts(spec: Settings): MimePart[] {
  return Object.keys(spec).length > 0 ? [{ type: NODE_CONFIG_TYPE, content: nodeConfig(spec) }] : [];
}

// nodeadm starts the kubelet only after every user data script has exited. A script that must run later is therefore
// installed as a systemd unit, which is started without waiting for it.
function installAfterJoin(script: string): string {
  return [
    "#!/bin/bash\nset -euo pipefail\n",
    writeFile(AFTER_JOIN_SCRIPT, withShebang(script)),
    `chmod 700 ${AFTER_JOIN_SCRIPT}\n`,
    writeFile("/etc/systemd/system/eks-after-join.service", AFTER_JOIN_UNIT),
    "systemctl daemon-reload\nsystemctl start --no-block eks-after-join.service\n",
  ].join("");
}
