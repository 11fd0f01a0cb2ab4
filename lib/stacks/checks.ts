import { Construct } from "constructs";
import { Cluster } from "../cluster/cluster";
import { checksOf } from "../cluster-base/checks";
import { Checks } from "../preflight/checks";
import { STRICT_TAG_RULES } from "../preflight/rules/tags";
import { EksStackProps } from "./options";
import { WITHOUT_AWS_AUTH_CHECKS } from "./plan-checks/aws-auth";
import { STACK_RULES } from "./rules/stack";

export function attachStackChecks(stack: Construct, props: EksStackProps, cluster: Cluster, hasAwsAuth: boolean): void {
  new Checks(stack).rules(STRICT_TAG_RULES, () => ({ tags: props.tags })).rules(STACK_RULES, () => props);
  if (!hasAwsAuth)
    checksOf({ scope: cluster, cluster }).preconditions(cluster.resource, WITHOUT_AWS_AUTH_CHECKS, cluster);
}
