import { ClusterSettings } from "../../cluster-base/settings";
import { isIpv4Cidr, isIpv6Cidr, sizeOf, toBlock } from "../../core/cidr";
import { isKnown, knownItems } from "../../core/text";
import { DOCUMENTATION_RANGES, PRIVATE_RANGES } from "../../facts/cidr-blocks";
import { rangeAround } from "../../network/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { Problem, repeats, show } from "../../preflight/rule";

const ALLOW_LIST = "endpoint.publicCidrs";
const MOST_PUBLIC_RANGES = 40;

/** The allow-list, where it reaches EKS. */
function allowList({ made }: ClusterSettings): string[] | undefined {
  return made?.endpoint?.publicAccess === false ? undefined : made?.endpoint?.publicCidrs;
}

/** Whether nodes must come through an allow-list that is short of the whole internet. A token may be their address. */
function gatesNodes(settings: ClusterSettings): boolean {
  const list = allowList(settings);
  if (settings.made?.endpoint?.privateAccess !== false || !isKnown(list) || !list.every(isKnown)) return false;
  const addresses = list.filter(isIpv4Cidr).reduce((sum, range) => sum + sizeOf(toBlock(range).prefix), 0);
  return list.length > 0 && addresses < sizeOf(0);
}

function makesNat({ network }: ClusterSettings): boolean {
  return network?._spec !== undefined && network._spec.nat !== "none";
}

function gateProblem(settings: ClusterSettings, outcome: string): Problem {
  return {
    option: ALLOW_LIST,
    message: `${ALLOW_LIST} is ${show(allowList(settings))} and privateAccess is false; ${outcome}.`,
    fix: "Set endpoint.privateAccess to true, so that nodes reach the API inside the VPC.",
  };
}

export const ENDPOINT_RULES = defineRules<ClusterSettings>([
  {
    id: "endpoint-both-off",
    severity: "error",
    summary: "Neither a public nor a private endpoint.",
    *check({ made }) {
      if (made?.endpoint?.publicAccess !== false || made.endpoint.privateAccess !== false) return;
      yield {
        option: "endpoint",
        message: "endpoint.publicAccess and endpoint.privateAccess are both false; EKS would refuse the cluster.",
        fix: "Set one of them to true.",
      };
    },
  },
  {
    id: "allow-list-reserved",
    severity: "error",
    summary: "A private or documentation range in `endpoint.publicCidrs`.",
    awsError: "The following CIDRs are not allowed in publicAccessCidrs",
    *check(settings) {
      for (const range of knownItems(allowList(settings)).filter(isIpv4Cidr)) {
        const block = rangeAround(range, [...PRIVATE_RANGES, ...DOCUMENTATION_RANGES]);
        if (!block) continue;
        yield {
          option: ALLOW_LIST,
          message: `${ALLOW_LIST} has ${show(range)}, from the reserved block ${block}; EKS would refuse it.`,
          fix: "List the public addresses that your traffic comes from. Private ranges go in endpoint.privateCidrs.",
        };
      }
    },
  },
  {
    id: "allow-list-too-long",
    severity: "error",
    summary: `More than ${MOST_PUBLIC_RANGES} ranges in \`endpoint.publicCidrs\`.`,
    *check(settings) {
      const count = new Set(knownItems(allowList(settings))).size;
      if (count <= MOST_PUBLIC_RANGES) return;
      yield {
        option: ALLOW_LIST,
        message: `${ALLOW_LIST} has ${count} ranges; EKS would refuse more than ${MOST_PUBLIC_RANGES}.`,
        fix: "Merge neighbouring ranges, or come in through the private endpoint.",
      };
    },
  },
  {
    id: "allow-list-empty",
    severity: "warning",
    summary: "An empty `endpoint.publicCidrs`, which closes nothing.",
    *check(settings) {
      if (allowList(settings)?.length !== 0) return;
      yield {
        option: ALLOW_LIST,
        message: `${ALLOW_LIST} is [], which EKS takes as not given; a new cluster would be open to 0.0.0.0/0.`,
        fix: "List the ranges that may connect, or set endpoint.publicAccess to false.",
      };
    },
  },
  {
    id: "allow-list-repeats",
    severity: "warning",
    summary: "A range that `endpoint.publicCidrs` has twice.",
    *check(settings) {
      for (const [range] of repeats(knownItems(allowList(settings)), String)) {
        yield {
          option: ALLOW_LIST,
          message: `${ALLOW_LIST} has ${show(range)} twice; if another range was meant, it would be shut out.`,
          fix: "List each range once.",
        };
      }
    },
  },
  {
    id: "allow-list-ipv6",
    severity: "error",
    summary: "An IPv6 range in the allow-list of an IPv4 cluster.",
    *check(settings) {
      if (settings.ipFamily === "ipv6") return;
      for (const range of knownItems(allowList(settings)).filter(isIpv6Cidr)) {
        yield {
          option: ALLOW_LIST,
          message: `${ALLOW_LIST} has ${show(range)}; EKS takes IPv6 ranges only for an IPv6 cluster.`,
          fix: "Remove it: this cluster's endpoint has only IPv4 addresses.",
        };
      }
    },
  },
  {
    id: "allow-list-shuts-out-nodes",
    severity: "error",
    summary: "An allow-list with the private endpoint off, behind NAT gateways that the library makes.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check(settings) {
      if (!gatesNodes(settings) || !makesNat(settings)) return;
      yield gateProblem(settings, "nodes would call from the NAT gateways' new addresses, and never join");
    },
  },
  {
    id: "allow-list-may-shut-out-nodes",
    severity: "warning",
    summary: "An allow-list with the private endpoint off, where the nodes' way out is not the library's.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check(settings) {
      if (!gatesNodes(settings) || makesNat(settings)) return;
      yield gateProblem(settings, "nodes only join if the list holds the addresses that they call from");
    },
  },
  {
    id: "allow-list-unused",
    severity: "warning",
    summary: "An allow-list with the public endpoint off.",
    *check({ made }) {
      const { publicAccess, publicCidrs } = made?.endpoint ?? {};
      if (publicAccess !== false || !isKnown(publicCidrs) || publicCidrs.length === 0) return;
      yield {
        option: ALLOW_LIST,
        message: `${ALLOW_LIST} is ${show(publicCidrs)}, but publicAccess is false; the list would let nobody in.`,
        fix: "Set endpoint.publicAccess to true, or list the private endpoint's callers in endpoint.privateCidrs.",
      };
    },
  },
  {
    id: "private-sources-unused",
    severity: "warning",
    summary: "Ranges or groups for a private endpoint that is off.",
    *check({ made }) {
      if (made?.endpoint?.privateAccess !== false) return;
      for (const name of ["privateCidrs", "privateSecurityGroupIds"] as const) {
        const sources = made.endpoint[name];
        if (!sources?.length) continue;
        yield {
          option: `endpoint.${name}`,
          message: `endpoint.${name} is ${show(sources)}, but privateAccess is false; they would have no private endpoint to reach.`,
          fix: `Set endpoint.privateAccess to true, or remove ${name}.`,
        };
      }
    },
  },
  {
    id: "nodes-need-private-endpoint",
    severity: "error",
    summary: "The private endpoint off, with nodes in subnets that have no route to the internet.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check({ made, network, ipFamily }) {
      if (made?.endpoint?.privateAccess !== false || !network?._spec) return;
      const hasPools = made.autoMode !== undefined && made.autoMode.nodePools?.length !== 0;
      // An IPv6 cluster's public endpoint can also be reached through the egress-only gateway.
      const isCutOff = network._spec.nat === "none" && ipFamily === "ipv4";
      const inPrivate = isCutOff && (hasPools || network._tiersInUse.has("private"));
      if (!inPrivate && !network._tiersInUse.has("intra")) return;
      const where = inPrivate ? 'private subnets with nat "none"' : "intra subnets";
      yield {
        option: "endpoint.privateAccess",
        message: `endpoint.privateAccess is false, but nodes in ${where} cannot reach the public endpoint, and would never join.`,
        fix: "Set endpoint.privateAccess to true.",
      };
    },
  },
]);
