import { TerraformResource } from "cdktf";
import { Subnet } from "../../aws/data-sources";
import { Expr } from "../../core/expr";
import { resolvedArgument } from "../../core/introspection";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

export interface CreatedSubnet {
  readonly resource: TerraformResource;
  /** The option that sets its CIDR block. */
  readonly option: string;
}

export const SUBNET_CIDR_CHANGED = "subnet-cidr-changed";

// The subnet ignores changes to its CIDR block, so `self` has the one that is in AWS.
export const SUBNET_CIDR_CHECKS = definePlanChecks<CreatedSubnet>([
  {
    id: SUBNET_CIDR_CHANGED,
    summary: "Another CIDR block for a subnet that exists, which would replace the subnet and all that runs in it.",
    awsError: "InvalidSubnet.Conflict",
    when: "always",
    check({ resource, option }) {
      const present = Expr.reference<Subnet>("self").get("cidr_block");
      const wanted = resolvedArgument(resource, "cidr_block");
      return failIf(present.isNot(wanted), {
        message: `The CIDR block of the subnet ${resource.node.id} was "${present}" and is now "${wanted}" (${option}). That would replace the subnet with its nodes, load balancers and NAT gateway, and the apply would fail halfway if the old and new CIDR blocks overlap.`,
        fix: "Undo the edit. To do it on purpose, move everything out of the subnet, choose a CIDR block that overlaps no subnet, and acknowledge this rule for one apply.",
      });
    },
  },
]);
