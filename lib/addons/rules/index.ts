import { Rule } from "../../preflight/rule";
import { COREDNS_RULES } from "./coredns";
import { IAM_ROLE_RULES } from "./iam-role";
import { INSTALLATION_RULES } from "./installation";
import { KUBE_PROXY_RULES } from "./kube-proxy";
import { SCHEMA_RULES } from "./schema";
import { AddonSubject } from "./subject";
import { VPC_CNI_RULES } from "./vpc-cni";

export const ADDON_RULES: Rule<AddonSubject>[] = [
  ...INSTALLATION_RULES,
  ...SCHEMA_RULES,
  ...VPC_CNI_RULES,
  ...COREDNS_RULES,
  ...KUBE_PROXY_RULES,
  ...IAM_ROLE_RULES,
];
