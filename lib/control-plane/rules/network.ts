import { ClusterSettings } from "../../cluster-base/settings";
import { isIpv4Cidr, toBlock } from "../../core/cidr";
import { isKnown } from "../../core/text";
import { PRIVATE_RANGES } from "../../facts/cidr-blocks";
import { REGIONS } from "../../facts/partitions";
import { rangeAround, rangeOverlapping } from "../../network/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";

const MOST_SECURITY_GROUPS = 4;

function literalServiceCidr({ made, ipFamily }: ClusterSettings): string | undefined {
  return ipFamily === "ipv4" && made?.serviceCidr && isIpv4Cidr(made.serviceCidr) ? made.serviceCidr : undefined;
}

export const NETWORK_RULES = defineRules<ClusterSettings>([
  {
    id: "unknown-region",
    severity: "warning",
    summary: "A region that the library's tables do not have.",
    *check({ env: { region } }) {
      if (!isKnown(region) || REGIONS.includes(region)) return;
      const meant = nearest(region, REGIONS);
      yield {
        option: "region",
        message: `region is ${show(region)}, which the library does not know; unless it is new, no call to AWS would succeed.`,
        fix: meant ? `Did you mean ${show(meant)}?` : "Check it with: aws ec2 describe-regions --all-regions",
      };
    },
  },
  {
    id: "control-plane-one-subnet",
    severity: "error",
    summary: "Fewer than two existing subnets for the control plane.",
    awsError: "Subnets specified must be in at least two different AZs",
    *check({ network }) {
      if (!network || network._spec) return;
      const ids = network.controlPlaneSubnetIds;
      if (!isKnown(ids) || new Set(ids).size >= 2) return;
      const option = ids === network.privateSubnetIds ? "nodeSubnetIds" : "controlPlaneSubnetIds";
      yield {
        at: network,
        option,
        message: `${option} is ${show(ids)}; EKS would refuse a control plane that is not in two zones.`,
        fix: "List subnets of two zones or more in controlPlaneSubnetIds.",
      };
    },
  },
  {
    id: "service-cidr-range",
    severity: "error",
    summary: "A `serviceCidr` that is not a private range from /12 to /24.",
    awsError: "must have netmask size between /12 and /24",
    *check(settings) {
      const range = literalServiceCidr(settings);
      if (!range) return;
      const { prefix } = toBlock(range);
      if (prefix >= 12 && prefix <= 24 && rangeAround(range, PRIVATE_RANGES)) return;
      yield {
        option: "serviceCidr",
        message: `serviceCidr is ${show(range)}; EKS takes only /12 to /24, inside one of ${PRIVATE_RANGES.join(", ")}.`,
        fix: 'Use a range such as "172.20.0.0/16", or remove it to let EKS pick one.',
      };
    },
  },
  {
    id: "service-cidr-overlaps-vpc",
    severity: "error",
    summary: "A `serviceCidr` that overlaps a range of the VPC.",
    *check(settings) {
      const [range, spec] = [literalServiceCidr(settings), settings.network?._spec];
      const other = range && spec && rangeOverlapping(range, [spec.cidr, ...spec.secondaryCidrs]);
      if (!other) return;
      yield {
        option: "serviceCidr",
        message: `serviceCidr is ${show(range)}, which overlaps the VPC's range ${other}; EKS would refuse it.`,
        fix: "Use a range outside the VPC, or remove it to let EKS pick one.",
      };
    },
  },
  {
    id: "ipv6-service-cidr",
    severity: "error",
    summary: "A `serviceCidr` on an IPv6 cluster.",
    awsError: "serviceIpv4Cidr cannot be specified",
    *check({ made, ipFamily }) {
      if (ipFamily !== "ipv6" || !isKnown(made?.serviceCidr)) return;
      yield {
        option: "serviceCidr",
        message: `serviceCidr is ${show(made.serviceCidr)}, but ipFamily is "ipv6"; EKS would refuse the pair.`,
        fix: "Remove serviceCidr: EKS picks the range of an IPv6 cluster.",
      };
    },
  },
  {
    id: "ipv6-needs-dual-stack",
    severity: "error",
    summary: "An IPv6 cluster in a `Vpc` that has no IPv6 ranges.",
    *check({ ipFamily, network }) {
      if (ipFamily !== "ipv6" || !network?._spec || network._spec.ipv6) return;
      yield {
        option: "ipFamily",
        message: 'ipFamily is "ipv6", but the VPC is not dual-stack; EKS would refuse its subnets.',
        fix: "Set ipv6 to true on the network.",
      };
    },
  },
  {
    id: "ipv6-in-china",
    severity: "error",
    summary: "An IPv6 cluster in a China region.",
    *check({ ipFamily, env }) {
      if (ipFamily !== "ipv6" || env.partition !== "aws-cn") return;
      yield {
        option: "ipFamily",
        message: `ipFamily is "ipv6", which EKS does not offer in China, where ${env.region} is.`,
        fix: 'Use "ipv4".',
      };
    },
  },
  {
    id: "control-plane-security-groups",
    severity: "error",
    summary: "More than four security groups on the control plane, the library's own counted.",
    *check({ made }) {
      if (!isKnown(made?.securityGroupIds)) return;
      const { privateCidrs, privateSecurityGroupIds } = made.endpoint ?? {};
      const hasOwn = [privateCidrs, privateSecurityGroupIds, made.ingress].some((list) => list?.length);
      const [count, room] = [new Set(made.securityGroupIds).size, MOST_SECURITY_GROUPS - Number(hasOwn)];
      if (count <= room) return;
      const own = hasOwn ? ", and the library adds one for ingress and the private endpoint" : "";
      yield {
        option: "securityGroupIds",
        message: `securityGroupIds has ${count} groups${own}; EKS would refuse more than ${MOST_SECURITY_GROUPS}.`,
        fix: `List at most ${room}.`,
      };
    },
  },
]);
