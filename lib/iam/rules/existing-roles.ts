import { isServiceLinkedRole } from "../../facts/access";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { IamSubject, literalArnsOf } from "./subject";

export const EXISTING_ROLE_RULES = defineRules<IamSubject>([
  {
    id: "service-linked-role",
    severity: "error",
    summary:
      "A service-linked role, such as AWSServiceRoleForAmazonEKS, is used as the IAM role of a cluster, of nodes or of pods.",
    awsError: "could not be assumed because it does not exist or the trusted entity is not correct",
    *check({ roles }) {
      for (const { option, arn } of literalArnsOf(roles).filter(({ arn }) => isServiceLinkedRole(arn)))
        yield {
          option,
          message: `${option} is ${show(arn)}, a service-linked role. AWS reserves such roles for its own use, so EKS would refuse it.`,
          fix: `Use an IAM role that you manage, or remove ${option} to have a role created.`,
        };
    },
  },
  {
    id: "rights-on-own-role",
    severity: "error",
    summary:
      "`policyArns` or `statements` is set together with an existing IAM role, which the library never modifies.",
    *check({ roles, policyArns = [], statements = [] }) {
      // The policies are not meant for a nested role, such as autoMode.nodeRoleArn.
      const roleOption = Object.keys(roles).find((option) => roles[option] !== undefined && !option.includes("."));
      if (!roleOption) return;
      for (const [option, permissions] of Object.entries({ policyArns, statements })) {
        if (permissions.length === 0) continue;
        yield {
          option,
          message: `${option} cannot be used with ${roleOption}: existing IAM roles are never modified.`,
          fix: `Attach the policies to that role, or remove ${roleOption} to have a role created.`,
        };
      }
    },
  },
]);
