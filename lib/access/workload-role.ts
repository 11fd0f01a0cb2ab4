import type { EksPodIdentityAssociation } from "@cdktf/provider-aws/lib/eks-pod-identity-association";
import type { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import type { ServiceAccountV1 } from "@cdktf/provider-kubernetes/lib/service-account-v1";
import { Construct } from "constructs";
import { madeRole } from "../aws/role";
import { readProps } from "../preflight/props";
import { attachWorkloadRoleChecks } from "./checks";
import { WorkloadRoleProps } from "./options";
import { declarePodRole } from "./pod-role";
import { PRESETS } from "./presets";
import { bindServiceAccount, declareServiceAccount, roleAnnotations } from "./service-account";

/** An IAM role that the pods of one service account get, by Pod Identity or IRSA. */
export class WorkloadRole extends Construct {
  /** The `aws_iam_role`. */
  public readonly role: IamRole;

  /** The role's ARN. */
  public readonly roleArn: string;

  /** The role's name. */
  public readonly roleName: string;

  /** The `aws_eks_pod_identity_association`, unless the role is for IRSA. */
  public readonly association?: EksPodIdentityAssociation;

  /** The `kubernetes_service_account_v1`, with `createServiceAccount`. */
  public readonly serviceAccount?: ServiceAccountV1;

  /** The annotations that a service account of your own needs. Pod Identity needs none. */
  public readonly serviceAccountAnnotations: Record<string, string>;

  public constructor(scope: Construct, id: string, props: WorkloadRoleProps) {
    super(scope, id);
    const options = readProps(this, "WorkloadRoleProps", props);
    const { name = id, via = "pod-identity" } = options;
    const preset = options.preset && PRESETS[options.preset];
    const { cluster, namespace = preset?.namespace ?? "", serviceAccount = preset?.serviceAccount ?? "" } = options;
    const account = { ...options, namespace, serviceAccount, via };
    const role = declarePodRole(this, { ...account, purpose: name, via: () => via });
    if (preset) role.addPolicy("preset", preset.statements(cluster._settings, options.resourceArns ?? []));
    cluster._settings.network?._reach(preset?.endpoints ?? []);
    this.role = role.resource;
    this.roleArn = role.arn;
    this.roleName = role.resource.name;
    this.association = bindServiceAccount(this, account, madeRole(role));
    this.serviceAccount = options.createServiceAccount ? declareServiceAccount(this, account, role.arn) : undefined;
    this.serviceAccountAnnotations = roleAnnotations(via, role.arn);
    attachWorkloadRoleChecks(this, options);
  }
}
