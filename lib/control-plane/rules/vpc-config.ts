// The subnets and security groups of the control plane's network interfaces.
import { ClusterSettings } from "../../cluster-base/settings";
import { isKnown, knownItems } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";

const MAX_SECURITY_GROUPS = 4;

export const VPC_CONFIG_RULES = defineRules<ClusterSettings>([
  {
    id: "control-plane-one-subnet",
    severity: "error",
    summary: "The control plane has fewer than two subnets of an existing VPC.",
    awsError: "Subnets specified must be in at least two different AZs",
    *check({ network }) {
      if (!network || network._spec) return;
      const ids = network.controlPlaneSubnetIds;
      if (!isKnown(ids) || new Set(ids).size >= 2) return;
      const option = ids === network.privateSubnetIds ? "nodeSubnetIds" : "controlPlaneSubnetIds";
      yield {
        at: network,
        option,
        message: `${option} is ${show(ids)}, but EKS requires control plane subnets in at least two Availability Zones.`,
        fix: "List subnets of two or more Availability Zones in controlPlaneSubnetIds.",
      };
    },
  },
  {
    id: "control-plane-security-groups",
    severity: "error",
    summary: `The control plane has more than ${MAX_SECURITY_GROUPS} security groups, counting the one that the library adds.`,
    *check({ created }) {
      if (!isKnown(created?.securityGroupIds)) return;
      const { privateCidrs, privateSecurityGroupIds } = created.endpoint ?? {};
      const libraryAddsOne = [privateCidrs, privateSecurityGroupIds, created.ingress].some((list) => list?.length);
      const [count, allowed] = [new Set(created.securityGroupIds).size, MAX_SECURITY_GROUPS - Number(libraryAddsOne)];
      if (count <= allowed) return;
      const added = libraryAddsOne ? ", and the library adds one for ingress and private endpoint access" : "";
      yield {
        option: "securityGroupIds",
        message: `securityGroupIds has ${count} security groups${added}, but EKS allows at most ${MAX_SECURITY_GROUPS} on a control plane.`,
        fix: `List at most ${allowed} security groups.`,
      };
    },
  },
  {
    id: "security-group-elsewhere",
    severity: "warning",
    summary:
      "The cluster's `securityGroupIds` has the literal ID of an existing security group, although the library creates the VPC.",
    awsError: "are not (in/associated to) the same VPC as the subnets",
    *check({ created, network }) {
      const ids = knownItems(created?.securityGroupIds);
      if (!network?._spec || ids.length === 0) return;
      yield {
        option: "securityGroupIds",
        message: `securityGroupIds has the existing security groups ${show(ids)}, but the library creates the VPC, and EKS refuses a security group of another VPC.`,
        fix: "Declare the security group with this network's vpcId, or use existingNetwork. If it is already in this VPC, acknowledge this rule.",
      };
    },
  },
]);
