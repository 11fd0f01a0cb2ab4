import { defineRules } from "../../preflight/catalog";
import { quotaRule } from "../../preflight/quota-rule";
import { show } from "../../preflight/rule";
import { VpcSubject } from "./subject";

export const NAT_GATEWAY_RULES = defineRules<VpcSubject>([
  {
    id: "nat-without-public-subnets",
    severity: "error",
    summary: "`nat` asks for NAT gateways in a VPC that has no public subnets.",
    *check({ nat, tiers }) {
      if (nat === "none" || tiers.includes("public")) return;
      yield {
        option: "nat",
        message: `nat is ${show(nat)}, but subnetCidrs.publicCidrs is empty. A NAT gateway needs a public subnet, so no NAT gateway would be created.`,
        fix: 'Remove subnetCidrs.publicCidrs, or set nat to "none" and endpoints to true.',
      };
    },
  },
  quotaRule(
    {
      id: "nat-address-quota",
      summary: "The NAT gateways need more Elastic IP addresses than the default quota of 5 for each Region.",
      awsError: "AddressLimitExceeded",
    },
    [
      {
        service: "Amazon EC2",
        name: "EC2-VPC Elastic IPs",
        defaultValue: 5,
        option: "nat",
        count: ({ nat, zoneCount }) => (nat === "per-zone" ? zoneCount : undefined),
        describe: (count) => `nat is "per-zone", which needs ${count} Elastic IP addresses`,
        fix: 'Set nat to "single", use fewer Availability Zones',
      },
    ],
  ),
]);
