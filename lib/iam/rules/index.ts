import { Rule } from "../../preflight/rule";
import { ARN_RULES, IamSubject } from "./arns";

export const IAM_RULES: Rule<IamSubject>[] = [...ARN_RULES];
