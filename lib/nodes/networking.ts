import type { LaunchTemplateConfig } from "@cdktf/provider-aws/lib/launch-template";
import { PlacementGroup } from "@cdktf/provider-aws/lib/placement-group";
import { Construct } from "constructs";
import { IngressRule } from "../aws/options";
import { SecurityGroupWithRules } from "../aws/security-group";
import { uniqueSuffix } from "../core/lifecycle";
import { namePrefix } from "../core/names";
import { concat, text, textMap } from "../core/text";
import { hasEfaOnFirstCard, networkCardsOf } from "../facts/efa";
import { NodeGroupSpec } from "./spec";

export interface Networking {
  readonly securityGroup?: SecurityGroupWithRules;
  readonly template: Partial<LaunchTemplateConfig>;
}

/** Declares the security groups, network interfaces and placement group of a node group's instances. */
export function declareNetworking(scope: Construct, spec: NodeGroupSpec): Networking {
  const { cluster, efa, instanceTypes, securityGroupIds = [] } = spec.props;
  const securityGroup = declareSecurityGroup(scope, spec);
  // EKS does not add the cluster security group when the launch template specifies any security group.
  const securityGroups = concat(
    [cluster.securityGroupId],
    securityGroup ? [securityGroup.resource.id] : [],
    securityGroupIds,
  );
  if (!efa) return { securityGroup, template: { vpcSecurityGroupIds: securityGroups } };

  const cards = instanceTypes.length > 0 ? Math.min(...instanceTypes.map(networkCardsOf)) : 1;
  const primaryType = instanceTypes.every(hasEfaOnFirstCard) ? "efa" : "interface";
  const networkInterfaces = Array.from({ length: cards }, (_, card) => ({
    networkCardIndex: card,
    deviceIndex: card === 0 ? 0 : 1,
    // An EFA-only interface uses no IP address from the subnet.
    interfaceType: card === 0 ? primaryType : "efa-only",
    securityGroups,
    deleteOnTermination: "true",
  }));
  const groupName =
    efa.placementGroupName === undefined ? declarePlacementGroup(scope, spec) : text(efa.placementGroupName);
  return {
    securityGroup,
    template: { networkInterfaces, placement: groupName === undefined ? undefined : { groupName } },
  };
}

/** The inbound rule for SSH or RDP. Undefined unless `remoteAccess` names a source. */
export function remoteAccessIngress({ props, system }: NodeGroupSpec): IngressRule | undefined {
  const { sourceCidrs: cidrs = [], sourceSecurityGroupIds: securityGroupIds = [] } = props.remoteAccess ?? {};
  if (cidrs.length + securityGroupIds.length === 0) return undefined;
  return { port: system.remoteAccessPort, cidrs, securityGroupIds, description: "Remote access" };
}

function declareSecurityGroup(scope: Construct, spec: NodeGroupSpec): SecurityGroupWithRules | undefined {
  const { cluster, efa, tags } = spec.props;
  const remoteAccess = remoteAccessIngress(spec);
  const ingress = [...(spec.props.ingress ?? []), ...(remoteAccess ? [remoteAccess] : [])];
  if (ingress.length === 0 && !efa) return undefined;
  const { env, label, network } = cluster._settings;
  const vpcId = network?.vpcId ?? cluster._attributes.vpcId;
  const securityGroup = new SecurityGroupWithRules(scope, "firewall", {
    env,
    name: `${label}-${spec.name}`,
    description: "EKS nodes",
    vpcId,
    ingress,
    tags,
  });
  // EFA traffic is not IP traffic, so only a rule that references the security group itself allows it.
  if (efa) securityGroup.allowAmongMembers("EFA");
  return securityGroup;
}

function declarePlacementGroup(scope: Construct, { props, name }: NodeGroupSpec): string | undefined {
  // The instances of a Capacity Block are already placed close together, and do not support placement groups.
  if (props.capacity === "capacity-block" || props.efa?.createPlacementGroup === false) return undefined;
  const { env, label } = props.cluster._settings;
  return new PlacementGroup(scope, "placement", {
    provider: env.provider,
    name: namePrefix([label, name], 247) + uniqueSuffix(),
    strategy: "cluster",
    tags: textMap(props.tags),
    lifecycle: { ignoreChanges: ["name"] },
  }).name;
}
