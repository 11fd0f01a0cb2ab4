import { ClusterSettings } from "../../cluster-base/settings";
import { Rule } from "../../preflight/rule";
import { ENDPOINT_RULES } from "./endpoint";
import { NETWORK_RULES } from "./network";
import { OPTION_RULES } from "./options";
import { VERSION_RULES } from "./version";

export const CONTROL_PLANE_RULES: Rule<ClusterSettings>[] = [
  ...VERSION_RULES,
  ...NETWORK_RULES,
  ...ENDPOINT_RULES,
  ...OPTION_RULES,
];
