import type { LaunchTemplateConfig } from "@cdktf/provider-aws/lib/launch-template";
import { PlacementGroup } from "@cdktf/provider-aws/lib/placement-group";
import { Construct } from "constructs";
import { IngressRule } from "../aws/options";
import { SecurityGroupWithRules } from "../aws/security-group";
import { shorten } from "../core/names";
import { concat, text, textMap } from "../core/text";
import { hasEfaOnFirstCard, networkCardsOf } from "../facts/efa";
import { NodeGroupSpec } from "./spec";

export interface Networking {
  readonly securityGroup?: SecurityGroupWithRules;
  readonly template: Partial<LaunchTemplateConfig>;
}

/** The security groups, interfaces and placement of a group's instances. */
export function declareNetworking(scope: Construct, spec: NodeGroupSpec): Networking {
  const { cluster, efa, instanceTypes, securityGroupIds = [] } = spec.props;
  const securityGroup = declareSecurityGroup(scope, spec);
  // Once a template names any group, EKS no longer adds the cluster's.
  const securityGroups = concat(
    [cluster.securityGroupId],
    securityGroup ? [securityGroup.resource.id] : [],
    securityGroupIds,
  );
  if (!efa) return { securityGroup, template: { vpcSecurityGroupIds: securityGroups } };

  const cards = instanceTypes.length > 0 ? Math.min(...instanceTypes.map(networkCardsOf)) : 1;
  const first = instanceTypes.every(hasEfaOnFirstCard) ? "efa" : "interface";
  const networkInterfaces = Array.from({ length: cards }, (_, card) => ({
    networkCardIndex: card,
    deviceIndex: card === 0 ? 0 : 1,
    // An efa-only interface takes no address from the subnet.
    interfaceType: card === 0 ? first : "efa-only",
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

function declareSecurityGroup(scope: Construct, { props, name }: NodeGroupSpec): SecurityGroupWithRules | undefined {
  const { cluster, efa, tags, remoteAccess: { sourceCidrs = [], sourceSecurityGroupIds = [] } = {} } = props;
  const remote: IngressRule = {
    port: props.os === "windows" ? 3389 : 22,
    cidrs: sourceCidrs,
    securityGroupIds: sourceSecurityGroupIds,
    description: "Remote access",
  };
  const ingress = [
    ...(props.ingress ?? []),
    ...(sourceCidrs.length + sourceSecurityGroupIds.length > 0 ? [remote] : []),
  ];
  if (ingress.length === 0 && !efa) return undefined;
  const { env, label, network } = cluster._settings;
  const vpcId = network?.vpcId ?? cluster._attributes.vpcId;
  const securityGroup = new SecurityGroupWithRules(scope, "firewall", {
    env,
    name: `${label}-${name}`,
    description: "EKS nodes",
    vpcId,
    ingress,
    tags,
  });
  // EFA's traffic is not IP, so only a rule that names the group itself lets it pass.
  if (efa) securityGroup.allowAmongMembers("EFA");
  return securityGroup;
}

function declarePlacementGroup(scope: Construct, { props, name, managed }: NodeGroupSpec): string | undefined {
  // A capacity block is close together already, and takes no placement group.
  if (props.capacity === "capacity-block" || props.efa?.createPlacementGroup === false) return undefined;
  const { env, label } = props.cluster._settings;
  const groupName = shorten(`${label}-${name}${managed ? "" : "-self-managed"}`, 255);
  return new PlacementGroup(scope, "placement", {
    provider: env.provider,
    name: text(groupName),
    strategy: "cluster",
    tags: textMap(props.tags),
  }).name;
}
