import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readKubernetesYaml } from "../../lib/workloads/kubernetes-yaml";
import { testRules } from "../support/rules";
import { group, LINUX, stackOf, synth } from "../support/synth";

const CHART = { repository: "https://charts.example.com", chart: "web", version: "1.2.3" };
const MAP = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };
const CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "notes.example.com" },
  spec: { group: "example.com", names: { kind: "Note" } },
};
const NOTE = { apiVersion: "example.com/v1", kind: "Note", metadata: { name: "first" } };
const EBS = { "aws-ebs-csi-driver": {} };
const LBC = { version: "3.5.0" };

const chart = (options = {}, more = {}) => ({ helmCharts: { web: { ...CHART, ...options } }, ...more });
const manifest = (options, more = {}) => ({ manifests: { one: options, ...more } });
const karpenter = ({ install = {}, nodeClass = {}, pool = {} }: any = {}, more = {}) => ({
  karpenter: {
    install: { version: "1.14.1", ...install },
    nodeClasses: { default: { os: "al2023", imageVersion: "v20260801", ...nodeClass } },
    nodePools: { apps: { maxCpus: 8, ...pool } },
  },
  ...more,
});
const localChart = (content) => {
  const path = join(mkdtempSync(join(tmpdir(), "cdktf-eks-")), "chart");
  mkdirSync(path);
  writeFileSync(join(path, "Chart.yaml"), content);
  return { helmCharts: { web: { path } } };
};
const pool = (what, bad, good, says) =>
  ["node-pool-invalid", what, karpenter({ pool: bad }), karpenter({ pool: good }), says] as any;
const nodeClass = (what, bad, good, says) =>
  ["node-class-invalid", what, karpenter({ nodeClass: bad }), karpenter({ nodeClass: good }), says] as any;
const requirement = (operator, values?, key = "karpenter.k8s.aws/instance-cpu") => ({
  requirements: [{ key, operator, values }],
});
const releaseOf = (template, name) => template.all("helm_release").find((one) => one.name === name);

// prettier-ignore
testRules([
  ["chart-version", "a range", chart({ version: "^1.2" }), chart({ version: "v1.2.3-rc.1" }), /"\^1\.2"/],
  ["chart-version", "a controller's", karpenter({ install: { version: "1.x" } }), karpenter(), /install\.version/],
  ["chart-source", "no version", chart({ version: undefined }), chart(), /version is not set/],
  ["chart-unreadable", "no chart", { helmCharts: { web: { path: "/nowhere" } } }, localChart("\uFEFFname: web\r\nversion: 1.10.0 \r\n"), /does not exist/],
  ["chart-unreadable", "UTF-16", localChart(Buffer.from("\uFEFFversion: 1.0.0", "utf16le")), localChart("version: 1.0.0"), /UTF-16/],
  ["values-unreadable", "a file's name", chart({ valuesYaml: ["values.yaml"] }), chart({ valuesYaml: ["a: 1", "# none"] }), /not a map/],
  ["release-name", "capitals", chart({ releaseName: "myChart" }), chart({ releaseName: "my-chart" }), /"myChart"/],
  ["release-waits-before-nodes", "a CNI", chart({ stage: "before-nodes", wait: true }), chart({ stage: "before-nodes" }), /Remove wait/],
  ["duplicate-release", "a chart and a manifest", chart({}, manifest({ objects: [MAP], releaseName: "web" })), chart({}, manifest({ objects: [MAP], releaseName: "web", namespace: "other" })), /"web"/],
  ["duplicate-object", "two manifests", manifest({ objects: [MAP] }, { two: { objects: [MAP] } }), manifest({ objects: [MAP] }, { two: { objects: [MAP], namespace: "other" } }), /ConfigMap "a"/],
  ["manifest-unreadable", "broken YAML", manifest({ yaml: "a: [" }), manifest({ yaml: `---\n${JSON.stringify(MAP)}\n---\n` }), /line 1/],
  ["object-incomplete", "no name", manifest({ objects: [{ ...MAP, metadata: {} }] }), manifest({ objects: [{ kind: "List", items: [MAP] }] }), /objects\[0\].*metadata\.name/],
  ["crd-beside-its-resource", "one manifest", manifest({ objects: [CRD, NOTE] }), manifest({ objects: [CRD] }, { two: { objects: [NOTE] } }), /Note "first"/],
  ["workload-without-compute", "no nodes", chart({}, { nodeGroups: undefined }), chart(), /Pending/],
  ["no-kubernetes-provider", "a chart", chart({}, { cluster: { kubernetesAuth: "none" } }), chart(), /Helm releases/],
  ["storage-class-without-driver", "no add-on", { storageClass: {} }, { storageClass: {}, cluster: { autoMode: {} } }, /aws-ebs-csi-driver/],
  ["two-default-storage-classes", "the add-on's", { storageClass: {}, addons: { "aws-ebs-csi-driver": { configuration: { defaultStorageClass: { enabled: true } } } } }, { storageClass: {}, addons: EBS }, /unencrypted/],
  ["controller-placement", "two groups", { loadBalancerController: LBC, nodeGroups: { more: LINUX } }, { loadBalancerController: { ...LBC, nodeGroup: "more" }, nodeGroups: { more: LINUX } }, /\["main", "more"\]/],
  ["controller-placement", "an unknown group", { loadBalancerController: { ...LBC, nodeGroup: "mian" } }, { loadBalancerController: LBC }, /"mian"/],
  ["chart-too-old", "no v1 API", { externalSecrets: { version: "0.9.0", resourceArns: ["*"] } }, { externalSecrets: { version: "2.9.0", resourceArns: ["*"] } }, /0\.16\.0/],
  ["controller-image-unreachable", "no NAT", { loadBalancerController: LBC, network: { nat: "none", endpoints: true } }, { loadBalancerController: { ...LBC, values: { image: { repository: "mirror" } } }, network: { nat: "none", endpoints: true } }, /image\.repository/],
  ["karpenter-not-installed", "pools alone", { karpenter: { ...karpenter().karpenter, install: undefined } }, { karpenter: {} }, /install/],
  ["karpenter-too-old", "a cluster upgrade", karpenter({ install: { version: "1.9.0" } }, { cluster: { version: "1.36" } }), karpenter({ install: { version: "1.9.0" } }), /1\.13\.0/],
  ["karpenter-support-unknown", "1.37", karpenter({}, { cluster: { version: "1.37" } }), karpenter(), /1\.37/],
  ["node-pools-outlast-token", "a token", karpenter({}, { cluster: { kubernetesAuth: "token" } }), karpenter(), /15 minutes/],
  ["node-pool-without-class", "an unknown one", karpenter({ pool: { nodeClass: "other" } }), karpenter({ pool: { nodeClass: "default" } }), /"other"/],
  ["node-class-follows-latest", "latest", karpenter({ nodeClass: { imageVersion: "latest" } }), karpenter(), /replaces every node/],
  pool("days", { expireAfter: "30d" }, { expireAfter: "Never" }, /no unit for days/),
  pool("In without values", requirement("In"), requirement("Exists"), /at least 1/),
  pool("Gt with a word", requirement("Gt", ["many"]), requirement("Gt", ["4"]), /whole number/),
  pool("Karpenter's own key", requirement("Exists", undefined, "karpenter.sh/mine"), requirement("In", ["spot"], "karpenter.sh/capacity-type"), /reserve/),
  pool("a schedule alone", { budgets: [{ nodes: "0", schedule: "@daily" }] }, { budgets: [{ nodes: "0", schedule: "@daily", duration: "8h" }] }, /both/),
  pool("a node role label", { labels: { "node-role.kubernetes.io/worker": "" } }, { labels: { team: "a" } }, /reserved/),
  nodeClass("a node group's release", { imageVersion: "1.36.1-20261201" }, {}, /v20260801/),
  nodeClass("the cluster tag", { tags: { "kubernetes.io/cluster/demo": "owned" } }, { tags: { team: "a" } }, /sets itself/),
  nodeClass("io2 without IOPS", { disk: { type: "io2" } }, { disk: { type: "io2", iops: 3000 } }, /disk\.iops/),
]);

test("a stack without releases has no Helm provider, unless it is kept", () => {
  const hasHelm = (patch) => "helm" in synth(patch).json.terraform.required_providers;
  expect([
    hasHelm({ karpenter: {}, storageClass: {}, addons: EBS }),
    hasHelm({ cluster: { keepHelmProvider: true } }),
  ]).toEqual([false, true]);
});

test("the option and the method give a chart one address", () => {
  const byMethod = synth((app) => stackOf()(app).cluster.addHelmChart("web", CHART));
  expect(byMethod.one("helm_release").address).toBe(synth(chart()).one("helm_release").address);
});

test("each stage waits for the one before, and the nodes for a CNI", () => {
  const stages = {
    helmCharts: { web: CHART, operator: { ...CHART, stage: "controller" }, cni: { ...CHART, stage: "before-nodes" } },
  };
  const template = synth(
    karpenter({}, { ...stages, loadBalancerController: LBC, cluster: { cleanUpOnDestroy: true } }),
  );
  const order = [
    releaseOf(template, "cni"),
    template.one("aws_eks_node_group"),
    ...["aws-load-balancer-controller", "operator", "node-class-default", "node-pool-apps"].map((name) =>
      releaseOf(template, name),
    ),
    template.all("terraform_data", "clean-up").find(({ input }) => input.CDKTF_EKS_STEP === "objects"),
    releaseOf(template, "web"),
  ];
  expect(order.slice(1).map((later, index) => template.waitsFor(later, order[index]))).toEqual(Array(7).fill(true));
});

test("a controller tolerates its group's taint, and a node class follows prefix delegation and the stack's tags", () => {
  const tainted = group({ taints: [{ key: "CriticalAddonsOnly", effect: "NoSchedule" }] });
  const tags = { team: "a", "kubernetes.io/cluster/demo": "owned" };
  const template = synth(karpenter({}, { ...tainted, tags, cluster: { podNetworking: { prefixDelegation: true } } }));
  expect(releaseOf(template, "karpenter").values[0]).toMatch(/"nodegroup" = "main".*"key" = "CriticalAddonsOnly"/);
  expect(releaseOf(template, "node-class-default").values[0]).toMatch(/"maxPods" = 110\}, "tags" = \{"team" = "a"\}/);
});

test("YAML is read as Kubernetes reads it", () => {
  const { documents } = readKubernetesYaml(
    "base: &base { mode: 0644, flag: no }\nmore: { <<: *base, at: 12:30, day: 2026-01-01 }",
  );
  expect(documents).toEqual([
    { base: { mode: 420, flag: false }, more: { mode: 420, flag: false, at: "12:30", day: "2026-01-01" } },
  ]);
});
