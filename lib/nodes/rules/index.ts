import { IMAGE_RULES } from "./ami";
import { AMI_TYPE_RULES } from "./ami-type";
import { BOTTLEROCKET_RULES } from "./bottlerocket";
import { CAPACITY_RULES } from "./capacity";
import { COMPUTE_RULES } from "./compute";
import { DISK_RULES } from "./disk";
import { IGNORED_OPTION_RULES } from "./ignored-options";
import { INSTANCE_TYPE_RULES } from "./instance-types";
import { JOIN_RULES } from "./join";
import { KUBELET_CONFIG_RULES } from "./kubelet-config";
import { KUBELET_FLAG_RULES } from "./kubelet-flags";
import { LABEL_RULES } from "./labels";
import { NETWORKING_RULES } from "./networking";
import { NODE_CONFIG_RULES } from "./node-config";
import { SCRIPT_RULES } from "./scripts";
import { SIZE_RULES } from "./size";
import { NodeGroupRule } from "./subject";
import { TEMPLATE_RULES } from "./template";
import { USER_DATA_RULES } from "./user-data";
import { VERSION_RULES } from "./version";

export const NODE_GROUP_RULES: NodeGroupRule[] = [
  ...COMPUTE_RULES,
  ...INSTANCE_TYPE_RULES,
  ...IMAGE_RULES,
  ...AMI_TYPE_RULES,
  ...VERSION_RULES,
  ...SIZE_RULES,
  ...CAPACITY_RULES,
  ...IGNORED_OPTION_RULES,
  ...LABEL_RULES,
  ...DISK_RULES,
  ...NETWORKING_RULES,
  ...USER_DATA_RULES,
  ...TEMPLATE_RULES,
  ...JOIN_RULES,
  ...SCRIPT_RULES,
  ...KUBELET_FLAG_RULES,
  ...BOTTLEROCKET_RULES,
  ...NODE_CONFIG_RULES,
  ...KUBELET_CONFIG_RULES,
];
