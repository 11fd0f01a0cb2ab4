import { isSettings, merge, settingAt, Settings, sortKeys, valueAt } from "../../core/merge";
import { writeFile } from "../../core/shell";
import { toYaml } from "../../core/yaml";
import { Accelerator, Architecture } from "../../facts/instances";
import { isMultipart, multipart, Part, partOf, scriptParts, withShebang } from "./cloud-init";
import { amiArchitecture, Image, OperatingSystem, registrationFlags } from "./operating-system";
import { LINUX_PROXY_ASSIGNMENTS, scriptAssigningProxy } from "./proxy";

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

function image(architecture: Architecture, accelerator: Accelerator): Image {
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
  platform: "linux",
  supportsEd25519Keys: true,
  images: [
    image("x86_64", "none"),
    image("arm64", "none"),
    image("x86_64", "nvidia"),
    image("arm64", "nvidia"),
    image("x86_64", "neuron"),
  ],
  amiTypePattern: /^AL2023_/,
  imageName: "^amazon-eks-node-al2023-",
  device: "/dev/xvda",
  smallestDiskGib: 20,
  takesTemplateWhole: isMultipart,
  configuresProxy: (options) =>
    proxyInEnvironment(options.al2023?.nodeConfig) ??
    scriptAssigningProxy(options, options.al2023, LINUX_PROXY_ASSIGNMENTS),
  userData(setup) {
    const { template, join, options } = setup;
    const { beforeJoin, afterJoin: after } = options.al2023 ?? {};
    const afterJoin = after && installAfterJoin(after);
    const own = merge(
      settingAt(["kubelet", "config", "maxPods"], setup.maxPods),
      settingAt(["instance", "localStorage", "strategy"], options.localDisks ? "RAID0" : undefined),
      options.al2023?.nodeConfig,
    );
    // nodeadm merges the documents, and adds their flags up.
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
        ...nodeConfigParts(own),
        ...nodeConfigParts(merge({ cluster }, flags)),
        ...scriptParts(afterJoin),
      ]);
    }
    const filled = template.fill({
      beforeJoin,
      afterJoin,
      kubeletArgs: registrationFlags(setup).join(" "),
      settings: nodeConfig(own),
    });
    // A blank first line would end the MIME headers.
    if (isMultipart(filled)) return filled.trimStart();
    // Any other template is the part that joins. What it has no placeholder for gets a part of its own.
    const unlessPlaced = (name: string, parts: Part[]): Part[] => (template.names.includes(name) ? [] : parts);
    return multipart([
      ...unlessPlaced("beforeJoin", scriptParts(beforeJoin)),
      ...unlessPlaced("settings", nodeConfigParts(own)),
      ...partOf(filled, (content) => [{ type: NODE_CONFIG_TYPE, content }]),
      ...unlessPlaced("kubeletArgs", nodeConfigParts(flags ?? {})),
      ...unlessPlaced("afterJoin", scriptParts(afterJoin)),
    ]);
  },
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

function nodeConfigParts(spec: Settings): Part[] {
  return Object.keys(spec).length > 0 ? [{ type: NODE_CONFIG_TYPE, content: nodeConfig(spec) }] : [];
}

// nodeadm waits for every script of the user data, so a script that must follow it is left to systemd, and not awaited.
function installAfterJoin(script: string): string {
  return [
    "#!/bin/bash\nset -euo pipefail\n",
    writeFile(AFTER_JOIN_SCRIPT, withShebang(script)),
    `chmod 700 ${AFTER_JOIN_SCRIPT}\n`,
    writeFile("/etc/systemd/system/eks-after-join.service", AFTER_JOIN_UNIT),
    "systemctl daemon-reload\nsystemctl start --no-block eks-after-join.service\n",
  ].join("");
}
