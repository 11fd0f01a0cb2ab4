import { Subnet } from "../../aws/data-sources";
import { Expr } from "../../core/expr";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";

interface SubnetsSubject {
  /** Who runs in them, as in "the control plane". */
  readonly user: string;
  readonly subnets: () => Expr<Subnet[]>;
  readonly vpcId: string;
}

export const SUBNET_VPC_CHECKS = definePlanChecks<SubnetsSubject>([
  {
    id: "subnet-in-other-vpc",
    summary: "An existing subnet that is not in the cluster's VPC.",
    when: "always",
    check: ({ user, subnets, vpcId }) =>
      failIfAny(
        subnets()
          .where((subnet) => subnet.get("vpc_id").isNot(vpcId))
          .pluck("id"),
        (ids) => ({
          message: `The subnets of ${user} include ${ids}, outside the cluster's VPC ${vpcId}. EKS requires all subnets to be in that VPC.`,
          fix: "Use subnets of the cluster's VPC.",
        }),
      ),
  },
]);
