// Source: botocore 1.43.107, partitions.json; eksctl's service principals. As of 2026-12-25.

const REGION_PATTERNS: Record<string, RegExp> = {
  aws: /^(us|eu|ap|sa|ca|me|af|il|mx)-\w+-\d+$/,
  "aws-cn": /^cn-\w+-\d+$/,
  "aws-us-gov": /^us-gov-\w+-\d+$/,
  "aws-eusc": /^eusc-de-\w+-\d+$/,
  "aws-iso": /^us-iso-\w+-\d+$/,
  "aws-iso-b": /^us-isob-\w+-\d+$/,
  "aws-iso-e": /^eu-isoe-\w+-\d+$/,
  "aws-iso-f": /^us-isof-\w+-\d+$/,
};

export function partitionOf(region: string): string | undefined {
  return Object.entries(REGION_PATTERNS).find(([, pattern]) => pattern.test(region))?.[0];
}

/**
 * The partitions in which the EC2 service principal is not ec2.amazonaws.com. The EKS service principals are the same
 * in every partition.
 */
export const EC2_PRINCIPALS: Record<string, string> = {
  "aws-cn": "ec2.amazonaws.com.cn",
  "aws-iso": "ec2.c2s.ic.gov",
  "aws-iso-b": "ec2.sc2s.sgov.gov",
};

/** The IDs of the Availability Zones that do not support an EKS control plane. */
export const ZONES_WITHOUT_EKS = ["use1-az3", "usw1-az2", "cac1-az3"];

/** AWS keeps opening regions, so a region that is missing from this list is never an error. */
export const REGIONS = `
  af-south-1 ap-east-1 ap-east-2 ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-south-1
  ap-south-2 ap-southeast-1 ap-southeast-2 ap-southeast-3 ap-southeast-4 ap-southeast-5 ap-southeast-6
  ap-southeast-7 ca-central-1 ca-west-1 cn-north-1 cn-northwest-1 eu-central-1 eu-central-2
  eu-isoe-west-1 eu-north-1 eu-south-1 eu-south-2 eu-west-1 eu-west-2 eu-west-3
  eusc-de-east-1 il-central-1 me-central-1 me-south-1 mx-central-1 sa-east-1 us-east-1
  us-east-2 us-gov-east-1 us-gov-west-1 us-iso-east-1 us-iso-west-1 us-isob-east-1 us-isob-west-1
  us-isof-east-1 us-isof-south-1 us-west-1 us-west-2
`
  .trim()
  .split(/\s+/);
