import { SecurityGroup } from "@cdktf/provider-aws/lib/security-group";
import { VpcSecurityGroupEgressRule } from "@cdktf/provider-aws/lib/vpc-security-group-egress-rule";
import { VpcSecurityGroupIngressRule } from "@cdktf/provider-aws/lib/vpc-security-group-ingress-rule";
import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { identityOf, idFor, namePrefix } from "../core/names";
import { expr, isKnown, text, textMap } from "../core/text";
import { Environment } from "./environment";
import { IngressRule } from "./options";

interface SecurityGroupConfig {
  readonly env: Environment;
  readonly name: string;
  readonly description: string;
  readonly vpcId: string;
  readonly ingress: IngressRule[];
  readonly tags?: Record<string, string>;
}

/** A security group that the library creates, with its rules. */
export class SecurityGroupWithRules extends Construct {
  public readonly resource: SecurityGroup;
  public readonly rules: TerraformResource[] = [];

  public constructor(
    scope: Construct,
    id: string,
    private readonly config: SecurityGroupConfig,
  ) {
    super(scope, id);
    // Load balancer controllers fail when more than one of a node's security groups has the cluster tag, and the
    // cluster security group already has it.
    const tags = Object.entries(config.tags ?? {}).filter(([key]) => !key.startsWith("kubernetes.io/cluster/"));
    this.resource = new SecurityGroup(this, "Resource", {
      provider: config.env.provider,
      namePrefix: namePrefix(["eks", config.name], 229),
      description: config.description,
      vpcId: config.vpcId,
      tags: textMap(Object.fromEntries(tags)),
      lifecycle: { createBeforeDestroy: true },
    });
    for (const rule of config.ingress) {
      for (const cidr of rule.cidrs ?? []) this.allowIngress(rule, cidr, cidrArguments(cidr));
      for (const securityGroupId of rule.securityGroupIds ?? [])
        this.allowIngress(rule, securityGroupId, { referencedSecurityGroupId: securityGroupId });
    }
  }

  /** Allows all inbound and outbound traffic between members of the security group. */
  public allowAmongMembers(description: string): void {
    const { id } = this.resource;
    const rule = {
      provider: this.config.env.provider,
      securityGroupId: id,
      referencedSecurityGroupId: id,
      ipProtocol: "-1",
      description,
    };
    this.rules.push(
      new VpcSecurityGroupIngressRule(this, "from-members", rule),
      new VpcSecurityGroupEgressRule(this, "to-members", rule),
    );
  }

  private allowIngress(rule: IngressRule, source: string, sourceArguments: object): void {
    const { port, protocol = "tcp", toPort = protocol.startsWith("icmp") ? -1 : port } = rule;
    const ports = protocol === "all" ? {} : { fromPort: port, toPort };
    const id = idFor(this, `${identityOf(this, source)} ${[protocol, ...Object.values(ports)].join("-")}`);
    // EC2 rejects a duplicate rule.
    if (this.node.tryFindChild(id)) return;
    this.rules.push(
      new VpcSecurityGroupIngressRule(this, id, {
        provider: this.config.env.provider,
        securityGroupId: this.resource.id,
        ipProtocol: protocol === "all" ? "-1" : protocol,
        description: rule.description && text(rule.description),
        ...ports,
        ...sourceArguments,
      }),
    );
  }
}

function cidrArguments(cidr: string): object {
  if (isKnown(cidr)) return cidr.includes(":") ? { cidrIpv6: cidr } : { cidrIpv4: cidr };
  return {
    cidrIpv4: expr`strcontains(${cidr}, ":") ? null : ${cidr}`,
    cidrIpv6: expr`strcontains(${cidr}, ":") ? ${cidr} : null`,
  };
}
