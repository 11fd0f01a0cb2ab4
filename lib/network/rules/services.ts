import { isKnown } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { retentionProblems } from "../log-retention";
import { VpcSubject } from "./subject";

const DEFAULT_ADDRESS_QUOTA = 5;
const SERVICE_NAME = /^[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)*$/i;
const REGIONAL_NAME = /^(?:cn\.)?com\.amazonaws\.([a-z]{2,4}(?:-[a-z]+)+-\d+)\.(.+)$/;

/** Names that people take for an endpoint's, with what they mean. */
const MISTAKEN_SERVICES = new Map([
  ["ecr", '"ecr.api" and "ecr.dkr"'],
  ["ecr-api", '"ecr.api"'],
  ["ecr-dkr", '"ecr.dkr"'],
  ["cloudwatch", '"monitoring" for metrics, or "logs"'],
  ["elb", '"elasticloadbalancing"'],
  ["efs", '"elasticfilesystem"'],
  ["secrets-manager", '"secretsmanager"'],
]);

function endpointFix(service: string, region: string): string | undefined {
  const [, home, short] = REGIONAL_NAME.exec(service) ?? [];
  if (home && isKnown(region) && home !== region) return `Use ${show(short)}, which follows the region.`;
  const meant = MISTAKEN_SERVICES.get(service.replaceAll("_", "-"));
  if (meant) return `Use ${meant}.`;
  if (SERVICE_NAME.test(service) && service === service.toLowerCase() && !service.endsWith(".amazonaws.com"))
    return undefined;
  return 'Use a service such as "secretsmanager" or "ecr.api", or a full name such as "com.amazonaws.eu-west-1.logs".';
}

export const SERVICE_RULES = defineRules<VpcSubject>([
  {
    id: "nat-without-public-subnets",
    severity: "error",
    summary: "NAT gateways in a VPC that has no public subnets.",
    *check({ nat, tiers }) {
      if (nat === "none" || tiers.includes("public")) return;
      yield {
        option: "nat",
        message: `nat is ${show(nat)}, but subnetCidrs.publicCidrs is empty; with no public subnet there would be no NAT gateway.`,
        fix: 'Remove the empty list, or set nat to "none" and endpoints to true.',
      };
    },
  },
  {
    id: "nat-address-quota",
    severity: "warning",
    summary: "More NAT gateways than the five Elastic IPs that an account has by default.",
    awsError: "AddressLimitExceeded",
    *check({ nat, zoneCount }) {
      if (nat !== "per-zone" || zoneCount <= DEFAULT_ADDRESS_QUOTA) return;
      yield {
        option: "nat",
        message: `nat is "per-zone", which takes ${zoneCount} Elastic IPs; by default EC2 refuses more than ${DEFAULT_ADDRESS_QUOTA} in a region.`,
        fix: 'Use fewer zones or nat "single", or have the quota raised.',
      };
    },
  },
  {
    id: "endpoint-service-name",
    severity: "error",
    summary: "An entry of `extraEndpoints` that cannot be the name of a service in the region.",
    awsError: "InvalidServiceName",
    *check({ extraEndpoints = [], region }) {
      for (const service of extraEndpoints) {
        const fix = endpointFix(service, region);
        if (!fix) continue;
        const message = `extraEndpoints has ${show(service)}; EC2 would find no such service in the region.`;
        yield { option: "extraEndpoints", message, fix };
      }
    },
  },
  {
    id: "flow-log-retention",
    severity: "error",
    summary: "A retention for flow logs that CloudWatch does not offer.",
    awsError: "expected retention_in_days to be one of",
    *check({ flowLogs }) {
      if (flowLogs?.bucketArn === undefined)
        yield* retentionProblems("flowLogs.retentionDays", flowLogs?.retentionDays);
    },
  },
  {
    id: "flow-log-retention-unused",
    severity: "warning",
    summary: "A retention for flow logs that go to S3.",
    *check({ flowLogs }) {
      if (flowLogs?.bucketArn === undefined || !isKnown(flowLogs.retentionDays)) return;
      yield {
        option: "flowLogs.retentionDays",
        message: `flowLogs.retentionDays is ${flowLogs.retentionDays}, but the logs go to bucketArn, where it deletes nothing.`,
        fix: "Remove it, and give the bucket a lifecycle rule.",
      };
    },
  },
]);
