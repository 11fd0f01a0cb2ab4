import { TerraformDataSource, TerraformResource } from "cdktf";
import { expr } from "../core/text";
import { ClusterSettings } from "./settings";

/**
 * The attributes of an EKS cluster. Each token is created once and reused, because CDKTF creates cross-stack references
 * only for tokens that it has already seen.
 */
export interface ClusterAttributes {
  readonly id: string;
  readonly arn: string;
  readonly endpoint: string;
  readonly caBase64: string;
  readonly vpcId: string;
  readonly securityGroupId: string;
  /** The service CIDR block for the cluster's IP family, which EKS may have chosen. */
  readonly serviceCidr: string;
  readonly issuerUrl: string;
  /** The OIDC issuer URL without `https://`, which is the form that IAM uses. */
  readonly issuer: string;
}

/** The resource and the data source of a cluster have these attributes in common. */
export function attributesOf(
  source: TerraformResource | TerraformDataSource,
  { ipFamily }: ClusterSettings,
): ClusterAttributes {
  const read = (attribute: string): string => source.getStringAttribute(attribute);
  const issuerUrl = read("identity[0].oidc[0].issuer");
  return {
    id: read("id"),
    arn: read("arn"),
    endpoint: read("endpoint"),
    caBase64: read("certificate_authority[0].data"),
    vpcId: read("vpc_config[0].vpc_id"),
    securityGroupId: read("vpc_config[0].cluster_security_group_id"),
    serviceCidr: read(`kubernetes_network_config[0].service_${ipFamily}_cidr`),
    issuerUrl,
    issuer: expr`trimprefix(${issuerUrl}, "https://")`,
  };
}

export function issuerProviderArn({ env }: ClusterSettings, { issuer }: ClusterAttributes): string {
  return env.iamArn(`oidc-provider/${issuer}`);
}
