import { Expr } from "../../core/expr";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

/** The subject is whether the cluster had managed node groups when `AwsAuth` was first planned. */
export const AWS_AUTH_CHECKS = definePlanChecks<Expr<boolean>>([
  {
    id: "aws-auth-exists",
    summary:
      "`AwsAuth` added, without `adopt`, to a cluster where EKS has already created the ConfigMap for managed node groups.",
    awsError: 'configmaps "aws-auth" already exists',
    when: "always",
    check: (hadNodeGroups) =>
      failIf(hadNodeGroups, {
        message:
          "The cluster has managed node groups, so EKS has already created the aws-auth ConfigMap, and creating it again would fail.",
        fix: "Set adopt to true.",
      }),
  },
]);
