import { filters, INSTANCE_TYPE_OFFERINGS } from "../../aws/data-sources";
import { Expr } from "../../core/expr";
import { isSet, tf } from "../../core/functions";
import { DataSources } from "../../preflight/data-sources";
import { definePlanChecks, failIfAny, Failure } from "../../preflight/plan-check";
import { NodeGroupSpec } from "../spec";
import { candidateSubnets, NodeGroupPlanSubject } from "./subject";

const NOT_OFFERED = {
  id: "instance-type-not-offered",
  summary:
    "An instance type that the region does not offer, or an Availability Zone that offers none of a node group's instance types.",
  awsError: "The specified instance type c6i.xlarge is not valid",
};

export const INSTANCE_TYPE_CHECKS = definePlanChecks<NodeGroupPlanSubject>([
  {
    ...NOT_OFFERED,
    when: "always",
    check({ spec, placement: { zones } }, aws) {
      const types = typesOf(spec);
      if (types.length === 0) return undefined;
      const inRegion = failIfAny(tf.setsubtract(types, offered(aws, types, "instance_types")), (missing) => ({
        message: `instanceTypes has ${missing}, which this region does not offer, so AWS would refuse the node group.`,
        fix: "Check the spelling, or use another instance type.",
      }));
      return zones ? [inRegion, unlessOfferedIn(Expr.of(zones), types, aws)] : inRegion;
    },
  },
  {
    ...NOT_OFFERED,
    when: "on-create",
    check(subject, aws) {
      const { zones, existingSubnetIds } = subject.placement;
      const types = typesOf(subject.spec);
      if (types.length === 0 || zones || !existingSubnetIds?.length) return undefined;
      // An Outpost has instance types of its own.
      const inRegion = candidateSubnets(subject).where((subnet) => isSet(subnet.get("outpost_arn")).not());
      return unlessOfferedIn(inRegion.pluck("availability_zone"), types, aws);
    },
  },
]);

function typesOf({ props }: NodeGroupSpec): string[] {
  return [...new Set(props.instanceTypes)].sort();
}

function offered(aws: DataSources, types: string[], attribute: "instance_types" | "locations"): Expr<string[]> {
  const args = { locationType: "availability-zone", ...filters({ "instance-type": types }) };
  return tf.flatten(aws.read(INSTANCE_TYPE_OFFERINGS, args).pluck(attribute));
}

function unlessOfferedIn(zones: Expr<string[]>, types: string[], aws: DataSources): Failure {
  return failIfAny(tf.setsubtract(zones, offered(aws, types, "locations")), (missing) => ({
    message: `None of instanceTypes (${types.join(", ")}) is offered in ${missing}, so instances would fail to launch there.`,
    fix: "Add an instance type that is offered there, or set zones to leave that Availability Zone out.",
  }));
}
