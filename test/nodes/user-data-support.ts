import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import PostalMime from "postal-mime";
import { inScratch, synth } from "../support/synth";

export const ENDPOINT = "https://0123456789ABCDEF.gr7.eu-west-1.eks.amazonaws.com";
export const CA = Buffer.from("a sample certificate").toString("base64");
export const IPV4 = { family: "ipv4", cidr: "172.20.0.0/16", dns: "172.20.0.10" };
export const IPV6 = { family: "ipv6", cidr: "fd12:3456:789a::/108", dns: "fd12:3456:789a::a" };
export const NODE_CONFIG = "application/node.eks.aws";
export const SHELL = "text/x-shellscript";

/** Patches over BASE that add the node group "subject". Its version is the last with an AMI for every operating system. */
const adding =
  (kind) =>
  (os, options = {}, cluster = {}) => ({
    cluster: { version: "1.32", ...cluster },
    [kind]: { subject: { os, instanceTypes: ["m6i.large"], ...options } },
  });
export const managed = adding("nodeGroups");
export const selfManaged = adding("selfManagedNodeGroups");
export const ownImage = (os, options = {}, cluster = {}): object =>
  managed(os, { imageId: "ami-0123456789abcdef0", ...options }, cluster);

function sampleFor(reference): string {
  if (reference.endsWith(".endpoint}")) return ENDPOINT;
  if (reference.includes(".certificate_authority")) return CA;
  const family = { service_ipv4_cidr: IPV4, service_ipv6_cidr: IPV6 }[/service_ipv._cidr/.exec(reference)?.[0] ?? ""];
  if (!family) throw new Error(`No sample value for ${reference}`);
  return /^\$\{cidrhost\(.*, 10\)\}$/.test(reference) ? family.dns : family.cidr;
}

/** The user data of "subject", with a sample value for each reference to the cluster. */
export const render = (patch): string =>
  synth(patch)
    .userData("subject")
    .replace(/\$\{[^{}]*aws_eks_cluster\.[^{}]*\}/g, sampleFor);

export async function partsOf(userData): Promise<{ type: string; content: string }[]> {
  const { headers, attachments } = await PostalMime.parse(userData, { attachmentEncoding: "utf8" });
  expect(headers.find(({ key }) => key === "content-type")?.value).toMatch(/^multipart\/mixed;/);
  return attachments.map(({ mimeType, content }) => ({ type: mimeType, content: `${String(content).trimEnd()}\n` }));
}

export const checkBash = (script): Buffer => execFileSync("bash", ["-n"], { input: script });

const RAW = "/var/lib/cloud/instance/user-data.txt";
const WRITTEN = {
  beforeJoin: "/usr/local/sbin/eks-before-join",
  afterJoin: "/usr/local/sbin/eks-after-join",
  unit: "/etc/systemd/system/eks-after-join.service",
};

/**
 * Runs scripts with the node's folders moved into a scratch one, where bootstrap.sh and systemctl only record their
 * arguments. `lines` is what was printed, with a line for each such call.
 */
export const boot = (...scripts: string[]): ReturnType<typeof bootFrom> => bootFrom("", ...scripts);

/** As `boot`, on a node whose raw user data is at hand. */
export function bootFrom(
  userData: string,
  ...scripts: string[]
): {
  lines: string[];
  args?: string[];
  files: Record<string, string | undefined>;
} {
  return inScratch((root) => {
    const place = (path, content): void => writeFileSync(join(root, path), content, { mode: 0o700 });
    const read = (path): string | undefined =>
      existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined;
    for (const path of [...Object.values(WRITTEN), "/etc/eks/bootstrap.sh", "/bin/systemctl", RAW]) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
    }
    place("/etc/eks/bootstrap.sh", `#!/bin/bash\necho bootstrap.sh\nprintf '%s\\0' "$@" >> bootstrap.log\n`);
    place("/bin/systemctl", `#!/bin/bash\necho systemctl "$@"\n`);
    place(RAW, userData);
    const env = { PATH: `${root}/bin:${process.env.PATH}` };
    const printed = scripts.map((script) => {
      place("/script", script.replace(/\/(etc|usr\/local|var)\//g, ".$&"));
      return execFileSync("./script", { cwd: root, env, encoding: "utf8" });
    });
    return {
      lines: printed.join("").trimEnd().split("\n"),
      args: read("bootstrap.log")?.split("\0").slice(0, -1),
      files: Object.fromEntries(Object.entries(WRITTEN).map(([name, path]) => [name, read(path)])),
    };
  });
}
