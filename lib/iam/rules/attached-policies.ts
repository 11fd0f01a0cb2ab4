// Whether a role that the same stack declares has the managed policies for its job.
import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { argumentOf, declaredResource, isImported, modulesOf, remembered, resourcesOf } from "../../core/introspection";
import { isKnown } from "../../core/text";
import { KNOWN_POLICIES } from "../../facts/permissions";
import { defineCreateRules } from "../../preflight/create-rule";
import { show } from "../../preflight/rule";
import { declaredRole, RoleSubject } from "../existing-role";

const NO_JOIN = "Instances failed to join the kubernetes cluster";

export const LACKS_PERMISSIONS = {
  id: "role-lacks-rights",
  summary: "An IAM role of your own that lacks an IAM permission which its job needs.",
  awsError: NO_JOIN,
};

export const ATTACHED_POLICY_RULES = defineCreateRules<RoleSubject>([
  {
    ...LACKS_PERMISSIONS,
    warning: {
      id: "role-lacks-policy",
      summary: "An IAM role that the stack declares without a managed policy that its job needs.",
      awsError: NO_JOIN,
    },
    concerns: ({ arn, permissions }) => !isKnown(arn) && permissions.length > 0,
    *check(subject) {
      const attached = attachedPoliciesOf(subject);
      if (!attached) return;
      const { option, permissions } = subject;
      for (const { action, policy, alsoIn, harm, applies } of permissions) {
        if (applies?.() === false || [policy, ...alsoIn].some((name) => attached.includes(name))) continue;
        yield {
          option,
          message: `${option} is the role ${declaredRole(subject)?.node.path}, whose policies ${show(attached)} give no IAM permission for ${action}. Unless it has other policies, ${harm}.`,
          fix: `Attach ${policy} to the role.`,
        };
      }
    },
  },
]);

/** The names of the role's policies, if the stack declares the role and the library knows what each of them allows. */
export function attachedPoliciesOf(subject: RoleSubject): string[] | undefined {
  const role = declaredRole(subject);
  // A module may attach a policy.
  if (!role || modulesOf(role).length > 0 || isImported(role) || argumentOf(role, "inline_policy")) return undefined;
  const [listed, attachments] = [argumentOf(role, "managed_policy_arns") ?? [], attachmentsByRole(role)];
  if (!Array.isArray(listed) || attachments.has(undefined)) return undefined;
  const names = [...listed, ...(attachments.get(role) ?? [])].map(
    (arn) => /:iam::aws:policy\/(?:[\w-]+\/)*([\w-]+)$/.exec(String(arn))?.[1] ?? "",
  );
  return names.every((name) => KNOWN_POLICIES.has(name)) ? names : undefined;
}

/** Each role's policy ARNs. An inline policy has none, and one for a role that is named some other way has no key. */
function attachmentsByRole(scope: Construct): Map<TerraformResource | undefined, unknown[]> {
  return remembered(scope, attachmentsByRole, () => {
    const byRole = new Map<TerraformResource | undefined, unknown[]>();
    for (const attachment of resourcesOf(scope, /^aws_iam_(role_polic|policy_att)/)) {
      const role = declaredResource(scope, String(argumentOf(attachment, "role")), "aws_iam_role", "name", "id");
      byRole.set(role, [...(byRole.get(role) ?? []), argumentOf(attachment, "policy_arn")]);
    }
    return byRole;
  });
}
