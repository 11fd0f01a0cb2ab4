import { ClusterSettings } from "../../cluster-base/settings";
import { isIpv4Cidr, isIpv6Cidr, sizeOf, toBlock } from "../../core/cidr";
import { isKnown, knownItems } from "../../core/text";
import { DOCUMENTATION_RANGES, PRIVATE_RANGES } from "../../facts/cidr-blocks";
import { cidrContaining } from "../../network/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { repeatedItemRule } from "../../preflight/repeated-item-rule";
import { RuleInfo, show } from "../../preflight/rule";
import { unusedOptionRule } from "../../preflight/unused-option-rule";

const option = "endpoint.publicCidrs";
const MAX_PUBLIC_ACCESS_CIDRS = 40;

/** Undefined when public access is disabled, because the list is then not sent to EKS. */
function publicAccessCidrs({ created }: ClusterSettings): string[] | undefined {
  return created?.endpoint?.publicAccess === false ? undefined : created?.endpoint?.publicCidrs;
}

/** Whether the list is known to cover less than the whole internet. A token may be the nodes' own address. */
function isRestricted(cidrs: string[] | undefined): boolean {
  if (!isKnown(cidrs) || !cidrs.every(isKnown)) return false;
  const addresses = cidrs.filter(isIpv4Cidr).reduce((sum, cidr) => sum + sizeOf(toBlock(cidr).prefix), 0);
  return cidrs.length > 0 && addresses < sizeOf(0);
}

const MAY_BLOCK_NODES: RuleInfo = {
  id: "allow-list-may-shut-out-nodes",
  severity: "warning",
  summary:
    "Private endpoint access is disabled, and the public access CIDRs may not include the public IP addresses from which nodes connect.",
  awsError: "Instances failed to join the kubernetes cluster",
};

export const PUBLIC_ACCESS_CIDR_RULES = defineRules<ClusterSettings>([
  {
    id: "allow-list-reserved",
    severity: "error",
    summary: "The public access CIDRs (`endpoint.publicCidrs`) include a private or documentation CIDR block.",
    awsError: "The following CIDRs are not allowed in publicAccessCidrs",
    *check(settings) {
      for (const cidr of knownItems(publicAccessCidrs(settings)).filter(isIpv4Cidr)) {
        const reserved = cidrContaining(cidr, [...PRIVATE_RANGES, ...DOCUMENTATION_RANGES]);
        if (!reserved) continue;
        yield {
          option,
          message: `${option} has ${show(cidr)}, but ${reserved} is reserved, and EKS does not allow it in public access CIDRs.`,
          fix: "List the public IP addresses that your traffic comes from. Private CIDR blocks belong in endpoint.privateCidrs.",
        };
      }
    },
  },
  {
    id: "allow-list-too-long",
    severity: "error",
    summary: `The public access CIDRs (\`endpoint.publicCidrs\`) have more than ${MAX_PUBLIC_ACCESS_CIDRS} entries, a quota that cannot be raised.`,
    *check(settings) {
      const count = new Set(knownItems(publicAccessCidrs(settings))).size;
      if (count <= MAX_PUBLIC_ACCESS_CIDRS) return;
      yield {
        option,
        message: `${option} has ${count} CIDR blocks, but EKS allows at most ${MAX_PUBLIC_ACCESS_CIDRS}.`,
        fix: "Merge adjacent CIDR blocks, or connect through the private endpoint.",
      };
    },
  },
  {
    id: "allow-list-empty",
    severity: "warning",
    summary: "The public access CIDRs (`endpoint.publicCidrs`) are an empty list, which does not restrict access.",
    *check(settings) {
      if (publicAccessCidrs(settings)?.length !== 0) return;
      yield {
        option,
        message: `${option} is an empty list, which EKS treats as not set, so a new cluster's public endpoint would be open to 0.0.0.0/0.`,
        fix: "List the CIDR blocks that may connect, or set endpoint.publicAccess to false.",
      };
    },
  },
  repeatedItemRule(
    {
      id: "allow-list-repeats",
      severity: "warning",
      summary: "The public access CIDRs (`endpoint.publicCidrs`) have the same CIDR block more than once.",
    },
    (settings) => [
      {
        option,
        items: publicAccessCidrs(settings),
        noun: "CIDR block",
        outcome: "If you meant another CIDR block, clients in that one could not reach the Kubernetes API.",
      },
    ],
  ),
  {
    id: "allow-list-ipv6",
    severity: "error",
    summary: "The public access CIDRs (`endpoint.publicCidrs`) of an IPv4 cluster include an IPv6 CIDR block.",
    *check(settings) {
      if (settings.ipFamily === "ipv6") return;
      for (const cidr of knownItems(publicAccessCidrs(settings)).filter(isIpv6Cidr)) {
        yield {
          option,
          message: `${option} has ${show(cidr)}, but EKS accepts IPv6 CIDR blocks only for an IPv6 cluster.`,
          fix: "Remove that CIDR block. This cluster's endpoint has only IPv4 addresses.",
        };
      }
    },
  },
  {
    id: "allow-list-shuts-out-nodes",
    severity: "error",
    summary:
      "Private endpoint access is disabled, and the public access CIDRs do not include the NAT gateways that the library creates.",
    awsError: "Instances failed to join the kubernetes cluster",
    related: [MAY_BLOCK_NODES],
    *check(settings) {
      const cidrs = publicAccessCidrs(settings);
      if (settings.created?.endpoint?.privateAccess !== false || !isRestricted(cidrs)) return;
      const createsNat = (settings.network?._spec?.nat ?? "none") !== "none";
      const outcome = createsNat
        ? "Nodes would connect from the Elastic IP addresses of the new NAT gateways, which are not in that list, so they could not join the cluster"
        : "Nodes can join the cluster only if that list includes the public IP addresses from which they connect";
      yield {
        rule: createsNat ? undefined : MAY_BLOCK_NODES,
        option,
        message: `endpoint.privateAccess is false and ${option} is ${show(cidrs)}. ${outcome}.`,
        fix: "Set endpoint.privateAccess to true, so that nodes reach the Kubernetes API from within the VPC.",
      };
    },
  },
  unusedOptionRule(
    {
      id: "allow-list-unused",
      severity: "warning",
      summary: "The public access CIDRs (`endpoint.publicCidrs`) are set while public endpoint access is disabled.",
    },
    ({ created }) => [
      {
        option,
        value: created?.endpoint?.publicCidrs,
        // A list token may be empty.
        isUnused: created?.endpoint?.publicAccess === false && isKnown(created.endpoint.publicCidrs),
        because: "endpoint.publicAccess is false, so the cluster has no public endpoint",
        fix: "Set endpoint.publicAccess to true, or list the clients of the private endpoint in endpoint.privateCidrs.",
      },
    ],
  ),
]);
