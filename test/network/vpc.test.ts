import fc from "fast-check";
import { contains, overlaps, toBlock, toCidr } from "../../lib/core/cidr";
import { resolveVpc } from "../../lib/network/vpc-spec";
import { group, synth } from "../support/synth";

const ranges = (options, tier) =>
  resolveVpc(options)
    .subnets.filter((subnet) => subnet.tier === tier)
    .map(({ cidr }) => cidr);

describe("the subnet plan", () => {
  test("a /16 has private /19s, public /22s and intra /24s", () => {
    expect(ranges({}, "private")).toEqual(["10.0.0.0/19", "10.0.32.0/19", "10.0.64.0/19"]);
    expect(ranges({}, "public")).toEqual(["10.0.192.0/22", "10.0.196.0/22", "10.0.200.0/22"]);
    expect(ranges({}, "intra")).toEqual(["10.0.224.0/24", "10.0.225.0/24", "10.0.226.0/24"]);
  });

  test("tiers that the user leaves out keep clear of the given ones", () => {
    const subnetCidrs = { publicCidrs: ["10.0.0.0/24", "10.0.1.0/24", "10.0.2.0/24"] };
    expect(ranges({ subnetCidrs }, "private")).toEqual(["10.0.192.0/19", "10.0.32.0/19", "10.0.64.0/19"]);
  });

  test("at any size, subnets lie apart inside the VPC, and another zone moves none", () => {
    const property = fc.property(
      fc.integer({ min: 16, max: 22 }),
      fc.integer({ min: 2, max: 5 }),
      (prefix, zoneCount) => {
        const vpc = { start: 0x0a000000, prefix };
        const [before, after] = [zoneCount, zoneCount + 1].map(
          (count) => resolveVpc({ cidr: toCidr(vpc), zoneCount: count }).subnets,
        );
        expect(after).toEqual(expect.arrayContaining(before));
        const blocks = after.map(({ cidr }) => toBlock(cidr!));
        for (const block of blocks) {
          expect(contains(vpc, block) && block.prefix <= 28).toBe(true);
          expect(blocks.filter((other) => overlaps(block, other))).toHaveLength(1);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each([
  ["per-zone", 3, 3],
  ["single", 1, 3],
  ["none", 0, 0],
])("nat %s makes %d gateways and %d routes", (nat, gateways, routes) => {
  const template = synth(group({ subnets: "public" }, { network: { nat } }));
  const targets = template.all("aws_route").flatMap(({ nat_gateway_id }) => nat_gateway_id ?? []);
  expect([template.all("aws_nat_gateway").length, new Set(targets).size, targets.length]).toEqual([
    gateways,
    gateways,
    routes,
  ]);
});

test("subnets carry the load balancer tags of their tier", () => {
  const template = synth({ network: { subnetTags: { intraTags: { tier: "data" } } } });
  expect(template.one("aws_subnet", "public-0").tags["kubernetes.io/role/elb"]).toBe("1");
  expect(template.one("aws_subnet", "private-0").tags["kubernetes.io/role/internal-elb"]).toBe("1");
  expect(Object.keys(template.one("aws_subnet", "intra-0").tags)).toEqual(["Name", "tier"]);
});

test("another zone leaves the control plane in its first two intra subnets", () => {
  const subnetsOf = (zoneCount) => synth({ network: { zoneCount } }).one("aws_eks_cluster").vpc_config.subnet_ids;
  expect(subnetsOf(4)).toEqual([expect.stringContaining("intra-0"), expect.stringContaining("intra-1")]);
  expect(subnetsOf(4)).toEqual(subnetsOf(2));
});

test("with the control plane in private subnets there is no intra tier", () => {
  const template = synth({ network: { controlPlaneSubnets: "private" } });
  expect(template.all("aws_subnet", "intra")).toEqual([]);
  expect(template.one("aws_eks_cluster").vpc_config.subnet_ids[0]).toContain("private-0");
});

test("public subnets assign addresses only once they hold nodes", () => {
  const assigns = (patch) => synth(patch).one("aws_subnet", "public-0").map_public_ip_on_launch;
  expect([assigns({}), assigns(group({ subnets: "public" }))]).toEqual([undefined, true]);
});

test("a group with zones gets only their subnets", () => {
  const template = synth(group({ zones: ["eu-west-1b"] }, { network: { zones: ["eu-west-1a", "eu-west-1b"] } }));
  expect(template.one("aws_eks_node_group").subnet_ids).toEqual([expect.stringContaining("private-1")]);
});
