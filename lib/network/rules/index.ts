import { RANGE_RULES } from "./cidr-blocks";
import { SERVICE_RULES } from "./services";
import { VpcRule } from "./subject";
import { SUBNET_RULES } from "./subnets";
import { ZONE_RULES } from "./zones";

export { EXISTING_VPC_RULES } from "./existing";

export const VPC_RULES: VpcRule[] = [...RANGE_RULES, ...ZONE_RULES, ...SUBNET_RULES, ...SERVICE_RULES];
