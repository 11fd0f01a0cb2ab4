import type { DataAwsIamSessionContextConfig } from "@cdktf/provider-aws/lib/data-aws-iam-session-context";
import { EksAccessEntry } from "@cdktf/provider-aws/lib/eks-access-entry";
import { EksAccessPolicyAssociation } from "@cdktf/provider-aws/lib/eks-access-policy-association";
import { TerraformIterator, Token } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../cluster-base/cluster-base";
import { LiveCluster } from "../cluster-base/live-cluster";
import { isBeingImported } from "../control-plane/plan-checks/state";
import { DataSource } from "../core/data-source";
import { Expr } from "../core/expr";
import { takeOver } from "../core/moves";
import { freeze } from "../core/terraform-data";
import { deferred, expr, textMap } from "../core/text";
import { ADMINS_ID, entryPath, scopeChanges } from "./addresses";
import { attachAdminChecks } from "./checks";
import { guardPermissionSet } from "./guards";
import { accessPolicyArn, CLUSTER_ADMIN_POLICY, SSO_PREFIX } from "./principals";
import { waitForAccess } from "./propagation";
import { ssoRoleArn } from "./sso-role";

const FOUND_RUNNING = "found-running";

/** The administrators of a cluster that the library creates. In the `CONFIG_MAP` mode, `AwsAuth` gives them access. */
export class Admins extends Construct {
  public static of(cluster: ClusterBase): Admins | undefined {
    return cluster.node.tryFindChild(ADMINS_ID) as Admins | undefined;
  }

  /**
   * The IAM principal that created the cluster. It is recorded in the state, so a plan by someone else changes nothing.
   */
  public readonly deployer: string;

  /** The IAM principal that runs this plan. */
  public readonly caller: string;

  /** Whether the cluster was running before the state had any record of it. */
  public readonly predatesState: Expr<boolean>;

  /** Every admin's ARN. */
  public readonly arns: string[];

  public constructor(cluster: ClusterBase) {
    super(cluster, ADMINS_ID);
    const { env, name, authenticationMode, created } = cluster._settings;
    // An assumed-role session's ARN lacks the role's IAM path, so a data source reads the role's ARN.
    const session = new DataSource<DataAwsIamSessionContextConfig>(this, "session", "aws_iam_session_context", {
      provider: env.provider,
      arn: env.callerArn,
    });
    this.caller = session.getStringAttribute("issuer_arn");
    this.deployer = freeze(this, "deployer", this.caller, name);
    // Every state of a cluster has this record, so one that is written while the cluster runs shows a lost state.
    const granted = String(authenticationMode === "CONFIG_MAP");
    const firstSeen = LiveCluster.of(cluster, cluster).isNew.choose<string>(granted, FOUND_RUNNING);
    const input = Token.asString(deferred(() => (isBeingImported(cluster) ? granted : firstSeen)));
    const creatorGrant = freeze(this, "creator-grant", input, name);
    this.predatesState = Expr.of(creatorGrant).is(FOUND_RUNNING);
    this.arns = [...new Set(created?.admins)].sort().map((admin) => {
      if (admin === "deployer") return this.deployer;
      return admin.startsWith(SSO_PREFIX) ? ssoRoleArn(this, env, admin.slice(SSO_PREFIX.length)) : admin;
    });
    if (authenticationMode === "CONFIG_MAP" || this.arns.length === 0) return;

    const common = { provider: env.provider, clusterName: cluster.clusterName };
    // When a CONFIG_MAP cluster turns on access entries, EKS creates the cluster creator's entry itself.
    const arnsWithoutEntry = expr`[for arn in ${this.arns} : arn if !(${creatorGrant} == "true" && arn == ${this.deployer})]`;
    const withoutEntry = TerraformIterator.fromList(Token.asList(arnsWithoutEntry));
    const entries = new EksAccessEntry(this, "entries", {
      ...common,
      forEach: withoutEntry,
      principalArn: withoutEntry.key,
      tags: textMap(created?.tags),
    });
    attachAdminChecks({ scope: this, cluster }, entries, this.arns);
    const allAdmins = TerraformIterator.fromList(Token.asList(expr`${this.arns}`));
    const grants = new EksAccessPolicyAssociation(this, "grants", {
      ...common,
      forEach: allAdmins,
      principalArn: allAdmins.key,
      policyArn: accessPolicyArn(env, CLUSTER_ADMIN_POLICY),
      accessScope: { type: "cluster" },
      dependsOn: [entries, scopeChanges(this, cluster)],
    });
    waitForAccess(this, cluster, grants);
    for (const admin of new Set(created?.admins)) {
      if (admin.startsWith(SSO_PREFIX)) guardPermissionSet(this, cluster, admin.slice(SSO_PREFIX.length), "admins");
      else if (admin !== "deployer") {
        takeOver(entries, { scope: cluster, ids: entryPath(this, admin, "entry"), toKey: admin });
        takeOver(grants, { scope: cluster, ids: entryPath(this, admin, "association"), toKey: admin });
      }
    }
  }
}
