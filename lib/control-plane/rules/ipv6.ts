import { ClusterSettings } from "../../cluster-base/settings";
import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";

export const IPV6_RULES = defineRules<ClusterSettings>([
  {
    id: "ipv6-service-cidr",
    severity: "error",
    summary: "`serviceCidr` is set on an IPv6 cluster.",
    awsError: "serviceIpv4Cidr cannot be specified",
    *check({ created, ipFamily }) {
      if (ipFamily !== "ipv6" || !isKnown(created?.serviceCidr)) return;
      yield {
        option: "serviceCidr",
        message: `serviceCidr is ${show(created.serviceCidr)}, but ipFamily is "ipv6", and EKS accepts a service CIDR block only for an IPv4 cluster.`,
        fix: "Remove serviceCidr. EKS assigns the service CIDR block of an IPv6 cluster.",
      };
    },
  },
  {
    id: "ipv6-needs-dual-stack",
    severity: "error",
    summary: "An IPv6 cluster is in a `Vpc` that has no IPv6 CIDR block.",
    *check({ ipFamily, network }) {
      if (ipFamily !== "ipv6" || !network?._spec || network._spec.ipv6) return;
      yield {
        option: "ipFamily",
        message: 'ipFamily is "ipv6", but the VPC is not dual-stack, so EKS would refuse its subnets.',
        fix: "Set ipv6 to true on the network.",
      };
    },
  },
  {
    id: "ipv6-in-china",
    severity: "error",
    summary: "An IPv6 cluster is in a China Region, where EKS does not support IPv6.",
    *check({ ipFamily, env }) {
      if (ipFamily !== "ipv6" || env.partition !== "aws-cn") return;
      yield {
        option: "ipFamily",
        message: `ipFamily is "ipv6", but ${env.region} is a China Region, where EKS does not support IPv6 clusters.`,
        fix: 'Set ipFamily to "ipv4".',
      };
    },
  },
  {
    id: "ipv6-pod-networking",
    severity: "error",
    summary: "An IPv6 cluster has pod subnets, although VPC CNI custom networking supports only IPv4.",
    *check({ ipFamily, network }) {
      if (ipFamily !== "ipv6" || !network?._podSubnets) return;
      yield {
        option: "ipFamily",
        message:
          'ipFamily is "ipv6", but the network has pod subnets, which need VPC CNI custom networking, and that supports only IPv4.',
        fix: "Remove podCidr or podSubnetIds from the network.",
      };
    },
  },
]);
