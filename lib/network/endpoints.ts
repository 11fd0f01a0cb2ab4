import type { RouteTable } from "@cdktf/provider-aws/lib/route-table";
import { VpcEndpoint } from "@cdktf/provider-aws/lib/vpc-endpoint";
import { SecurityGroupWithRules } from "../aws/security-group";
import { childOf, folder } from "../core/names";
import { VpcContext } from "./vpc-context";
import { VpcSpec } from "./vpc-spec";

/** What every node calls, and what gives pods their credentials. */
export const NODE_SERVICES = ["ec2", "ecr.api", "ecr.dkr", "s3", "sts", "eks-auth"];

const GATEWAY_SERVICES = ["s3", "dynamodb"];

/** The services whose endpoint names start with `cn.` in China. */
const CHINA_PREFIXED = ["ec2", "ecr.api", "ecr.dkr", "sts", "eks", "eks-auth", "autoscaling", "sqs"];

/** Whether the VPC's options ask for the endpoint of a service that nodes need. */
export function hasEndpoint({ endpoints, extraEndpoints = [] }: VpcSpec, service: string): boolean {
  return endpoints === true || extraEndpoints.some((name) => `.${name}`.endsWith(`.${service}`));
}

/** Without these, no image can be pulled. */
export function hasImageEndpoints(spec: VpcSpec): boolean {
  return ["ecr.api", "ecr.dkr", "s3"].every((service) => hasEndpoint(spec, service));
}

/** Adds the endpoint for a service, unless it exists. */
export function addEndpoint(vpc: VpcContext, service: string, subnetIds: string[], tables: RouteTable[]): VpcEndpoint {
  const scope = folder(vpc.scope, "endpoints");
  return childOf(scope, service.replace(/[^\w-]/g, "-") || "-", (id) => {
    const attachment = GATEWAY_SERVICES.includes(service)
      ? { vpcEndpointType: "Gateway", routeTableIds: tables.map((table) => table.id) }
      : {
          vpcEndpointType: "Interface",
          privateDnsEnabled: true,
          subnetIds,
          securityGroupIds: [securityGroup(vpc).resource.id],
        };
    const endpoint = new VpcEndpoint(scope, id, {
      provider: vpc.provider,
      vpcId: vpc.vpcId,
      serviceName: serviceName(vpc, service),
      tags: vpc.tags(id),
      ...attachment,
    });
    vpc.ready.join(endpoint);
    return endpoint;
  });
}

function serviceName({ env }: VpcContext, service: string): string {
  if (/^(cn\.)?(com\.amazonaws|aws)\./.test(service)) return service;
  const prefix = CHINA_PREFIXED.includes(service) ? env.byPartition({ "aws-cn": "cn." }, "") : "";
  return `${prefix}com.amazonaws.${env.region}.${service}`;
}

// Without a group of their own, endpoints would get the VPC's default group, which is emptied.
function securityGroup({ scope, env, spec, vpcId, ready }: VpcContext): SecurityGroupWithRules {
  return childOf(scope, "endpoint-firewall", (id) => {
    const ingress = [{ port: 443, cidrs: [spec.cidr, ...spec.secondaryCidrs], description: "HTTPS from the VPC" }];
    const made = new SecurityGroupWithRules(scope, id, {
      env,
      vpcId,
      name: "endpoints",
      description: "VPC endpoints",
      ingress,
      tags: spec.tags,
    });
    for (const rule of made.rules) ready.join(rule);
    return made;
  });
}
