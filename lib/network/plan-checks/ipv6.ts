import { Latch } from "../../core/lifecycle";
import { definePlanChecks, failIf } from "../../preflight/plan-check";
import { VpcSpec } from "../vpc-spec";

export const IPV6_REMOVED = "vpc-ipv6-removed";

export const IPV6_CHECKS = definePlanChecks<VpcSpec>([
  {
    id: IPV6_REMOVED,
    summary: "`ipv6` turned off for a VPC whose subnets have IPv6 CIDR blocks.",
    awsError: "InvalidCidrBlock.InUse",
    when: "always",
    check: ({ ipv6 }) =>
      ipv6
        ? undefined
        : failIf(Latch.WAS_ON, {
            message:
              "ipv6 was true and is now false. Terraform would release the VPC's IPv6 CIDR block before those of its subnets, which EC2 refuses, and whatever has an IPv6 address there would lose it.",
            fix: 'Undo the edit. To make it on purpose, unassign the IPv6 addresses, run "aws ec2 disassociate-subnet-cidr-block" for each subnet, and acknowledge this rule for one apply.',
          }),
  },
]);
