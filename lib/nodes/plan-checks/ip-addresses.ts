// Whether existing subnets have available IP addresses for a new node group's first nodes.
import { filters, NETWORK_INTERFACES, Subnet } from "../../aws/data-sources";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { prefixLengthAtPlan } from "../../network/cidr-blocks";
import { sampleIsComplete } from "../../network/existing-subnets";
import { RESERVED_ADDRESSES } from "../../network/vpc-spec";
import { DataSources } from "../../preflight/data-sources";
import { definePlanChecks, failIf, failIfAny, unlessKnownAtPlan } from "../../preflight/plan-check";
import { ADDRESSES_IN_PREFIX, leastAddressesOf, takesPrefixesBesideNodes } from "../pod-limit";
import { candidateSubnets, inPlacedZones, NodeGroupPlanSubject } from "./subject";

/** A search reads one data source for each /28, so larger subnets are left out. */
const LARGEST_SEARCHED = 22;

type Addresses = Pick<Subnet, "id" | "availability_zone" | "cidr_block" | "available_ip_address_count">;

function skip({ scope, placement }: NodeGroupPlanSubject): string | undefined {
  return unlessKnownAtPlan(scope, "the subnets or their Availability Zones", [
    placement.existingSubnetIds,
    placement.zones,
  ]);
}

/** A sample may hold a subnet twice. */
function distinctSubnets(subject: NodeGroupPlanSubject, aws: DataSources): Expr<Addresses[]> {
  const described = candidateSubnets(subject).map((subnet) =>
    Expr.object<Addresses>({
      id: subnet.get("id"),
      availability_zone: subnet.get("availability_zone"),
      cidr_block: subnet.get("cidr_block"),
      available_ip_address_count: subnet.get("available_ip_address_count"),
    }),
  );
  return aws.local("subnet-addresses", inPlacedZones(tf.distinct(described), subject));
}

export const NODE_ADDRESS_CHECKS = definePlanChecks<NodeGroupPlanSubject>([
  {
    id: "node-subnets-full",
    summary: "Existing subnets with too few available IP addresses for a new node group's first nodes.",
    awsError: "InsufficientFreeAddresses",
    when: "on-create",
    skip,
    check(subject, aws) {
      const { spec, placement } = subject;
      const subnets = distinctSubnets(subject, aws);
      const available = tf.sum(subnets.pluck("available_ip_address_count"));
      const needed = Expr.of(spec.sizes.initial).times(leastAddressesOf(spec));
      // Where `zones` leaves no subnet, zone-without-subnet reports it.
      const isShort = available.isLessThan(needed).and(subnets.isEmpty().not());
      return failIf(isShort.and(sampleIsComplete(placement.existingSubnetIds ?? [])), {
        message: `The node group's subnets have ${available} available IP addresses, and its first nodes need ${needed} to run one pod each.`,
        fix: "Release some addresses, add a subnet, or start with fewer nodes.",
      });
    },
  },
  {
    id: "subnet-has-no-free-prefix",
    summary: `Prefix delegation for a new node group in an existing subnet with no free /28. Subnets up to /${LARGEST_SEARCHED} are searched.`,
    awsError: "InsufficientCidrBlocks",
    when: "on-create",
    skip,
    check(subject, aws) {
      if (!takesPrefixesBesideNodes(subject.spec)) return undefined;
      return failIfAny(withoutFreePrefix(distinctSubnets(subject, aws), aws), (ids) => ({
        message: `Prefix delegation is on, but every /28 of ${ids} has an IP address in use, so pods there would get no address.`,
        fix: "Use new subnets or podSubnetIds, or turn prefix delegation off.",
      }));
    },
  },
]);

function withoutFreePrefix(subnets: Expr<Addresses[]>, aws: DataSources): Expr<string[]> {
  const newBits = (subnet: Expr<Addresses>): Expr<number> =>
    Expr.of(28).minus(prefixLengthAtPlan(subnet.get("cidr_block")));
  // AWS reserves addresses in a subnet's first and last /28.
  const innerPrefixes = (subnet: Expr<Addresses>): Expr<number> => tf.max(0, tf.pow(2, newBits(subnet)).minus(2));
  // With fewer addresses in use than there are prefixes, one of the prefixes must be free.
  const searched = subnets.where((subnet) => {
    const size = tf.pow(2, newBits(subnet).plus(4));
    const used = size.minus(RESERVED_ADDRESSES).minus(subnet.get("available_ip_address_count"));
    return newBits(subnet)
      .isGreaterThan(28 - LARGEST_SEARCHED)
      .or(used.isLessThan(innerPrefixes(subnet)))
      .not();
  });
  const prefixes = aws.local(
    "prefixes",
    searched.flatMap((subnet) =>
      tf.range(innerPrefixes(subnet)).map((index) =>
        Expr.object<{ subnet_id: string; cidr_block: string }>({
          subnet_id: subnet.get("id"),
          cidr_block: tf.cidrsubnet(subnet.get("cidr_block"), newBits(subnet), index.plus(1)),
        }),
      ),
    ),
  );
  const users = aws.readEach(NETWORK_INTERFACES, prefixes, (prefix) =>
    filters({
      "subnet-id": Expr.of([prefix.get("subnet_id")]),
      "addresses.private-ip-address": tf
        .range(ADDRESSES_IN_PREFIX)
        .map((host) => tf.cidrhost(prefix.get("cidr_block"), host)),
    }),
  );
  const withFreePrefix = users.map((found, index) =>
    found.get("ids").isEmpty().choose(prefixes.at(index).get("subnet_id"), ""),
  );
  return aws.local(
    "subnets-without-prefix",
    searched.pluck("id").where((id) => withFreePrefix.contains(id).not()),
  );
}
