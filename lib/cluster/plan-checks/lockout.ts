import { TerraformStack } from "cdktf";
import { Admins } from "../../access/admins";
import { withoutPath } from "../../access/aws-auth-data";
import { SSO_PREFIX } from "../../access/principals";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { usesKubernetesApi } from "../../cluster-base/kubernetes-resources";
import { Expr } from "../../core/expr";
import { tf } from "../../core/functions";
import { isKnown } from "../../core/text";
import { definePlanChecks, failIf } from "../../preflight/plan-check";

interface LockoutSubject {
  readonly cluster: ClusterBase;
  readonly admins: Admins;
}

// It is a postcondition of the record of the first admins. Anyone else may have access that the library cannot see.
export const LOCKOUT_CHECKS = definePlanChecks<LockoutSubject>([
  {
    id: "deployer-locked-out",
    summary:
      "An edit that takes away the access of the IAM principal that runs Terraform, while Terraform manages Kubernetes resources.",
    awsError: "Error: Unauthorized",
    when: "always",
    applies: ({ cluster }) => usesKubernetesApi(cluster),
    check({ cluster, admins }) {
      // The creator keeps the access that EKS gave it until the cluster has access entries.
      const creator = cluster._settings.authenticationMode === "CONFIG_MAP" ? [admins.deployer] : [];
      const isCaller = (arn: Expr<string>): Expr<boolean> => isSamePrincipal(arn, admins.caller);
      const others = Expr.atSynth<string[]>(() => principalsWithAccess(cluster));
      const keepsAccess = tf.concat([...creator, ...admins.arns], others).some(isCaller);
      return failIf(Expr.reference<string[]>("self.input").some(isCaller).and(keepsAccess.not()), {
        message: `${admins.caller} runs this plan and was an admin, but is no longer in admins and has no other access to the cluster. Terraform manages Kubernetes resources there, so every later plan by this principal would fail as Unauthorized.`,
        fix: "Keep it in admins. To remove it on purpose, add its successor first, and run this apply as the successor. If it has access that was granted elsewhere, acknowledge this rule.",
      });
    },
  },
]);

/** The admins whose ARNs are known at plan. Ask at synth. */
export function knownAdmins(cluster: ClusterBase, admins: Admins): string[] {
  const others = cluster._inventory.principals.filter(({ isAdmin, principal }) => isAdmin && isKnown(principal));
  return [...admins.arns, ...others.map(({ principal }) => principal).sort()];
}

function principalsWithAccess(cluster: ClusterBase): string[] {
  const readsAwsAuth = cluster._settings.authenticationMode !== "API";
  return cluster._inventory.principals
    .filter(({ isAdmin, hasGroups, via }) => (isAdmin || hasGroups) && (via === "access-entry" || readsAwsAuth))
    .filter(({ owner, principal }) => isKnown(principal) || TerraformStack.of(owner) === TerraformStack.of(cluster))
    .map(({ principal }) => principal)
    .sort();
}

/** aws-auth names a role without its IAM path, and an access entry may name only its permission set. */
function isSamePrincipal(principal: Expr<string>, arn: string): Expr<boolean> {
  const permissionSet = tf.format("/AWSReservedSSO_%s_", tf.trimprefix(principal, SSO_PREFIX));
  return Expr.of(withoutPath(String(principal)))
    .is(withoutPath(arn))
    .or(tf.strcontains(arn, permissionSet));
}
