import type { DataAwsEc2InstanceTypeOfferingsConfig } from "@cdktf/provider-aws/lib/data-aws-ec2-instance-type-offerings";
import { Construct } from "constructs";
import { Environment } from "../../aws/environment";
import { checkWhileNew } from "../../cluster-base/inspection";
import { DataSource } from "../../core/data-source";
import { childOf, folder, hash } from "../../core/names";
import { Condition } from "../../core/terraform-data";
import { expr, text } from "../../core/text";
import { sampleSubnets } from "../../network/existing-subnets";
import { Placement } from "../../network/network-base";
import { planCheck } from "../../preflight/plan-check";
import { isAcknowledged } from "../../preflight/registry";
import { RuleInfo } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";

const NOT_OFFERED: RuleInfo = {
  id: "instance-type-not-offered",
  severity: "error",
  summary: "An instance type that the region lacks, or a zone that offers none of a group's types.",
  awsError: "The specified instance type c6i.xlarge is not valid",
};

/** What only a plan can check of a node group. */
export const NODE_PLAN_CHECKS: RuleInfo[] = [NOT_OFFERED];

/** Preconditions that the region offers each of the group's types, and each of its zones at least one. */
export function offeringConditions(group: Construct, { props }: NodeGroupSpec, placement: Placement): Condition[] {
  const types = [...new Set(props.instanceTypes)].sort();
  if (types.length === 0 || isAcknowledged(group, NOT_OFFERED.id)) return [];
  const { env } = props.cluster._settings;
  const offerings = lookUpOfferings(group, env, types);
  const covers = (wanted: unknown, attribute: string, say: (missing: string) => string): Condition => {
    const missing = expr`setsubtract(${wanted}, ${offerings.getListAttribute(attribute)})`;
    return { condition: expr`length(${missing}) == 0`, errorMessage: say(expr`join(", ", ${missing})`) };
  };
  const inRegion = planCheck(group, NOT_OFFERED, () =>
    covers(
      types,
      "instance_types",
      (missing) =>
        `instanceTypes has ${missing}, which this region does not offer; AWS would refuse the group. Check the spelling, or use another type.`,
    ),
  );
  const inZones = (zones: unknown): Condition =>
    covers(
      zones,
      "locations",
      (missing) =>
        `none of instanceTypes (${types.join(", ")}) is offered in ${missing}; launches there would fail. Use a type that is, or set zones to leave that out.`,
    );
  const { zones, existingSubnetIds: ids } = placement;
  if (zones) return [...inRegion, ...planCheck(group, NOT_OFFERED, () => inZones(zones))];
  if (!ids?.length) return inRegion;
  // An Outpost has types of its own.
  const inSubnets = (isDue: string): Condition =>
    inZones(
      expr`[for subnet in ${sampleSubnets(group, env, ids)} : subnet.availability_zone if ${isDue} && length(compact([subnet.outpost_arn])) == 0]`,
    );
  return [...inRegion, ...checkWhileNew(group, props.cluster, { rule: NOT_OFFERED }, inSubnets)];
}

/** A stack looks each list of types up once. */
function lookUpOfferings(scope: Construct, env: Environment, types: string[]): DataSource {
  const here = Environment.of(scope, env.provider);
  const home = folder(here, "offerings");
  return childOf(
    home,
    hash(types.join()),
    (id) =>
      new DataSource<DataAwsEc2InstanceTypeOfferingsConfig>(home, id, "aws_ec2_instance_type_offerings", {
        provider: env.provider,
        locationType: "availability-zone",
        filter: [{ name: "instance-type", values: types.map(text) }],
      }),
  );
}
