import { IamOpenidConnectProvider } from "@cdktf/provider-aws/lib/iam-openid-connect-provider";
import type { DataTlsCertificateConfig } from "@cdktf/provider-tls/lib/data-tls-certificate";
import { Construct } from "constructs";
import { tlsProviderFor } from "../aws/tls";
import { ClusterOptions } from "../cluster-base/options";
import { ClusterSettings } from "../cluster-base/settings";
import { DataSource } from "../core/data-source";
import { textMap } from "../core/text";

export function declareOidcProvider(
  scope: Construct,
  { env }: ClusterSettings,
  url: string,
  options: ClusterOptions,
): IamOpenidConnectProvider {
  const chain =
    options.oidcThumbprint === false
      ? undefined
      : new DataSource<DataTlsCertificateConfig>(scope, "oidc-certificate", "tls_certificate", {
          provider: tlsProviderFor(scope),
          url,
        });
  return new IamOpenidConnectProvider(scope, "oidc", {
    provider: env.provider,
    url,
    clientIdList: ["sts.amazonaws.com"],
    thumbprintList: chain && [chain.getStringAttribute("certificates[0].sha1_fingerprint")],
    tags: textMap(options.tags),
    // IAM verifies the EKS issuer by its root CA, and the thumbprint differs behind a proxy and after an upgrade.
    lifecycle: { ignoreChanges: ["thumbprint_list"] },
  });
}
