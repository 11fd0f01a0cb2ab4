import { EksAccessEntry } from "@cdktf/provider-aws/lib/eks-access-entry";
import { EksAccessPolicyAssociation } from "@cdktf/provider-aws/lib/eks-access-policy-association";
import { Construct } from "constructs";
import { childOf, folder, idFor } from "../core/names";
import { text, textMap } from "../core/text";
import { readProps } from "../preflight/props";
import { attachAccessEntryChecks } from "./checks";
import { AccessEntryProps, AccessPolicy } from "./options";
import { accessPolicyArn, accessPolicyName, CLUSTER_ADMIN_POLICY, SSO_PREFIX } from "./principals";
import { ssoRoleArn } from "./sso-role";

/** Access to a cluster for one IAM role or user, with its access policies. */
export class AccessEntry extends Construct {
  /** The `aws_eks_access_entry`. */
  public readonly resource: EksAccessEntry;

  /** An `aws_eks_access_policy_association` for each policy. */
  public readonly associations: EksAccessPolicyAssociation[];

  /** The role or user. */
  public readonly principalArn: string;

  public constructor(scope: Construct, id: string, props: AccessEntryProps) {
    super(scope, id);
    const options = readProps(this, "AccessEntryProps", props);
    const { cluster, ssoPermissionSet = "", policies = [], groups = [] } = options;
    const { env } = cluster._settings;
    const principal = options.principalArn ?? SSO_PREFIX + ssoPermissionSet;
    // The address follows the principal, not this construct's id: under a new address the same entry would collide with itself.
    const home = folder(folder(cluster._homeIn(this), "access"), idFor(this, principal));
    this.principalArn = options.principalArn ?? ssoRoleArn(home, env, ssoPermissionSet);
    const common = { provider: env.provider, clusterName: cluster.clusterName };
    this.resource = childOf(home, "Resource", (entryId) => {
      return new EksAccessEntry(home, entryId, {
        ...common,
        principalArn: this.principalArn,
        userName: options.username && text(options.username),
        kubernetesGroups: groups.map(text),
        tags: textMap(options.tags),
      });
    });
    cluster.ready.join(this.resource);
    this.associations = policies.map((policy) => {
      const association = childOf(home, idFor(this, accessPolicyName(policy.name)), (policyId) => {
        return new EksAccessPolicyAssociation(home, policyId, {
          ...common,
          principalArn: this.resource.principalArn,
          policyArn: accessPolicyArn(env, policy.name),
          accessScope: policy.namespaces
            ? { type: "namespace", namespaces: policy.namespaces.map(text) }
            : { type: "cluster" },
        });
      });
      (makesAdmin(policy) ? cluster.apiReady : cluster.ready).join(association);
      return association;
    });
    cluster._inventory.principals.push({
      owner: this,
      principal,
      via: "access-entry",
      isAdmin: policies.some(makesAdmin),
      hasGroups: groups.length > 0,
    });
    attachAccessEntryChecks(this, this.resource, options);
  }
}

function makesAdmin({ name, namespaces }: AccessPolicy): boolean {
  return accessPolicyName(name) === CLUSTER_ADMIN_POLICY && !namespaces;
}
