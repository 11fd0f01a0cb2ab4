import PostalMime from "postal-mime";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import type { Os } from "../aws/images";
import type { ClusterApi } from "./types";

/**
 * Throws if the user data is invalid. `cluster` is set when EKS merges in no user data of its own, so this user data
 * alone must join the node to the cluster.
 */
type Format = (data: string, cluster?: ClusterApi) => Promise<void> | void;

const LIMIT = 16 * 1024;
const NODE_CONFIG = "application/node.eks.aws";

function expect(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

function parsed<T>(language: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw new Error(`is not valid ${language}: ${String(error).split("\n")[0]}`, { cause: error });
  }
}

function expectValues(where: string, actual: Record<string, unknown>, wanted: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(wanted))
    expect(actual[key] === value, `lacks the cluster's ${where}.${key}`);
}

const serviceRange = ({ kubernetesNetworkConfig: network }: ClusterApi): string =>
  network.serviceIpv6Cidr ?? network.serviceIpv4Cidr ?? "";

/** A node that is not given the service CIDR block guesses one of EKS's two defaults. */
const isGuessable = (cluster: ClusterApi): boolean =>
  ["10.100.0.0/16", "172.20.0.0/16"].includes(serviceRange(cluster));

const canonical = (address: string): string =>
  URL.canParse(`http://[${address}]`) ? new URL(`http://[${address}]`).hostname : address;

/**
 * The cluster DNS address is the tenth address of the service CIDR block, or the link-local address of a DNS cache on
 * the node.
 */
function expectDns(given: unknown, cluster: ClusterApi): void {
  if (given === undefined) return;
  const wanted = serviceRange(cluster)
    .replace(/::\/\d+$/, "::a")
    .replace(/\.0\/\d+$/, ".10");
  const fits = (address: string): boolean => canonical(address) === canonical(wanted) || address.startsWith("169.254.");
  expect([given].flat().map(String).some(fits), `names ${String(given)} for the cluster's DNS, which is at ${wanted}`);
}

/**
 * Validates a bootstrap script's arguments, and returns a function that reads them. The script fetches or guesses any
 * that are omitted.
 */
function expectArguments(script: string, wanted: Record<string, string>): (flag: string) => string | undefined {
  const valueOf = (flag: string): string | undefined =>
    new RegExp(`${flag}['"]?[\\s\\\\]+['"]?([^\\s'"<;]+)`, "i").exec(script)?.[1];
  for (const [flag, value] of Object.entries(wanted)) {
    const given = valueOf(flag);
    // The value of a shell variable cannot be known without running the script.
    const isOpaque = given === undefined || /^[$-]/.test(given);
    expect(isOpaque || given === value, `has a value after ${flag} that is not the cluster's`);
  }
  return valueOf;
}

const literal = (value?: string): string | undefined => (value?.startsWith("$") ? undefined : value);

/** The parts of a MIME multipart document, if the user data is one. */
async function mimeParts(data: string): Promise<{ type: string; content: string }[] | undefined> {
  const { headers, attachments } = await PostalMime.parse(data, { attachmentEncoding: "utf8" });
  const type = headers.find(({ key }) => key === "content-type")?.value ?? "";
  const boundary = /^multipart\/mixed;.*boundary="?([^";]+)/is.exec(type)?.[1];
  if (!boundary) return undefined;
  expect(data.split(/\r?\n/).includes(`--${boundary}--`), "lacks its closing MIME boundary");
  const parts = attachments.map(({ mimeType, content }) => ({ type: mimeType, content: String(content) }));
  for (const { type: partType, content } of parts) {
    expect(partType !== "text/x-shellscript" || content.startsWith("#!"), "has a script that does not start with #!");
  }
  return parts;
}

const al2: Format = async (data, cluster) => {
  const parts = await mimeParts(data);
  expect(parts ?? cluster, "was not in the MIME multipart format");
  expect(!parts?.some(({ type }) => type === NODE_CONFIG), "has a NodeConfig, which AL2 does not read");
  if (!cluster) return;
  const scripts = parts?.map(({ content }) => content) ?? (data.startsWith("#!") ? [data] : []);
  const joins = scripts.some((script) => script.includes("/etc/eks/bootstrap.sh") && script.includes(cluster.name));
  expect(joins, "has no script that calls /etc/eks/bootstrap.sh with the cluster's name");
  const family = cluster.kubernetesNetworkConfig.ipFamily ?? "ipv4";
  const valueOf = expectArguments(scripts.join("\n"), {
    "--apiserver-endpoint": cluster.endpoint,
    "--b64-cluster-ca": cluster.certificateAuthority.data,
    "--ip-family": family,
    [`--service-${family}-cidr`]: serviceRange(cluster),
  });
  const dns = valueOf("--dns-cluster-ip");
  expectDns(literal(dns), cluster);
  // When it is given both of these arguments, the script does not call DescribeCluster.
  if (!valueOf("--apiserver-endpoint") || !valueOf("--b64-cluster-ca")) return;
  const knowsRange = valueOf(`--service-${family}-cidr`) ?? (family === "ipv4" && (dns ?? isGuessable(cluster)));
  expect(knowsRange, `lacks --service-${family}-cidr`);
  expect(family === "ipv4" || valueOf("--ip-family"), "lacks --ip-family");
};

const al2023: Format = async (data, cluster) => {
  const parts = await mimeParts(data);
  expect(parts ?? cluster, "was not in the MIME multipart format");
  const merged = {};
  let dns: unknown;
  for (const { content } of parts?.filter(({ type }) => type === NODE_CONFIG) ?? [{ content: data }]) {
    const config = parsed("YAML", () => parseYaml(content, { logLevel: "error" }));
    const isNodeConfig = config?.apiVersion === "node.eks.aws/v1alpha1" && config.kind === "NodeConfig";
    expect(isNodeConfig, "has a part that is not a NodeConfig of node.eks.aws/v1alpha1");
    Object.assign(merged, config.spec?.cluster);
    dns = config.spec?.kubelet?.config?.clusterDNS ?? dns;
  }
  if (!cluster) return;
  expectValues("spec.cluster", merged, {
    name: cluster.name,
    apiServerEndpoint: cluster.endpoint,
    certificateAuthority: cluster.certificateAuthority.data,
    cidr: serviceRange(cluster),
  });
  expectDns(dns, cluster);
};

/** When EKS merges Bottlerocket settings, it supports only a subset of TOML. */
function expectMergeable(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  const isMixed = Array.isArray(value) && new Set(value.map((item) => typeof item)).size > 1;
  expect(!isMixed, "has an array of mixed types, which EKS can't merge");
  for (const [key, child] of Object.entries(value)) {
    expect(!/["']/.test(key), "has a quote inside a key, which EKS can't merge");
    expectMergeable(child);
  }
}

const bottlerocket: Format = (data, cluster) => {
  const { settings = {}, ...others } = parsed("TOML", () => parseToml(data));
  expect(Object.keys(others).length === 0, "has keys outside the settings table");
  if (cluster) {
    const kubernetes = (settings as Record<string, Record<string, unknown>>).kubernetes ?? {};
    expectDns(kubernetes["cluster-dns-ip"], cluster);
    expect(kubernetes["cluster-dns-ip"] ?? isGuessable(cluster), "lacks settings.kubernetes.cluster-dns-ip");
    return expectValues("settings.kubernetes", kubernetes, {
      "cluster-name": cluster.name,
      "api-server": cluster.endpoint,
      "cluster-certificate": cluster.certificateAuthority.data,
    });
  }
  expectMergeable(settings);
  expect(!/^\s*\[+settings[^\]\n]*["']/m.test(data), "has a quoted key in a table header, which EKS can't merge");
  const strings = data.match(/#.*|'''[^]*?'''|"""(?:\\[^]|[^\\])*?"""|'[^'\n]*'|"(?:\\.|[^"\\\n])*"/g) ?? [];
  const hasEscapedQuote = strings.some((string) => string.startsWith('"') && string.match(/\\./g)?.includes('\\"'));
  expect(!hasEscapedQuote, "has an escaped quote in a value, which EKS can't merge");
};

const windows: Format = (data, cluster) => {
  expect(data.match(/<powershell>[^]*?<\/powershell>/g)?.length === 1, "is not one <powershell> element");
  const joins = data.includes("Start-EKSBootstrap.ps1");
  if (!cluster) return expect(!joins, "calls Start-EKSBootstrap.ps1, which EKS calls itself");
  expect(joins && data.includes(cluster.name), "does not call Start-EKSBootstrap.ps1 for the cluster");
  const valueOf = expectArguments(data, {
    "-EKSClusterName": cluster.name,
    "-APIServerEndpoint": cluster.endpoint,
    "-Base64ClusterCA": cluster.certificateAuthority.data,
    "-ServiceCIDR": serviceRange(cluster),
  });
  expectDns(literal(valueOf("-DNSClusterIP")), cluster);
  expect(valueOf("-ServiceCIDR") ?? isGuessable(cluster), "lacks -ServiceCIDR");
};

const FORMATS: Record<Os, Format> = { al2, al2023, bottlerocket, windows };

/** Why a node with this operating system could not use the user data. The text follows the words "the user data". */
export async function userDataProblem(os: Os, data: string, cluster?: ClusterApi): Promise<string | undefined> {
  if (!data && !cluster) return undefined;
  try {
    expect(Buffer.byteLength(data) <= LIMIT, "is larger than 16 KB");
    await FORMATS[os](data, cluster);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
