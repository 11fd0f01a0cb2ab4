import { ClusterBase } from "../../cluster-base/cluster-base";
import { isKnown, knownItems } from "../../core/text";
import { isLabelValue } from "../../facts/labels";
import { ECR_SERVICES, egressOf, joinProblems, NODE_JOIN_SERVICES } from "../../network/egress";
import { Placement, PlacementRequest } from "../../network/network-base";
import { defineRules } from "../../preflight/catalog";
import { FORMATS } from "../../preflight/formats";
import { show } from "../../preflight/rule";

/** A node group or a Fargate profile. */
export interface Compute {
  readonly props: PlacementRequest & { readonly cluster: ClusterBase };
  readonly name: string;
  readonly placement: Placement;
  /** Undefined for a Fargate profile. */
  readonly managed?: boolean;
  readonly labels?: Record<string, string>;
}

export const COMPUTE_RULES = defineRules<Compute>([
  {
    id: "invalid-compute-name",
    severity: "error",
    summary: "The name of a node group or Fargate profile has characters that EKS or Kubernetes does not allow.",
    awsError: "The nodegroup name parameter contains invalid characters",
    *check({ name, managed, labels: { nodegroup = "" } = {} }) {
      // EKS never sees the name of a self-managed node group, so it only has to be a valid label value.
      const isValid =
        managed === false ? !isKnown(nodegroup) || isLabelValue(nodegroup) : FORMATS["compute-name"]?.test(name);
      if (isValid) return;
      const outcome =
        managed === false ? "the kubelet would refuse it as the value of the nodegroup label" : "EKS would refuse it";
      yield {
        option: "name",
        message: `The name ${show(name)} is not valid, so ${outcome}.`,
        fix: "Use only letters, digits, hyphens and underscores, and start with a letter or digit.",
      };
    },
  },
  {
    id: "no-subnets",
    severity: "error",
    summary: "A node group or Fargate profile has no subnet to run in.",
    *check({ props: { cluster, subnets = "private", subnetIds, zones }, placement }) {
      const isEmpty = (list?: string[]): boolean => isKnown(list) && list.length === 0;
      const emptyOption = isEmpty(subnetIds) ? "subnetIds" : isEmpty(zones) ? "zones" : undefined;
      if (emptyOption) {
        yield {
          option: emptyOption,
          message: `${emptyOption} is empty, but AWS requires at least one subnet.`,
          fix: `List at least one ${emptyOption === "zones" ? "Availability Zone" : "subnet"}, or remove ${emptyOption}.`,
        };
      } else if (subnetIds === undefined && !cluster._settings.network) {
        yield {
          option: "subnetIds",
          message: "subnetIds is not set, and the cluster has no network from which to take subnets.",
          fix: "Set subnetIds, or set network on the cluster.",
        };
      } else if (isEmpty(placement.subnetIds)) {
        yield {
          option: zones ? "zones" : "subnets",
          message: `The VPC has no ${subnets} subnets${zones ? ` in the Availability Zones ${show(zones)}` : ""}, but AWS requires at least one subnet.`,
          fix: "Add such subnets to the network, or choose other subnets with subnets, subnetIds or zones.",
        };
      }
    },
  },
  {
    id: "zone-outside-network",
    severity: "error",
    summary:
      "A node group's `zones` has an Availability Zone of another Region, or one in which the VPC has no subnet.",
    *check({ props: { cluster, zones }, placement }) {
      const { env, network } = cluster._settings;
      const subnetCount = network?._spec?.subnets.filter(({ tier }) => tier === placement.tier).length;
      const subnetZones = placement.tier && network?._spec?.zones?.slice(0, subnetCount || undefined);
      const areZonesKnown = subnetZones && knownItems(subnetZones).length === subnetZones.length;
      for (const zone of knownItems(zones)) {
        if (isKnown(env.region) && !zone.startsWith(env.region))
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, which is not in the cluster's region, ${env.region}, so the VPC has no subnet there.`,
            fix: `Use an Availability Zone such as "${env.region}a".`,
          };
        else if (areZonesKnown && !subnetZones.includes(zone))
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, but the VPC's ${placement.tier} subnets are in ${show(subnetZones)}, so no node would run there.`,
            fix: "List only Availability Zones that have such a subnet, or add this one to the network's zones.",
          };
      }
    },
  },
  {
    id: "no-way-out",
    severity: "error",
    summary:
      "A node group or Fargate profile is in subnets that have neither outbound internet access nor the VPC endpoints that it needs.",
    awsError: "Instances failed to join the kubernetes cluster",
    check({ props, placement, managed }) {
      const { network, created } = props.cluster._settings;
      const isFargate = managed === undefined;
      return joinProblems(egressOf(network, placement.tier), {
        option: "subnets",
        callers: isFargate ? "Fargate pods" : "nodes",
        services: isFargate ? ECR_SERVICES : NODE_JOIN_SERVICES,
        privateAccess: created?.endpoint?.privateAccess,
      });
    },
  },
]);
