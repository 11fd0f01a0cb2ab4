import { findings, group, rulesOf, synth } from "../support/synth";

const ECR = ["ecr.api", "ecr.dkr", "s3"];
const withoutNat = (network = {}, cluster = {}, more = {}) => ({
  network: { nat: "none", ...network },
  cluster,
  ...more,
});
const publicOnly = { endpoint: { privateAccess: false } };
const noGroups = { nodeGroups: undefined };

describe("one mistake about outbound internet access is reported once", () => {
  test.each([
    [
      "a public-only API behind VPC endpoints",
      withoutNat({ endpoints: true }, publicOnly),
      "nodes-need-private-endpoint",
    ],
    [
      "a public-only API with nodes in the intra subnets",
      group({ subnets: "intra" }, { network: { endpoints: true }, cluster: publicOnly }),
      "nodes-need-private-endpoint",
    ],
    ["no NAT gateway, with a public-only API", withoutNat({}, publicOnly), "no-way-out"],
    ["no NAT gateway, with an unrelated VPC endpoint", withoutNat({ extraEndpoints: ["logs"] }), "no-way-out"],
    ["no NAT gateway, with Auto Mode and a node group", withoutNat({}, { autoMode: {} }), "no-way-out"],
    [
      "no NAT gateway, with Auto Mode and a public-only API",
      withoutNat({}, { autoMode: {}, ...publicOnly }, noGroups),
      "auto-mode-no-way-out",
    ],
  ])("%s", (_what, patch, rule) => {
    expect(rulesOf(patch)).toEqual([rule]);
  });
});

test("the fix for missing VPC endpoints names private endpoint access when that is disabled too", () => {
  const fixOf = (cluster) => findings(withoutNat({}, cluster))[0].fix;
  expect(fixOf(publicOnly)).toContain("endpoints and the cluster's endpoint.privateAccess to true");
  expect(fixOf({})).not.toContain("privateAccess");
});

test("a program that acknowledges both rules synthesizes", () => {
  const acknowledge = ["no-way-out", "nodes-need-private-endpoint"];
  for (const network of [{}, { endpoints: true }])
    expect(synth(withoutNat(network, publicOnly, { acknowledge })).warnings).toEqual([]);
});

test("the private subnets of an IPv6 cluster reach the public endpoint without a NAT gateway", () => {
  expect(rulesOf(withoutNat({ endpoints: true }, { ipFamily: "ipv6", ...publicOnly }))).toEqual([]);
});

test("Fargate needs no VPC endpoint for EC2, and a node group does", () => {
  const network = { extraEndpoints: [...ECR, "eks-auth", "sts"] };
  const fargateProfiles = { all: { selectors: [{ namespace: "*" }] } };
  const errors = findings(withoutNat(network, {}, { fargateProfiles })).filter(({ rule }) => rule === "no-way-out");
  expect(errors.map(({ path }) => path)).toEqual(["demo/nodeGroups/main"]);
});

test("VPC endpoints that are listed one by one are enough for Karpenter's nodes", () => {
  const tagged = (extraEndpoints) => ({
    karpenter: {},
    network: { extraEndpoints, subnetTags: { intraTags: { "karpenter.sh/discovery": "demo" } } },
  });
  expect(rulesOf(tagged(ECR))).toEqual(["karpenter-subnets-cut-off"]);
  expect(rulesOf(tagged([...ECR, "ec2"]))).toEqual([]);
});

test("a Fargate profile is no sign of outbound internet access", () => {
  const more = { fargateProfiles: { jobs: { selectors: [{ namespace: "jobs" }] } }, clusterAutoscaler: {} };
  expect(new Set(rulesOf(withoutNat({ extraEndpoints: [...ECR, "ec2"] }, {}, more)))).toEqual(
    new Set(["no-credentials-endpoint", "autoscaler-image-unreachable"]),
  );
});
