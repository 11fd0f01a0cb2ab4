import { Rule } from "../../preflight/rule";
import { ARN_RULES } from "./arns";
import { EXISTING_ROLE_RULES } from "./existing-roles";
import { POLICY_RULES } from "./policies";
import { IamSubject } from "./subject";

export const IAM_RULES: Rule<IamSubject>[] = [...ARN_RULES, ...EXISTING_ROLE_RULES, ...POLICY_RULES];
