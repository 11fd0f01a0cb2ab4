import { ClusterSettings } from "../../cluster-base/settings";
import { isIpv4Cidr, toBlock } from "../../core/cidr";
import { PRIVATE_RANGES } from "../../facts/cidr-blocks";
import { cidrContaining, cidrOverlapping } from "../../network/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";

function literalServiceCidr({ created, ipFamily }: ClusterSettings): string | undefined {
  return ipFamily === "ipv4" && created?.serviceCidr && isIpv4Cidr(created.serviceCidr)
    ? created.serviceCidr
    : undefined;
}

export const SERVICE_CIDR_RULES = defineRules<ClusterSettings>([
  {
    id: "service-cidr-range",
    severity: "error",
    summary: "`serviceCidr` is not a private CIDR block with a size from /12 to /24.",
    awsError: "must have netmask size between /12 and /24",
    *check(settings) {
      const cidr = literalServiceCidr(settings);
      if (!cidr) return;
      const { prefix } = toBlock(cidr);
      if (prefix >= 12 && prefix <= 24 && cidrContaining(cidr, PRIVATE_RANGES)) return;
      yield {
        option: "serviceCidr",
        message: `serviceCidr is ${show(cidr)}, but EKS requires a CIDR block with a size from /12 to /24 within one of ${PRIVATE_RANGES.join(", ")}.`,
        fix: 'Use a CIDR block such as "172.20.0.0/16", or remove serviceCidr to let EKS choose one.',
      };
    },
  },
  {
    id: "service-cidr-overlaps-vpc",
    severity: "error",
    summary: "`serviceCidr` overlaps a CIDR block of the VPC.",
    *check(settings) {
      const [cidr, vpc] = [literalServiceCidr(settings), settings.network?._spec];
      const overlapped = cidr && vpc && cidrOverlapping(cidr, [vpc.cidr, ...vpc.secondaryCidrs]);
      if (!overlapped) return;
      yield {
        option: "serviceCidr",
        message: `serviceCidr is ${show(cidr)}, which overlaps the VPC's CIDR block ${overlapped}, so EKS would refuse the cluster.`,
        fix: "Use a CIDR block outside the VPC, or remove serviceCidr to let EKS choose one.",
      };
    },
  },
]);
