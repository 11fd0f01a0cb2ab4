import { type Identities, type Identity, sessionArn } from "../aws/identities";
import { withoutPath } from "../aws/scope";
import type { Cluster, Review } from "../eks/types";
import { type Handler, jsonReply } from "../host/http";
import { type Attributes, permits } from "./access-policies";
import { readAwsAuth } from "./aws-auth";
import { parseToken } from "./token";

interface User {
  username: string;
  groups: string[];
  extra?: Record<string, string[]>;
}

interface AccessReview {
  extra?: User["extra"];
  resourceAttributes?: Attributes;
  nonResourceAttributes?: Attributes;
}

/** Access entries are eventually consistent: AWS says that one may take several seconds to become effective. */
export const ACCESS_LAG_SECONDS = 2;

const isInEffect = (since: number): boolean => Date.now() / 1000 >= since + ACCESS_LAG_SECONDS;

async function userFor(cluster: Cluster, identity: Identity): Promise<User | undefined> {
  const { arn, account, session = "" } = identity;
  const fill = (name: string): string =>
    name.replaceAll("{{SessionName}}", session).replaceAll("{{AccountID}}", account);
  const mode = cluster.api.accessConfig.authenticationMode;

  const entry = cluster.accessEntries.get(arn);
  if (entry && isInEffect(entry.createdAt))
    return { username: fill(entry.username), groups: entry.kubernetesGroups, extra: { entry: [arn] } };
  if (mode === "API") return undefined;
  if (mode === "CONFIG_MAP" && cluster.creator === arn) {
    return { username: "kubernetes-admin", groups: ["system:masters"] };
  }

  const { roles, users, accounts } = await readAwsAuth(cluster.kube);
  const row = session ? roles.find((r) => r.rolearn === withoutPath(arn)) : users.find((r) => r.userarn === arn);
  if (row) return { username: fill(row.username ?? sessionArn(identity)), groups: row.groups ?? [] };
  return accounts.map(String).includes(account) ? { username: sessionArn(identity), groups: [] } : undefined;
}

async function review(cluster: Cluster, identities: Identities, bearer: string): Promise<Review & { user?: User }> {
  const token = parseToken(bearer);
  if (!token) return { verdict: "not-an-eks-token" };
  const identity = await identities.find(token.accessKey, token.region);
  if (!identity || !token.isSignedFor(cluster.api.name, identity.secret)) return { verdict: "bad-signature" };
  const user = await userFor(cluster, identity);
  if (!cluster.tokens.isLive(token)) return { verdict: "expired", principal: identity.arn };
  if (!user) return { verdict: "no-access", principal: identity.arn };
  cluster.tokens.noteAccepted();
  return { verdict: "accepted", principal: identity.arn, user };
}

function isAllowed(cluster: Cluster, { extra, resourceAttributes, nonResourceAttributes }: AccessReview): boolean {
  const request = resourceAttributes ?? nonResourceAttributes;
  const policies = cluster.accessPolicies.get(extra?.entry?.[0] ?? "")?.values() ?? [];
  return (
    request !== undefined && [...policies].some((policy) => isInEffect(policy.associatedAt) && permits(policy, request))
  );
}

/** Acts as the EKS authenticator and authorizer, and as the OIDC issuer of every cluster. */
export function webhook(clusters: Map<string, Cluster>, identities: Identities): Handler {
  return async (request, body) => {
    const [, purpose, id] = (request.url ?? "").split(/[/?]/);
    const cluster = [...clusters.values()].find((candidate) => candidate.id === id);
    if (!cluster) return jsonReply({ message: "No such cluster." }, 404);
    if (purpose === "id") return jsonReply({ issuer: cluster.api.identity.oidc.issuer });

    const { apiVersion, kind, spec } = JSON.parse(body.toString());
    if (purpose === "authorize") return jsonReply({ apiVersion, kind, status: { allowed: isAllowed(cluster, spec) } });
    const { user, ...outcome } = await review(cluster, identities, spec.token);
    cluster.reviews.push(outcome);
    return jsonReply({ apiVersion, kind, status: { authenticated: user !== undefined, user } });
  };
}
