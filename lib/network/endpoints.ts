import type { RouteTable } from "@cdktf/provider-aws/lib/route-table";
import { VpcEndpoint } from "@cdktf/provider-aws/lib/vpc-endpoint";
import { SecurityGroupWithRules } from "../aws/security-group";
import { childOf, folder } from "../core/names";
import { expr, isKnown } from "../core/text";
import { isFullServiceName, prefixesOf, USUAL_PREFIX } from "../facts/vpc-endpoints";
import { VpcContext } from "./vpc-context";

/** The AWS services that every node calls, and those that issue IAM credentials to pods. */
export const NODE_SERVICES = ["ec2", "ecr.api", "ecr.dkr", "s3", "sts", "eks-auth"];

const GATEWAY_SERVICES = ["s3", "dynamodb"];

/** Creates the VPC endpoint for an AWS service, unless the VPC already has it. */
export function addEndpoint(vpc: VpcContext, service: string, subnetIds: string[], tables: RouteTable[]): VpcEndpoint {
  const scope = folder(vpc.scope, "endpoints");
  const name = serviceName(vpc, service);
  // A service may be asked for by its short name and by its full name, and EC2 refuses a second private DNS zone for it.
  const twin = (scope.node.children as VpcEndpoint[]).find((endpoint) => endpoint.serviceNameInput === name);
  if (twin) return twin;
  return childOf(scope, service.replace(/[^\w-]/g, "-") || "-", (id) => {
    const attachment = GATEWAY_SERVICES.some((gateway) => serviceName(vpc, gateway) === name || gateway === service)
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
      serviceName: name,
      tags: vpc.tags(id),
      ...attachment,
    });
    vpc.ready.join(endpoint);
    return endpoint;
  });
}

function serviceName({ env }: VpcContext, service: string): string {
  if (isFullServiceName(service)) return service;
  const prefixes = prefixesOf(service);
  const isLookedUp = !isKnown(env.region) && Object.keys(prefixes).length > 0;
  const prefix = isLookedUp ? expr`lookup(${prefixes}, ${env.region}, ${USUAL_PREFIX})` : prefixes[env.region];
  return `${prefix ?? USUAL_PREFIX}.${env.region}.${service}`;
}

// Interface endpoints would otherwise get the VPC's default security group, from which the library removes all rules.
function securityGroup({ scope, env, spec, vpcId, ready }: VpcContext): SecurityGroupWithRules {
  return childOf(scope, "endpoint-firewall", (id) => {
    const ingress = [{ port: 443, cidrs: [spec.cidr, ...spec.secondaryCidrs], description: "HTTPS from the VPC" }];
    const group = new SecurityGroupWithRules(scope, id, {
      env,
      vpcId,
      name: "endpoints",
      description: "VPC endpoints",
      ingress,
      tags: spec.tags,
    });
    for (const rule of group.rules) ready.join(rule);
    return group;
  });
}
