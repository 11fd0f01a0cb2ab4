import { filters, SECURITY_GROUPS } from "../../aws/data-sources";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { tf } from "../../core/functions";
import { concat, isKnown } from "../../core/text";
import { definePlanChecks, failIfAny } from "../../preflight/plan-check";

interface SecurityGroupsSubject {
  readonly cluster: ClusterBase;
  readonly securityGroupIds?: string[];
}

/** For the control plane and for node groups. */
export const SECURITY_GROUP_CHECKS = definePlanChecks<SecurityGroupsSubject>([
  {
    id: "security-group-not-in-vpc",
    summary: "A security group that is not in the cluster's VPC.",
    awsError: "are not (in/associated to) the same VPC as the subnets",
    when: "on-create",
    check({ cluster, securityGroupIds: ids = [] }, aws) {
      const vpcId = cluster._settings.network?.vpcId;
      if (vpcId === undefined || (isKnown(ids) && ids.length === 0)) return undefined;
      // Naming the ids makes the read wait for a security group that the stack creates. A filter cannot be empty.
      const found = aws.read(SECURITY_GROUPS, filters({ "vpc-id": [vpcId], "group-id": concat(ids, ["none"]) }));
      return failIfAny(
        found.flatMap((result) => tf.setsubtract(ids, result.get("ids"))),
        (missing) => ({
          message: `securityGroupIds has ${missing}, which is not in the cluster's VPC ${vpcId}, so AWS would refuse it.`,
          fix: "Use a security group of that VPC. If this one is associated with the VPC, acknowledge this rule.",
        }),
      );
    },
  },
]);
