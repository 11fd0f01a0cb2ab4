// Synth cannot know who will deploy, so these wait for the plan.
import { Admins } from "../../access/admins";
import { SSO_PREFIX } from "../../access/principals";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { PrincipalRecord } from "../../cluster-base/inventory";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { isKnown } from "../../core/text";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

interface DeployerSubject {
  readonly cluster: ClusterBase;
  readonly admins: Admins;
}

const isLiteralArn = (principal: string): boolean => isKnown(principal) && !principal.startsWith(SSO_PREFIX);

function accessEntriesOf(cluster: ClusterBase): PrincipalRecord[] {
  return cluster._inventory.principals.filter(({ via }) => via === "access-entry");
}

function literalArns(entries: () => PrincipalRecord[]): Expr<string[]> {
  return Expr.atSynth<string[]>(() =>
    entries()
      .map(({ principal }) => principal)
      .filter(isLiteralArn)
      .sort(),
  );
}

/** Undefined under `CONFIG_MAP`, where the creator is always an admin and there are no access entries. */
function isDeployerListed({ _settings: { created, authenticationMode } }: ClusterBase): boolean | undefined {
  return authenticationMode === "CONFIG_MAP" ? undefined : created?.admins?.includes("deployer") === true;
}

export const DEPLOYER_CHECKS = definePlanChecks<DeployerSubject>([
  {
    id: "deployer-has-entry",
    summary: 'An access entry for the IAM principal that `"deployer"` in `admins` turns out to be.',
    awsError: "The specified access entry resource is already in use on this cluster",
    when: "always",
    check({ cluster, admins: { deployer } }) {
      if (isDeployerListed(cluster) !== true) return undefined;
      return failIf(literalArns(() => accessEntriesOf(cluster)).contains(deployer), {
        message: `"deployer" in admins is ${deployer}, which also has an access entry of its own, and EKS allows one for each principal.`,
        fix: "Remove that access entry.",
      });
    },
  },
  {
    id: "deployer-not-admin",
    summary: "A new cluster with Kubernetes resources, created by an IAM principal that is not among its admins.",
    awsError: "Error: Unauthorized",
    when: "on-create",
    applies: ({ cluster }) => cluster._inventory.has("kubernetes"),
    // A token could depend on the cluster itself, so it cannot stand in the cluster's own precondition.
    skip({ cluster }) {
      const entry = accessEntriesOf(cluster).find(({ isAdmin, principal }) => isAdmin && !isLiteralArn(principal));
      return (
        entry &&
        `The access entry ${entry.owner.node.path} makes an admin of a principal whose ARN is not known at synth.`
      );
    },
    check({ cluster, admins: { deployer, arns } }) {
      if (isDeployerListed(cluster) !== false) return undefined;
      const byEntry = literalArns(() => accessEntriesOf(cluster).filter(({ isAdmin }) => isAdmin));
      return failIf(tf.concat(arns, byEntry).contains(deployer).not(), {
        message: `${deployer} is creating the cluster but is not among its admins, so it could not create the stack's Kubernetes resources.`,
        fix: 'Add "deployer" to admins.',
      });
    },
  },
]);
