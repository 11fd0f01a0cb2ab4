import { EksIdentityProviderConfig } from "@cdktf/provider-aws/lib/eks-identity-provider-config";
import { ClusterBase } from "../cluster-base/cluster-base";
import { IdentityProviderOptions } from "../cluster-base/options";
import { text, textMap } from "../core/text";

/** Lets an OIDC provider's users sign in. It goes last: it takes long, and EKS makes no other update meanwhile. */
export function declareIdentityProvider(
  cluster: ClusterBase,
  options: IdentityProviderOptions,
): EksIdentityProviderConfig {
  const { name = "oidc", requiredClaims, ...strings } = options;
  const { env, made } = cluster._settings;
  return new EksIdentityProviderConfig(cluster, "identity-provider", {
    provider: env.provider,
    clusterName: cluster.clusterName,
    oidc: {
      ...strings,
      ...textMap(strings),
      identityProviderConfigName: text(name),
      requiredClaims: textMap(requiredClaims),
    },
    tags: textMap(made?.tags),
    dependsOn: [cluster.ready],
  });
}
