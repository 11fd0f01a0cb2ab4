import { defineRules } from "../../preflight/catalog";
import { repeatedItemRule } from "../../preflight/repeated-item-rule";
import { ExistingVpcOptions } from "../existing-vpc-options";

const SUBNET_OPTIONS = ["nodeSubnetIds", "controlPlaneSubnetIds", "publicSubnetIds", "podSubnetIds"] as const;

export const EXISTING_VPC_RULES = defineRules<ExistingVpcOptions>([
  {
    id: "existing-subnets-empty",
    severity: "error",
    summary: "`nodeSubnetIds` or `podSubnetIds` of an existing VPC is an empty list.",
    *check(options) {
      for (const [option, usedBy, fix] of [
        ["nodeSubnetIds", "nodes", "List the subnets in which nodes should run."],
        ["podSubnetIds", "pods", "List one subnet for each Availability Zone that has nodes, or remove podSubnetIds."],
      ] as const) {
        if (options[option]?.length === 0)
          yield { option, message: `${option} is an empty list, so ${usedBy} would have no subnet to run in.`, fix };
      }
    },
  },
  repeatedItemRule(
    {
      id: "existing-subnet-repeated",
      severity: "warning",
      summary: "A list of existing subnets has the same subnet ID more than once.",
    },
    (options) =>
      SUBNET_OPTIONS.map((option) => ({
        option,
        items: options[option],
        noun: "subnet",
        outcome: "If you meant another subnet, its Availability Zone would not be used.",
      })),
  ),
]);
