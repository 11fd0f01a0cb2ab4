// Source: AWS CDK's table of VPC endpoint service names; the Systems Manager and Amazon ECR user guides. As of 2026-12-29.

const ECR = "ecr.api ecr.dkr execute-api";
const ISO = `${ECR} autoscaling ebs ec2 elasticfilesystem elasticfilesystem-fips sns sqs workspaces`;
const ISO_EAST = `${ISO} application-autoscaling sagemaker.api sagemaker.runtime`;
const CHINA = `${ECR} application-autoscaling athena autoscaling backup batch cloudformation dms ebs ec2 eks eks-auth
  elasticache elasticfilesystem elasticfilesystem-fips fsx imagebuilder kinesis-streams lambda monitoring rds redshift
  sagemaker.api sagemaker.runtime securityhub sqs states sts transfer xray`;

/** The Regions in which some service names do not start with `com.amazonaws`: their prefix, and those services. */
const OTHER_PREFIXES: Record<string, [prefix: string, services: string]> = {
  "cn-north-1": ["cn.com.amazonaws", CHINA],
  "cn-northwest-1": ["cn.com.amazonaws", CHINA],
  "eusc-de-east-1": ["eu.amazonaws", `${ECR} securityhub`],
  "eu-isoe-west-1": ["uk.adc-e.cloud", `${ECR} ebs`],
  "us-iso-east-1": ["gov.ic.c2s", `${ISO_EAST} athena`],
  "us-iso-west-1": ["gov.ic.c2s", `${ISO} monitoring`],
  "us-isob-east-1": ["gov.sgov.sc2s", ISO_EAST],
  "us-isob-west-1": ["gov.sgov.sc2s", `${ECR} elasticfilesystem-fips`],
  "us-isof-east-1": ["gov.ic.hci.csp", `${ECR} ebs`],
  "us-isof-south-1": ["gov.ic.hci.csp", `${ECR} ebs`],
};

export const USUAL_PREFIX = "com.amazonaws";

/** The prefix of a service's name, by Region, where it is not the usual one. */
export function prefixesOf(service: string): Record<string, string> {
  const regions = Object.entries(OTHER_PREFIXES).filter(([, [, services]]) => services.split(/\s+/).includes(service));
  return Object.fromEntries(regions.map(([region, [prefix]]) => [region, prefix]));
}

export function isFullServiceName(service: string): boolean {
  const prefixes = [USUAL_PREFIX, "aws", "cn.aws", ...Object.values(OTHER_PREFIXES).map(([prefix]) => prefix)];
  return prefixes.some((prefix) => service.startsWith(`${prefix}.`));
}

/** The Regions that opened before 2024. Later ones have no `ec2messages`, and their SSM Agents use `ssmmessages`. */
const REGIONS_WITH_EC2_MESSAGES =
  /^(af-south-1|ap-east-1|ap-northeast-[123]|ap-south-[12]|ap-southeast-[1-4]|ca-(central|west)-1|cn-north(west)?-1|eu-(central|south)-[12]|eu-north-1|eu-west-[123]|il-central-1|me-(central|south)-1|sa-east-1|us-(east|west)-[12]|us-(gov|iso)-(east|west)-1|us-isob-east-1)$/;

export function hasEc2Messages(region: string): boolean {
  return REGIONS_WITH_EC2_MESSAGES.test(region);
}

/** The endpoints from which a FIPS AMI pulls images, in a Region that has them. */
export function ecrFipsServices(region: string): string[] {
  return /^us-(gov-)?(east|west)-\d$/.test(region) ? ["ecr-fips.api", "ecr-fips.dkr"] : [];
}
