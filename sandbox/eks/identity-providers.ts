import { randomUUID } from "node:crypto";
import { arnIn } from "../aws/scope";
import { demand, demandOneOf, finishUpdate, found, refuseInUse } from "./common";
import { checkedTags } from "./tags";
import type { Cluster, ClusterContext, IdentityProvider, OidcSettings, Tags } from "./types";

interface Named {
  identityProviderConfig: { type: string; name: string };
}

function providerOf({ identityProvider }: Cluster, { identityProviderConfig: wanted }: Named): IdentityProvider {
  demandOneOf("The identity provider's type", wanted.type, ["oidc"]);
  const isNamed = identityProvider?.identityProviderConfigName === wanted.name;
  return found(isNamed ? identityProvider : undefined, `identity provider named ${wanted.name}`);
}

export function associateIdentityProvider(
  { cluster, scope }: ClusterContext,
  input: { oidc: OidcSettings; tags?: Tags },
): object {
  const { identityProviderConfigName: name, issuerUrl = "", clientId, usernamePrefix, groupsPrefix } = input.oidc;
  demand(name && clientId, "An identity provider needs a name and a client id.");
  demand(/^https:\/\/[^?#\s]+$/.test(issuerUrl), "The issuer's URL must start with https:// and have no query.");
  for (const prefix of [usernamePrefix, groupsPrefix]) {
    demand(!prefix?.includes("system:"), `The prefix ${prefix} can't contain system:.`);
  }
  refuseInUse(cluster.identityProvider !== undefined, "The cluster already has an identity provider.");
  const tags = checkedTags(input.tags);
  const path = `identityproviderconfig/${cluster.api.name}/oidc/${name}/${randomUUID()}`;
  cluster.identityProvider = {
    ...input.oidc,
    identityProviderConfigArn: arnIn(scope, "eks", path),
    clusterName: cluster.api.name,
    status: "ACTIVE",
    tags,
  };
  return { ...finishUpdate(cluster, "AssociateIdentityProviderConfig"), tags };
}

export function listIdentityProviders({ cluster }: ClusterContext): object {
  const name = cluster.identityProvider?.identityProviderConfigName;
  return { identityProviderConfigs: name ? [{ type: "oidc", name }] : [] };
}

export function describeIdentityProvider({ cluster }: ClusterContext, input: Named): object {
  return { identityProviderConfig: { oidc: providerOf(cluster, input) } };
}

export function disassociateIdentityProvider({ cluster }: ClusterContext, input: Named): object {
  providerOf(cluster, input);
  cluster.identityProvider = undefined;
  return finishUpdate(cluster, "DisassociateIdentityProviderConfig");
}
