import { Construct } from "constructs";
import { grantCniPermissions } from "../access/cni-permissions";
import { declarePodRole, Via } from "../access/pod-role";
import { givenOrMade, RoleRef } from "../aws/role";
import { runsOnFargate } from "../cluster-base/scheduling";
import { Condition } from "../core/terraform-data";
import { KnownAddon } from "../facts/addons";
import { Permission, PERMISSIONS } from "../facts/permissions";
import { checkOwnRole, POD_IDENTITY } from "../iam/plan-checks/roles";
import { providerConditions } from "../iam/rules/irsa";
import { AddonProps } from "./options";

export interface AddonIdentity {
  readonly role: RoleRef;
  readonly serviceAccount?: string;
  via(): Via;
}

/** The role of an add-on that calls AWS, and how its pods get it. */
export function declareIdentity(
  scope: Construct,
  name: string,
  known: KnownAddon,
  props: AddonProps,
): AddonIdentity | undefined {
  const { cluster, serviceAccount = known.serviceAccount, namespace = known.namespace ?? "kube-system" } = props;
  const inventory = cluster._inventory;
  const hasRights =
    name === "vpc-cni" || [known.policies, props.policyArns, props.statements].some((rights) => rights?.length);
  if (props.roleArn === undefined && !(props.createRole !== false && hasRights && serviceAccount)) return undefined;

  const lacksPodIdentity = (): boolean | undefined =>
    (known.deployment && runsOnFargate(inventory, namespace)) ||
    (known.runsOnWindows && inventory.has("windows-nodes"));
  const settled = props.via ?? (known.prefersIrsa ? "irsa" : undefined);
  const via = (): Via => settled ?? (lacksPodIdentity() ? "irsa" : "pod-identity");
  const role = givenOrMade(props.roleArn, () => {
    const { irsaSubject, policies: managedPolicies } = known;
    const made = declarePodRole(scope, {
      ...props,
      purpose: name,
      namespace,
      serviceAccount: serviceAccount ?? "",
      irsaSubject,
      managedPolicies,
      via,
    });
    if (name === "vpc-cni") grantCniPermissions(made, cluster._settings);
    return made;
  });
  if (serviceAccount) inventory.serviceAccounts.push({ owner: scope, namespace, name: serviceAccount, via });
  if (settled !== "irsa") inventory.need("pod-identity");
  return { role, serviceAccount, via };
}

/** The add-ons whose pods turn ready only once they have called AWS. */
const VITAL_RIGHTS = new Map<string, Permission>([
  ["vpc-cni", PERMISSIONS.cni],
  ["aws-ebs-csi-driver", PERMISSIONS.ebs],
]);

/** Checks a role that the user gives the add-on. */
export function checkIdentity(scope: Construct, name: string, known: KnownAddon, props: AddonProps): void {
  const { cluster, roleArn, via, namespace = known.namespace ?? "kube-system" } = props;
  const { serviceAccount } = known;
  const right = VITAL_RIGHTS.get(name);
  checkOwnRole(scope, cluster, {
    option: "roleArn",
    arn: roleArn,
    trustee: via === "pod-identity" ? POD_IDENTITY : undefined,
    irsa:
      via === "irsa" && serviceAccount ? { namespace, serviceAccount, blocksApply: right !== undefined } : undefined,
    rights: right && [right],
  });
}

export function identityConditions(
  scope: Construct,
  name: string,
  { cluster }: AddonProps,
  identity?: AddonIdentity,
): Condition[] {
  return identity && VITAL_RIGHTS.has(name) ? providerConditions(scope, cluster, () => identity.via() === "irsa") : [];
}
