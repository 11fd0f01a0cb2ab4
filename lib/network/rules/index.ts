import { AVAILABILITY_ZONE_RULES } from "./availability-zones";
import { CIDR_BLOCK_RULES } from "./cidr-blocks";
import { FLOW_LOG_RULES } from "./flow-logs";
import { NAT_GATEWAY_RULES } from "./nat-gateways";
import { VpcRule } from "./subject";
import { SUBNET_RULES } from "./subnets";
import { VPC_ENDPOINT_RULES } from "./vpc-endpoints";

export { EXISTING_VPC_RULES } from "./existing";

export const VPC_RULES: VpcRule[] = [
  ...CIDR_BLOCK_RULES,
  ...AVAILABILITY_ZONE_RULES,
  ...SUBNET_RULES,
  ...NAT_GATEWAY_RULES,
  ...VPC_ENDPOINT_RULES,
  ...FLOW_LOG_RULES,
];
