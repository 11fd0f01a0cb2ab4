import { Lazy, TerraformResource } from "cdktf";
import { Admins } from "../../access/admins";
import { SSO_PREFIX } from "../../access/principals";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { PrincipalRecord } from "../../cluster-base/inventory";
import { LiveCluster } from "../../cluster-base/live-cluster";
import { addPreconditions } from "../../core/terraform-data";
import { expr, isKnown } from "../../core/text";
import { planCheck } from "../../preflight/plan-check";
import { RuleInfo } from "../../preflight/rule";

const NOT_ADMIN: RuleInfo = {
  id: "deployer-not-admin",
  severity: "error",
  summary: "A new cluster with Kubernetes resources, created by someone who is not among its admins.",
  awsError: "Error: Unauthorized",
};

const TWO_ENTRIES: RuleInfo = {
  id: "deployer-has-entry",
  severity: "error",
  summary: 'An access entry for the principal that `"deployer"` turns out to be.',
  awsError: "The specified access entry resource is already in use on this cluster",
};

export const DEPLOYER_PLAN_CHECKS = [NOT_ADMIN, TWO_ENTRIES];

/** Synth cannot know who will deploy, so these wait for the plan. */
export function checkDeployer(cluster: ClusterBase, resource: TerraformResource, { deployer, arns }: Admins): void {
  const { made, authenticationMode } = cluster._settings;
  if (authenticationMode === "CONFIG_MAP") return;
  const entries = (): PrincipalRecord[] => cluster._inventory.principals.filter(({ via }) => via === "access-entry");
  const isArn = (principal: string): boolean => isKnown(principal) && !principal.startsWith(SSO_PREFIX);
  const demand = (rule: RuleInfo, condition: () => string | undefined, errorMessage: string): void => {
    const produce = (): string => condition() ?? expr`${deployer} != ""`;
    addPreconditions(
      resource,
      ...planCheck(cluster, rule, () => ({ condition: Lazy.stringValue({ produce }), errorMessage })),
    );
  };

  if (made?.admins?.includes("deployer")) {
    const others = (): string[] =>
      entries()
        .map(({ principal }) => principal)
        .filter(isArn)
        .sort();
    const message = `"deployer" in admins is ${deployer}, which also has an access entry; EKS allows one. Remove that entry.`;
    return demand(TWO_ENTRIES, () => expr`!contains(${others()}, ${deployer})`, message);
  }
  cluster._inventory.whenNeeded(["kubernetes"], () => {
    const live = LiveCluster.of(cluster, cluster).clusters;
    const condition = (): string | undefined => {
      const able = entries()
        .filter(({ isAdmin }) => isAdmin)
        .map(({ principal }) => principal);
      // A token could depend on the cluster itself, so it cannot stand in the cluster's own precondition.
      return able.every(isArn)
        ? expr`length(${live}) > 0 || contains(${[...arns, ...able.sort()]}, ${deployer})`
        : undefined;
    };
    demand(
      NOT_ADMIN,
      condition,
      `${deployer} is creating the cluster but is not among its admins, so it could not write the stack's Kubernetes resources. Add "deployer" to admins.`,
    );
  });
}
