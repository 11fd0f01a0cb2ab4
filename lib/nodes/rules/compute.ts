import { ClusterBase } from "../../cluster-base/cluster-base";
import { isKnown, knownItems } from "../../core/text";
import { isLabelValue } from "../../facts/labels";
import { hasEndpoint, hasImageEndpoints } from "../../network/endpoints";
import { Placement, PlacementRequest } from "../../network/network-base";
import { defineRules } from "../../preflight/catalog";
import { FORMATS } from "../../preflight/formats";
import { show } from "../../preflight/rule";

/** A node group or a Fargate profile. */
export interface Compute {
  readonly props: PlacementRequest & { readonly cluster: ClusterBase };
  readonly name: string;
  readonly placement: Placement;
  /** Of a node group. */
  readonly managed?: boolean;
  readonly labels?: Record<string, string>;
}

export const COMPUTE_RULES = defineRules<Compute>([
  {
    id: "invalid-compute-name",
    severity: "error",
    summary: "A name that a node group or Fargate profile cannot have.",
    awsError: "The nodegroup name parameter contains invalid characters",
    *check({ name, managed, labels: { nodegroup = "" } = {} }) {
      // EKS never sees the name of a self-managed group, which only has to do as a label.
      const fits =
        managed === false ? !isKnown(nodegroup) || isLabelValue(nodegroup) : FORMATS["compute-name"]?.test(name);
      if (fits) return;
      yield {
        option: "name",
        message: `The name ${show(name)} is not valid; ${managed === false ? "the kubelet" : "EKS"} would refuse it.`,
        fix: "Use letters, digits, hyphens and underscores, and start with a letter or digit.",
      };
    },
  },
  {
    id: "no-subnets",
    severity: "error",
    summary: "A node group or Fargate profile that is left with no subnet.",
    *check({ props: { cluster, subnets = "private", subnetIds, zones }, placement }) {
      const isEmpty = (list?: string[]): boolean => isKnown(list) && list.length === 0;
      const empty = isEmpty(subnetIds) ? "subnetIds" : isEmpty(zones) ? "zones" : undefined;
      if (empty) {
        yield {
          option: empty,
          message: `${empty} is empty; AWS would refuse it.`,
          fix: "Name at least one, or leave it out.",
        };
      } else if (subnetIds === undefined && !cluster._settings.network) {
        yield {
          option: "subnetIds",
          message: "subnetIds is missing, and the cluster has no network to take subnets from.",
          fix: "Give subnetIds, or give the cluster a network.",
        };
      } else if (isEmpty(placement.subnetIds)) {
        yield {
          option: zones ? "zones" : "subnets",
          message: `The network has no ${subnets} subnets${zones ? ` in the zones ${show(zones)}` : ""}; there is nowhere to run.`,
          fix: "Add such subnets to the network, or choose others with subnets, subnetIds or zones.",
        };
      }
    },
  },
  {
    id: "zone-outside-network",
    severity: "error",
    summary: "`zones` that lie in another region, or in which the network has no subnet.",
    *check({ props: { cluster, zones }, placement }) {
      const { env, network } = cluster._settings;
      const inTier = network?._spec?.subnets.filter(({ tier }) => tier === placement.tier).length;
      const present = placement.tier && network?._spec?.zones?.slice(0, inTier || undefined);
      const allKnown = present && knownItems(present).length === present.length;
      for (const zone of knownItems(zones)) {
        if (isKnown(env.region) && !zone.startsWith(env.region))
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, which is not in the region ${env.region}; no subnet lies there.`,
            fix: `Use a zone such as "${env.region}a".`,
          };
        else if (allKnown && !present.includes(zone))
          yield {
            option: "zones",
            message: `zones has ${show(zone)}, but the network's ${placement.tier} subnets lie in ${show(present)}; nothing would run there.`,
            fix: "Name only the network's zones, or add this one to the network.",
          };
      }
    },
  },
  {
    id: "no-way-out",
    severity: "error",
    summary: "Nodes or Fargate pods in subnets that reach neither the internet nor the endpoints that they need.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check({ props, placement: { tier } }) {
      const { network, made } = props.cluster._settings;
      const vpc = network?._spec;
      if (!vpc || !(tier === "intra" || (tier === "private" && vpc.nat === "none"))) return;
      const cause = tier === "intra" ? "The intra subnets have no route out" : 'The network\'s nat is "none"';
      const route = tier === "intra" ? "use the private subnets" : 'set nat to "single" or "per-zone"';
      if (!hasImageEndpoints(vpc))
        yield {
          option: "subnets",
          message: `${cause}, and endpoints is off; nothing there could pull an image or join the cluster.`,
          fix: `Set the network's endpoints to true, or ${route}. If you add a route of your own, acknowledge this rule.`,
        };
      else if ("os" in props && !hasEndpoint(vpc, "ec2"))
        yield {
          option: "subnets",
          message: `${cause}, and extraEndpoints lacks "ec2", which a node asks for its name; none would join the cluster.`,
          fix: "Add it, or set the network's endpoints to true.",
        };
      else if (made?.endpoint?.privateAccess === false)
        yield {
          option: "subnets",
          message: `${cause}, and the cluster's endpoint.privateAccess is false; nothing there could reach the Kubernetes API.`,
          fix: `Turn privateAccess on, or ${route}.`,
        };
    },
  },
]);
