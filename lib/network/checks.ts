import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { Checks } from "../preflight/checks";
import { ExistingVpcOptions } from "./existing-vpc-options";
import { ZONE_CHECKS } from "./plan-checks/zones";
import { VPC_RULES } from "./rules";
import { EXISTING_VPC_RULES } from "./rules/existing";
import { VpcSpec } from "./vpc-spec";
import { ZoneSlot } from "./zones";

export function attachVpcChecks(vpc: Construct, env: Environment, spec: VpcSpec, slots: ZoneSlot[]): void {
  const { region, provider } = env;
  const checks = new Checks(vpc, { provider }).rules(VPC_RULES, () => ({ ...spec, region }));
  for (const slot of slots) checks.preconditions(slot.record, ZONE_CHECKS, { ...slot, spec, region });
}

export function attachExistingVpcChecks(vpc: Construct, options: ExistingVpcOptions): void {
  new Checks(vpc).rules(EXISTING_VPC_RULES, () => options);
}
