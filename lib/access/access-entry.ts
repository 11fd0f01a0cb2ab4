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

/** An EKS access entry for one IAM role or user, with its access policies. */
export class AccessEntry extends Construct {
  /** The `aws_eks_access_entry` resource. */
  public readonly resource: EksAccessEntry;

  /** An `aws_eks_access_policy_association` resource for each access policy. */
  public readonly associations: EksAccessPolicyAssociation[];

  /** The ARN of the IAM role or user. */
  public readonly principalArn: string;

  public constructor(scope: Construct, id: string, props: AccessEntryProps) {
    super(scope, id);
    const options = readProps(this, "AccessEntryProps", props);
    const { cluster, ssoPermissionSet = "", policies = [], groups = [] } = options;
    const { env } = cluster._settings;
    const principal = options.principalArn ?? SSO_PREFIX + ssoPermissionSet;
    // The Terraform address is derived from the principal, not from this construct's ID. After a rename, Terraform
    // would otherwise try to create an entry that already exists.
    const parent = folder(folder(cluster._scopeIn(this), "access"), idFor(this, principal));
    this.principalArn = options.principalArn ?? ssoRoleArn(parent, env, ssoPermissionSet);
    const common = { provider: env.provider, clusterName: cluster.clusterName };
    this.resource = childOf(parent, "Resource", (entryId) => {
      return new EksAccessEntry(parent, entryId, {
        ...common,
        principalArn: this.principalArn,
        userName: options.username && text(options.username),
        kubernetesGroups: groups.map(text),
        tags: textMap(options.tags),
      });
    });
    cluster.ready.join(this.resource);
    this.associations = policies.map((policy) => {
      const association = childOf(parent, idFor(this, accessPolicyName(policy.name)), (policyId) => {
        return new EksAccessPolicyAssociation(parent, policyId, {
          ...common,
          principalArn: this.resource.principalArn,
          policyArn: accessPolicyArn(env, policy.name),
          accessScope: policy.namespaces
            ? { type: "namespace", namespaces: policy.namespaces.map(text) }
            : { type: "cluster" },
        });
      });
      (grantsClusterAdmin(policy) ? cluster.apiReady : cluster.ready).join(association);
      return association;
    });
    cluster._inventory.principals.push({
      owner: this,
      principal,
      via: "access-entry",
      isAdmin: policies.some(grantsClusterAdmin),
      hasGroups: groups.length > 0,
    });
    attachAccessEntryChecks(this, this.resource, options);
  }
}

function grantsClusterAdmin({ name, namespaces }: AccessPolicy): boolean {
  return accessPolicyName(name) === CLUSTER_ADMIN_POLICY && !namespaces;
}
