import { group, synth } from "../support/synth";

const servicesOf = (patch) =>
  synth(patch)
    .all("aws_vpc_endpoint")
    .map(({ service_name }) => service_name);
const inRegion = (region, patch = {}, network = {}) => ({
  region,
  cluster: { admins: ["deployer"] },
  network: { endpoints: true, zoneCount: 2, ...network },
  ...patch,
});

test.each([
  ["eu-west-1", true],
  ["mx-central-1", false],
])("Session Manager in %s gets an endpoint for ec2messages: %s", (region, expected) => {
  const services = servicesOf(inRegion(region, group({ sessionManager: true })));
  expect(services).toContain(`com.amazonaws.${region}.ssmmessages`);
  expect(services.includes(`com.amazonaws.${region}.ec2messages`)).toBe(expected);
});

test.each([
  ["cn-north-1", "cn.com.amazonaws"],
  ["eusc-de-east-1", "eu.amazonaws"],
  ["us-isob-east-1", "gov.sgov.sc2s"],
])("in %s, the endpoints of Amazon ECR start with %s, and the S3 gateway does not", (region, prefix) => {
  expect(servicesOf(inRegion(region))).toEqual(
    expect.arrayContaining([`${prefix}.${region}.ecr.api`, `com.amazonaws.${region}.s3`]),
  );
});

test("a full service name is used as it is, and adds no second endpoint for a service", () => {
  const extraEndpoints = ["eu.amazonaws.eusc-de-east-1.securityhub", "com.amazonaws.eusc-de-east-1.ec2"];
  const services = servicesOf(inRegion("eusc-de-east-1", {}, { extraEndpoints }));
  expect(services.filter((name) => /securityhub|ec2/.test(name)).sort()).toEqual([...extraEndpoints].sort());
});

test("a FIPS AMI gets the FIPS endpoints of Amazon ECR", () => {
  expect(servicesOf(inRegion("us-east-2", group({ os: "bottlerocket", fips: true })))).toEqual(
    expect.arrayContaining(["com.amazonaws.us-east-2.ecr-fips.api", "com.amazonaws.us-east-2.ecr-fips.dkr"]),
  );
});

test("the OIDC issuer, which the eks endpoint can hide, is called only if oidcThumbprint asks for it", () => {
  const lookUps = (cluster) => synth({ network: { endpoints: true }, cluster }).all("data.tls_certificate");
  expect([lookUps({}).length, lookUps({ oidcThumbprint: true }).length]).toEqual([0, 1]);
});

test("the public endpoint of an IPv6 cluster is open to both IP families", () => {
  const { vpc_config } = synth({ cluster: { ipFamily: "ipv6" } }).one("aws_eks_cluster");
  expect(vpc_config.public_access_cidrs).toEqual(["0.0.0.0/0", "::/0"]);
});
