import { expect, test } from "@jest/globals";
import type { Os } from "../../sandbox/aws/images";
import type { ClusterApi } from "../../sandbox/eks/types";
import { userDataProblem } from "../../sandbox/eks/user-data";

const cluster = {
  name: "prod",
  endpoint: "https://api",
  certificateAuthority: { data: "Q0E=" },
  kubernetesNetworkConfig: { serviceIpv4Cidr: "172.20.0.0/16" },
} as ClusterApi;

const mime = (type: string, content: string) =>
  `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="//"\n\n--//\nContent-Type: ${type}\n\n${content}\n--//--\n`;
const script = (content: string) => mime("text/x-shellscript", content);
const config = (content: string) => mime("application/node.eks.aws", content);
const HEAD = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\n";
const JOIN = `${HEAD}spec:\n  cluster: {name: prod, apiServerEndpoint: "https://api", certificateAuthority: Q0E=`;
const ROCKET = "[settings.kubernetes]\ncluster-name = 'prod'\napi-server = 'https://api'\n";
const WHOLE = `${ROCKET}cluster-certificate = 'Q0E='\n`;
const BOOT = "#!/bin/sh\n/etc/eks/bootstrap.sh prod";
const START = "Start-EKSBootstrap.ps1 -EKSClusterName prod";
const shell = (content: string) => `<powershell>${content}</powershell>`;

type Case = [os: Os, problem: string, refused: string, accepted: string];

test.each<Case>([
  ["al2", "MIME multipart", "#!/bin/sh", script("#!/bin/sh")],
  ["al2", "start with #!", script("echo é"), script("#!/bin/sh\necho é")],
  ["al2", "does not read", config(HEAD), ""],
  ["al2023", "closing MIME boundary", config(HEAD).replace("--//--", ""), config(HEAD)],
  ["al2023", "MIME multipart", HEAD, config(HEAD)],
  ["al2023", "valid YAML", config(`${HEAD}spec: {`), config(`${HEAD}spec: {}`)],
  ["al2023", "not a NodeConfig", config("kind: Pod"), config(HEAD)],
  ["bottlerocket", "valid TOML", config(HEAD), "[settings]"],
  ["bottlerocket", "16 KB", "#".repeat(16385), "#".repeat(16384)],
  ["bottlerocket", "outside the settings", "motd = 'a'", "settings.motd = 'a'"],
  ["bottlerocket", "escaped quote", String.raw`settings.motd = "a\"b"`, String.raw`settings.motd = "a\\"`],
  ["bottlerocket", "table header", '[settings."a.b"]', '[settings]\n"a.b" = 1'],
  ["bottlerocket", "inside a key", `settings.'a"b' = 1`, `settings.'a.b' = 1`],
  ["bottlerocket", "mixed types", "settings.a = [1, 'b']", "settings.a = [1, 2]"],
  ["windows", "one <powershell>", shell("a") + shell("b"), shell("a")],
  ["windows", "calls itself", shell("Start-EKSBootstrap.ps1"), shell("a")],
])("on EKS's %s image: %s", async (os, problem, refused, accepted) => {
  expect(await userDataProblem(os, refused)).toContain(problem);
  expect(await userDataProblem(os, accepted)).toBeUndefined();
});

test.each<Case>([
  ["al2", "bootstrap.sh", "#!/bin/sh", "#!/bin/sh\n/etc/eks/bootstrap.sh prod"],
  ["al2023", "spec.cluster.cidr", config(`${JOIN}}`), `${JOIN}, cidr: 172.20.0.0/16}`],
  ["bottlerocket", "cluster-certificate", ROCKET, `${ROCKET}cluster-certificate = 'Q0E='`],
  [
    "al2",
    "--apiserver-endpoint",
    `${BOOT} --apiserver-endpoint https://b`,
    `${BOOT} '--apiserver-endpoint' 'https://api'`,
  ],
  ["al2", "DNS", `${BOOT} --dns-cluster-ip 10.100.0.10`, `${BOOT} --dns-cluster-ip 172.20.0.10`],
  ["bottlerocket", "DNS", `${WHOLE}cluster-dns-ip = '10.100.0.10'`, `${WHOLE}cluster-dns-ip = '172.20.0.10'`],
  [
    "windows",
    "-ServiceCIDR",
    shell(`${START} -ServiceCIDR '10.0.0.0/16'`),
    shell(`${START} -ServiceCIDR '172.20.0.0/16'`),
  ],
  ["windows", "does not call", shell("a"), shell("Start-EKSBootstrap.ps1 -EKSClusterName prod")],
])("with an image id, %s must join by itself: %s", async (os, problem, refused, accepted) => {
  expect(await userDataProblem(os, refused, cluster)).toContain(problem);
  expect(await userDataProblem(os, accepted, cluster)).toBeUndefined();
});
