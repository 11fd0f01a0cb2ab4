// Whether an IAM role of the user's trusts the service account that is to assume it through IRSA.
import { selects, startsLinuxNodes } from "../../cluster-base/scheduling";
import { argumentOf, isKnownAtPlan } from "../../core/introspection";
import { identityOf } from "../../core/names";
import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { defineCreateRules } from "../../preflight/create-rule";
import { show } from "../../preflight/rule";
import { declaredRole, RoleSubject, stackMayChangeRole } from "../existing-role";

const NOT_AUTHORIZED = "Not authorized to perform sts:AssumeRoleWithWebIdentity";

export const IRSA_CREATE_RULES = defineCreateRules<RoleSubject>([
  {
    id: "irsa-role-predates-cluster",
    summary:
      "An existing IAM role, used through IRSA by vpc-cni or the EBS CSI driver of a new cluster. It cannot trust an OIDC issuer that does not exist yet.",
    awsError: NOT_AUTHORIZED,
    concerns: ({ irsa, cluster }) => irsa?.blocksApply === true && cluster._settings.created !== undefined,
    skip: stackMayChangeRole,
    *check({ scope, cluster, option, arn }) {
      if (!isKnownAtPlan(scope, arn) || !startsLinuxNodes(cluster._inventory, scope)) return;
      yield {
        option,
        message: `${option} is ${arn}, whose trust policy cannot name the OIDC issuer of a cluster that does not exist yet, so the add-on's pods would never become ready.`,
        fix: `Remove ${option}, set via to "pod-identity", or declare the role in this stack.`,
      };
    },
  },
]);

export const IRSA_RULES = defineRules<RoleSubject>([
  {
    id: "irsa-trust",
    severity: "error",
    summary:
      "An IAM role for IRSA that the stack declares, whose trust policy has the wrong action, OIDC issuer, condition key or service account.",
    awsError: NOT_AUTHORIZED,
    *check(subject) {
      const role = subject.irsa && declaredRole(subject);
      const [fault, fix] = (role && trustFault(subject, String(argumentOf(role, "assume_role_policy")))) ?? [];
      if (!role || !fault || !fix) return;
      yield {
        option: "roleArn",
        message: `roleArn is the role ${role.node.path}, whose trust policy ${fault}, so the pods would get no AWS credentials.`,
        fix,
      };
    },
  },
]);

/** A search of the policy's text, which judges only what is written out in it. */
function trustFault({ scope, cluster, irsa }: RoleSubject, trust: string): [fault: string, fix: string] | undefined {
  if (/sts:AssumeRole\b/.test(trust) && !/WebIdentity|\*|\$\{/i.test(trust))
    return ["does not allow sts:AssumeRoleWithWebIdentity", "Allow that action to the cluster's oidcProviderArn."];
  const keyedBy = (token: string): boolean =>
    [":sub", ":aud"].some((claim) => trust.includes(identityOf(scope, token) + claim));
  if ([cluster.oidcIssuerUrl, cluster.oidcProviderArn].some(keyedBy))
    return [
      "has a condition key that starts with a URL or an ARN",
      'Start the key with Fn.trimprefix(cluster.oidcIssuerUrl, "https://").',
    ];
  const { region } = cluster._settings.env;
  const regions = [...trust.matchAll(/oidc-provider\/oidc\.eks\.([\w-]+)\./g)].map(([, name]) => name);
  if (isKnown(region) && regions.length > 0 && !regions.includes(region) && !trust.includes("${"))
    return [`trusts only OIDC issuers in ${show(regions)}`, "Trust the cluster's oidcProviderArn."];
  const wanted = `system:serviceaccount:${irsa?.namespace}:${irsa?.serviceAccount}`;
  const subjects = trust.match(/system:serviceaccount:[^"\\]*/g) ?? [];
  if (!isKnown(wanted) || subjects.length === 0 || /StringNot/.test(trust)) return undefined;
  if (subjects.some((subject) => /[$%]|:$/.test(subject) || selects(subject, wanted))) return undefined;
  return [`allows only the subjects ${show(subjects)}`, `Allow "${wanted}".`];
}
