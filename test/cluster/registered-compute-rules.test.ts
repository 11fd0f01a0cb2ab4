import { Construct } from "constructs";
import { findings, rulesOf, stackOf } from "../support/synth";

/** Adds compute of which only the name, platform, labels and taints are known. */
const withCompute =
  (patch, options = {}) =>
  (app) => {
    const stack = stackOf(patch)(app);
    stack.cluster.registerCompute(new Construct(stack, "own"), { name: "own", ...options });
  };
const alone = (patch = {}) => ({ nodeGroups: undefined, ...patch });

test("compute with no size, instance type or subnets runs the add-ons and controllers", () => {
  const addons = { "aws-ebs-csi-driver": {}, "metrics-server": {} };
  expect(findings(withCompute(alone({ addons, clusterAutoscaler: {}, karpenter: {} })))).toEqual([]);
});

test("its labels and taints count", () => {
  const selecting = alone({ addons: { coredns: { configuration: { nodeSelector: { pool: "system" } } } } });
  expect(rulesOf(withCompute(selecting, { labels: { pool: "system" } }))).toEqual([]);
  expect(rulesOf(withCompute(selecting, { labels: { pool: "apps" } }))).toEqual(["addon-selects-no-node"]);
  const taints = [{ key: "dedicated", effect: "NoSchedule" }];
  expect(rulesOf(withCompute(alone(), { taints }))).toEqual(["addon-nowhere-to-run"]);
});

test("its subnets are not assumed to lack outbound internet access", () => {
  const network = { nat: "none", extraEndpoints: ["ec2", "ecr.api", "ecr.dkr", "s3"] };
  const patch = { network, clusterAutoscaler: {} };
  expect(new Set(rulesOf(patch))).toEqual(new Set(["no-credentials-endpoint", "autoscaler-image-unreachable"]));
  expect(rulesOf(withCompute(patch))).toEqual([]);
});

test("its IMDS hop limit is not claimed to be known", () => {
  const patch = alone({ addons: { "aws-ebs-csi-driver": { createRole: false } } });
  expect(findings(withCompute(patch)).map(({ message }) => message)).toEqual([
    "aws-ebs-csi-driver has no IAM role. Its pods can use the node IAM role of demo/own only if the IMDS hop limit is 2 or more.",
  ]);
});
