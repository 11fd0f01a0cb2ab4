import { shellWord, writeFile } from "../../core/shell";
import { Accelerator, Architecture } from "../../facts/instances";
import { isDirective, isMultipart, multipart, partOf, scriptParts, withShebang } from "./cloud-init";
import { Image, kubeletArgs, NodeSetup, OperatingSystem } from "./operating-system";
import { LINUX_PROXY_ASSIGNMENTS, scriptAssigningProxy } from "./proxy";
import { Join } from "./template";

function image(amiType: string, architecture: Architecture, accelerators: Accelerator[], variant: string): Image {
  return {
    amiType,
    architecture,
    accelerators,
    parameter: (version, release) => {
      const name = release ? `amazon-eks${variant}-node-${version}-v${release.slice(-8)}` : "recommended";
      return `/aws/service/eks/optimized-ami/${version}/amazon-linux-2${variant}/${name}/image_id`;
    },
  };
}

export const AL2: OperatingSystem = {
  platform: "linux",
  supportsEd25519Keys: true,
  images: [
    image("AL2_x86_64", "x86_64", ["none"], ""),
    image("AL2_ARM_64", "arm64", ["none"], "-arm64"),
    image("AL2_x86_64_GPU", "x86_64", ["nvidia", "neuron"], "-gpu"),
  ],
  amiTypePattern: /^AL2_/,
  imageName: "^amazon-eks-(arm64-|gpu-)?node-1[.]",
  device: "/dev/xvda",
  smallestDiskGib: 20,
  takesTemplateWhole: () => true,
  configuresProxy: (options) => scriptAssigningProxy(options, options.al2, LINUX_PROXY_ASSIGNMENTS),
  userData(setup) {
    const { beforeJoin, afterJoin, kubeletArgs: more } = setup.options.al2 ?? {};
    if (setup.template) {
      const values = { beforeJoin, afterJoin, kubeletArgs: kubeletArgs(setup, more) };
      // `#!` and MIME headers only count on the first line.
      const filled = setup.template.fill(values).trimStart();
      if (isMultipart(filled)) return filled;
      if (!setup.join) return multipart(partOf(filled, scriptParts));
      return isDirective(filled) ? filled : withShebang(filled);
    }
    if (!setup.join)
      return multipart([
        ...scriptParts(setup.options.localDisks ? "/bin/setup-local-disks raid0" : ""),
        ...scriptParts(beforeJoin),
      ]);
    return [
      "#!/bin/bash\nset -euo pipefail\n",
      run("before-join", beforeJoin),
      bootstrap(setup, setup.join),
      run("after-join", afterJoin),
    ].join("");
  },
};

// In a file of its own, a script keeps its interpreter, and its `exit` does not skip the join.
function run(name: string, script: string | undefined): string {
  const path = `/usr/local/sbin/eks-${name}`;
  return script ? `${writeFile(path, withShebang(script))}chmod 700 ${path}\n${path}\n` : "";
}

function bootstrap(setup: NodeSetup, join: Join): string {
  const given = setup.options.al2;
  const lines = [
    ["/etc/eks/bootstrap.sh", join.clusterName],
    ["--apiserver-endpoint", join.endpoint],
    ["--b64-cluster-ca", join.caBase64],
    ["--ip-family", join.ipFamily],
    [`--service-${join.ipFamily}-cidr`, join.serviceCidr],
    ["--dns-cluster-ip", join.clusterDnsIp],
    setup.maxPods === undefined ? [] : ["--use-max-pods", "false"],
    setup.options.localDisks ? ["--local-disks", "raid0"] : [],
    ["--kubelet-extra-args", kubeletArgs(setup, given?.kubeletArgs)],
    given?.bootstrapArgs ?? [],
  ];
  return `${lines
    .filter((words) => words.length > 0)
    .map((words) => words.map(shellWord).join(" "))
    .join(" \\\n  ")}\n`;
}
