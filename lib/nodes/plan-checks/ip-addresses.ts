// Whether existing subnets have addresses left for a new group's first nodes.
import { Token } from "cdktf";
import { Construct } from "constructs";
import { checkWhileNew } from "../../cluster-base/inspection";
import { DataSource, named } from "../../core/data-source";
import { isKnownAtPlan } from "../../core/known-at-plan";
import { Condition } from "../../core/terraform-data";
import { expr } from "../../core/text";
import { SAMPLE_SIZE, sampleSubnets } from "../../network/existing-subnets";
import { Placement } from "../../network/network-base";
import { RESERVED_ADDRESSES } from "../../network/vpc-spec";
import { none } from "../../preflight/plan-check";
import { isAcknowledged } from "../../preflight/registry";
import { errorRule } from "../../preflight/rule";
import { ADDRESSES_IN_PREFIX, leastAddressesOf, takesPrefixesBesideNodes } from "../pod-limit";
import { NodeGroupSpec } from "../spec";
import { inPlacedZones } from "./subnets";

/** A search takes one look-up for each /28, so larger subnets are left out. */
const LARGEST_SEARCHED = 22;

export const ROOM_PLAN_CHECKS = {
  full: errorRule(
    "node-subnets-full",
    "Existing subnets with too few free addresses for a new group's first nodes.",
    "InsufficientFreeAddresses",
  ),
  fragmented: errorRule(
    "subnet-has-no-free-prefix",
    `Prefix delegation for a new group in an existing subnet with no free /28. Subnets up to /${LARGEST_SEARCHED} are searched.`,
    "InsufficientCidrBlocks",
  ),
};

export function roomConditions(group: Construct, spec: NodeGroupSpec, placement: Placement): Condition[] {
  const ids = placement.existingSubnetIds;
  const { cluster } = spec.props;
  const { env } = cluster._settings;
  if (!ids?.length || Object.values(ROOM_PLAN_CHECKS).every(({ id }) => isAcknowledged(group, id))) return [];
  const sample = sampleSubnets(group, env, ids);
  const facts = expr`distinct([for one in ${sample} : {id = one.id, availability_zone = one.availability_zone, range = one.cidr_block, free = one.available_ip_address_count}])`;
  const subnets = named(group, "subnet-room", inPlacedZones(facts, placement));
  const applies = (): boolean => isKnownAtPlan(group, [ids, placement.zones ?? []]);

  const conditions = checkWhileNew(group, cluster, { rule: ROOM_PLAN_CHECKS.full, applies }, (isDue) => {
    const free = expr`sum(concat([0], ${subnets}[*].free))`;
    const needed = expr`${spec.sizes.initial} * ${leastAddressesOf(spec)}`;
    return {
      condition: expr`!${isDue} || ${free} >= ${needed} || length(${ids}) > max(length(${sample}), ${SAMPLE_SIZE})`,
      errorMessage: `Its subnets have ${free} free addresses, and its first nodes need ${needed} to run a pod each. Free some, add a subnet, or start with fewer nodes.`,
    };
  });
  if (!takesPrefixesBesideNodes(spec)) return conditions;
  const unfragmented = (isDue: string): Condition => havePrefixes(group, spec, subnets, isDue);
  return [
    ...conditions,
    ...checkWhileNew(group, cluster, { rule: ROOM_PLAN_CHECKS.fragmented, applies }, unfragmented),
  ];
}

function havePrefixes(group: Construct, spec: NodeGroupSpec, subnets: string, isDue: string): Condition {
  const bits = expr`28 - tonumber(split("/", subnet.range)[1])`;
  // AWS keeps addresses in a subnet's first and last /28. With fewer in use than there are others, one of those is free.
  const inner = expr`max(0, pow(2, ${bits}) - 2)`;
  const used = expr`pow(2, ${bits} + 4) - ${RESERVED_ADDRESSES} - subnet.free`;
  const searched = expr`[for subnet in ${subnets} : subnet if ${bits} <= ${28 - LARGEST_SEARCHED} && ${used} >= ${inner}]`;
  const blocks = named(
    group,
    "prefixes",
    expr`flatten([for subnet in ${searched} : [for index in range(${inner}) : {id = subnet.id, range = cidrsubnet(subnet.range, ${bits}, index + 1)}]])`,
  );
  const users = new DataSource(group, "prefix-users", "aws_network_interfaces", {
    provider: spec.props.cluster._settings.env.provider,
    count: Token.asNumber(expr`${isDue} ? length(${blocks}) : 0`),
    filter: [
      { name: "subnet-id", values: [expr`${blocks}[count.index].id`] },
      {
        name: "addresses.private-ip-address",
        values: expr`[for host in range(${ADDRESSES_IN_PREFIX}) : cidrhost(${blocks}[count.index].range, host)]`,
      },
    ],
  }).fqn;
  const withRoom = expr`[for index, found in ${users} : ${blocks}[index].id if length(found.ids) == 0]`;
  return none(
    named(
      group,
      "subnets-without-prefix",
      expr`[for subnet in ${searched} : subnet.id if ${isDue} && !contains(${withRoom}, subnet.id)]`,
    ),
    (ids) =>
      `Prefix delegation is on, but every /28 of ${ids} has an address in use; pods there would get none. Use new subnets or podSubnetIds, or turn it off.`,
  );
}
