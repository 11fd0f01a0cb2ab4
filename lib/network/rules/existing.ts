import { knownItems } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { ExistingVpcOptions } from "../existing-vpc-options";

const LISTS = ["nodeSubnetIds", "controlPlaneSubnetIds", "publicSubnetIds", "podSubnetIds"] as const;

export const EXISTING_VPC_RULES = defineRules<ExistingVpcOptions>([
  {
    id: "existing-subnets-empty",
    severity: "error",
    summary: "An empty `nodeSubnetIds` or `podSubnetIds`.",
    *check(options) {
      for (const [option, user, fix] of [
        ["nodeSubnetIds", "nodes", "List the subnets that nodes run in."],
        ["podSubnetIds", "pods", "List one subnet for each of the nodes' zones, or remove the option."],
      ] as const) {
        if (options[option]?.length === 0)
          yield { option, message: `${option} is []; ${user} would have no subnet.`, fix };
      }
    },
  },
  {
    id: "existing-subnet-repeated",
    severity: "warning",
    summary: "A subnet that one list names twice.",
    *check(options) {
      for (const option of LISTS) {
        for (const [id] of repeats(knownItems(options[option]), String)) {
          yield {
            option,
            message: `${option} has ${show(id)} twice; it counts once, so a zone may be missing.`,
            fix: "Name each subnet once.",
          };
        }
      }
    },
  },
]);
