// Whether a role that the user brings trusts the service account that is to assume it by IRSA.
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { ClusterBase } from "../../cluster-base/cluster-base";
import { refuseWhileNew } from "../../cluster-base/inspection";
import { needsCni } from "../../cluster-base/inventory";
import { selects } from "../../cluster-base/scheduling";
import { argumentsOf, declaredRole } from "../../core/declared";
import { isKnownAtPlan } from "../../core/known-at-plan";
import { identityOf } from "../../core/names";
import { Condition } from "../../core/terraform-data";
import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { errorRule, show } from "../../preflight/rule";

export interface IrsaSubject {
  readonly scope: Construct;
  readonly cluster: ClusterBase;
  readonly arn: string;
  readonly namespace: string;
  readonly serviceAccount: string;
}

const PREDATES = errorRule(
  "irsa-role-predates-cluster",
  "A role made elsewhere, given by IRSA to vpc-cni or the EBS driver of a new cluster, whose issuer it cannot trust yet.",
  "Not authorized to perform sts:AssumeRoleWithWebIdentity",
);

const NO_PROVIDER = errorRule(
  "irsa-provider-missing",
  "IRSA for vpc-cni or the EBS driver of a new cluster with `oidcProvider: false`, where the stack makes no provider.",
  "No OpenIDConnect provider found in your account",
);

export const IRSA_PLAN_CHECKS = [PREDATES, NO_PROVIDER];

/** Without nodes, an add-on turns active before any of its pods asks for a role. */
function startsNodes(scope: Construct, { _inventory: inventory }: ClusterBase): boolean {
  return inventory.compute.some(
    (compute) =>
      needsCni(compute) &&
      compute.startsWithNodes &&
      compute.platform === "linux" &&
      TerraformStack.of(compute.owner) === TerraformStack.of(scope),
  );
}

/** For pods that must have their role before the apply can end. */
export function providerConditions(scope: Construct, cluster: ClusterBase, usesIrsa: () => boolean): Condition[] {
  if (cluster._settings.made?.oidcProvider !== false) return [];
  const applies = (): boolean => usesIrsa() && startsNodes(scope, cluster);
  return refuseWhileNew(
    scope,
    cluster,
    { rule: NO_PROVIDER, madeBy: /^aws_iam_openid_connect_provider$/, applies },
    "It gets its role by IRSA, but oidcProvider is false, and a new cluster can have no provider yet; its pods would never turn ready. Remove oidcProvider, or declare the provider in this stack.",
  );
}

/** For the same pods, with a role of the user's. */
export function predatingConditions({ scope, cluster, arn }: IrsaSubject): Condition[] {
  const applies = (): boolean => isKnownAtPlan(scope, arn) && startsNodes(scope, cluster);
  return refuseWhileNew(
    scope,
    cluster,
    { rule: PREDATES, madeBy: /^aws_iam_role$/, applies },
    `roleArn is ${arn}, which cannot trust the issuer of a cluster that does not exist yet; the add-on's pods would never turn ready. Remove roleArn, use via "pod-identity", or declare the role in this stack.`,
  );
}

/** A search of the policy's text, which judges only what is written out in it. */
function trustFault(
  { scope, cluster, namespace, serviceAccount }: IrsaSubject,
  trust: string,
): [string, string] | undefined {
  if (/sts:AssumeRole\b/.test(trust) && !/WebIdentity|\*|\$\{/i.test(trust))
    return ["does not allow sts:AssumeRoleWithWebIdentity", "Allow that action to the cluster's oidcProviderArn."];
  const keyedBy = (token: string): boolean =>
    [":sub", ":aud"].some((claim) => trust.includes(identityOf(scope, token) + claim));
  if ([cluster.oidcIssuerUrl, cluster.oidcProviderArn].some(keyedBy))
    return [
      "has a condition key that starts with a URL or an ARN",
      'Start it with Fn.trimprefix(cluster.oidcIssuerUrl, "https://").',
    ];
  const { region } = cluster._settings.env;
  const regions = [...trust.matchAll(/oidc-provider\/oidc\.eks\.([\w-]+)\./g)].map(([, name]) => name);
  if (isKnown(region) && regions.length > 0 && !regions.includes(region) && !trust.includes("${"))
    return [`trusts only issuers in ${show(regions)}`, "Trust the cluster's oidcProviderArn."];
  const wanted = `system:serviceaccount:${namespace}:${serviceAccount}`;
  const subjects = trust.match(/system:serviceaccount:[^"\\]*/g) ?? [];
  if (!isKnown(wanted) || subjects.length === 0 || /StringNot/.test(trust)) return undefined;
  if (subjects.some((subject) => /[$%]|:$/.test(subject) || selects(subject, wanted))) return undefined;
  return [`admits only ${show(subjects)}`, `Admit "${wanted}".`];
}

export const IRSA_RULES = defineRules<IrsaSubject>([
  {
    id: "irsa-trust",
    severity: "error",
    summary:
      "A role for IRSA that the stack declares, whose trust policy has the wrong action, issuer, key or service account.",
    awsError: "Not authorized to perform sts:AssumeRoleWithWebIdentity",
    *check(subject) {
      const role = declaredRole(subject.scope, subject.arn);
      const [fault, fix] = (role && trustFault(subject, String(argumentsOf(role).assume_role_policy))) ?? [];
      if (!role || !fault || !fix) return;
      yield {
        option: "roleArn",
        message: `roleArn is the role ${role.node.path}, whose trust policy ${fault}; the pods would get no credentials.`,
        fix,
      };
    },
  },
]);
