import { endLine, powershellString } from "../../core/shell";
import { Image, kubeletArgs, NodeSetup, OperatingSystem } from "./operating-system";
import { POWERSHELL_PROXY_ASSIGNMENTS, scriptAssigningProxy } from "./proxy";
import { Join } from "./template";

function image(year: number, edition: "Core" | "Full"): Image {
  return {
    amiType: `WINDOWS_${edition.toUpperCase()}_${year}_x86_64`,
    architecture: "x86_64",
    accelerators: ["none"],
    parameter: (version) =>
      `/aws/service/ami-windows-latest/Windows_Server-${year}-English-${edition}-EKS_Optimized-${version}/image_id`,
  };
}

export const WINDOWS: OperatingSystem = {
  platform: "windows",
  supportsEd25519Keys: false,
  images: [2022, 2019, 2025].flatMap((year) => [image(year, "Core"), image(year, "Full")]),
  amiTypePattern: /^WINDOWS_/,
  imageName: "^Windows_Server-",
  device: "/dev/sda1",
  smallestDiskGib: 50,
  takesTemplateWhole: () => true,
  configuresProxy: (options) => scriptAssigningProxy(options, options.windows, POWERSHELL_PROXY_ASSIGNMENTS),
  userData(setup) {
    const { beforeJoin, afterJoin, kubeletArgs: more } = setup.options.windows ?? {};
    if (setup.template) return setup.template.fill({ beforeJoin, afterJoin, kubeletArgs: kubeletArgs(setup, more) });
    const steps = setup.join ? [beforeJoin, bootstrap(setup, setup.join), afterJoin] : [beforeJoin];
    const body = steps.flatMap((step) => (step ? endLine(step) : [])).join("");
    return body && `<powershell>\n${body}</powershell>\n`;
  },
};

function bootstrap(setup: NodeSetup, join: Join): string {
  const given = setup.options.windows;
  const parameters = {
    EKSClusterName: join.clusterName,
    APIServerEndpoint: join.endpoint,
    Base64ClusterCA: join.caBase64,
    DNSClusterIP: join.clusterDnsIp,
    ServiceCIDR: join.serviceCidr,
    KubeletExtraArgs: kubeletArgs(setup, given?.kubeletArgs),
  };
  const lines = [
    '& "$env:ProgramFiles\\Amazon\\EKS\\Start-EKSBootstrap.ps1"',
    ...Object.entries(parameters).map(([name, value]) => `-${name} ${powershellString(value)}`),
    // In quotes, the name of a parameter would be a value.
    ...(given?.bootstrapArgs ?? []).map((word) => (/^-\w+$/.test(word) ? word : powershellString(word))),
    "*>&1",
  ];
  return `${lines.join(" `\n  ")}\n$LastError = if ($?) { 0 } else { $Error[0].Exception.HResult }\n`;
}
