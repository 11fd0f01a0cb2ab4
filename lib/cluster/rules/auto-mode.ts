import { nodePoolsOf } from "../../control-plane/auto-mode";
import { CLUSTER_ADDONS } from "../../facts/addons";
import { ECR_SERVICES, egressOf, joinProblems } from "../../network/egress";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

const BUILT_INTO_AUTO_MODE = [...CLUSTER_ADDONS, "aws-ebs-csi-driver"];

export const AUTO_MODE_RULES = defineRules<ClusterSubject>([
  {
    id: "auto-mode-needs-entries",
    severity: "error",
    summary: "EKS Auto Mode is enabled on a cluster in `CONFIG_MAP` mode, which has no access entries.",
    *check({ settings: { created, authenticationMode } }) {
      if (!created?.autoMode || authenticationMode !== "CONFIG_MAP") return;
      yield {
        option: "authenticationMode",
        message: 'authenticationMode is "CONFIG_MAP", but autoMode is set, and EKS Auto Mode requires access entries.',
        fix: 'Set authenticationMode to "API_AND_CONFIG_MAP" or "API".',
      };
    },
  },
  {
    id: "auto-mode-no-way-out",
    severity: "error",
    summary:
      "Auto Mode's built-in node pools are in a VPC that has no private subnets, or neither a NAT gateway nor VPC endpoints.",
    *check({ settings: { created, network }, inventory }) {
      if (!network?._spec || nodePoolsOf(created?.autoMode).length === 0) return;
      if (!network._spec.tiers.includes("private"))
        yield {
          option: "autoMode",
          message:
            "The built-in node pools of autoMode run in the private subnets, but subnetCidrs.privateCidrs is empty, so the VPC has none.",
          fix: "Remove subnetCidrs.privateCidrs, or set autoMode.nodePools to [].",
        };
      // For a node group in the same subnets, no-way-out reports the mistake.
      else if (!inventory.compute.some(({ tier }) => tier === "private"))
        yield* joinProblems(egressOf(network, "private"), {
          option: "autoMode",
          callers: "the nodes of Auto Mode's built-in node pools",
          services: ECR_SERVICES,
          privateAccess: created?.endpoint?.privateAccess,
        });
    },
  },
  {
    id: "auto-mode-has-addon",
    severity: "warning",
    summary: "A cluster with only Auto Mode nodes has an add-on whose function is built into Auto Mode.",
    *check({ settings: { created }, inventory }) {
      if (!created?.autoMode || inventory.has("own-compute")) return;
      for (const { name, owner } of inventory.addons.filter((addon) => BUILT_INTO_AUTO_MODE.includes(addon.name))) {
        yield {
          at: owner,
          option: "addons",
          message: `The function of the add-on ${show(name)} is built into EKS Auto Mode, and the cluster has no other nodes that would use the add-on.`,
          fix: "Remove the add-on, unless you are still migrating to Auto Mode.",
        };
      }
    },
  },
  {
    id: "auto-mode-replaces",
    severity: "error",
    summary: "A cluster with only Auto Mode nodes has `podNetworking` or pod subnets, which those nodes do not use.",
    *check({ settings: { created }, inventory }) {
      if (!created?.autoMode || inventory.has("own-compute")) return;
      if (!inventory.addonSettings.some(({ addon }) => addon === "vpc-cni")) return;
      yield {
        option: "podNetworking",
        message:
          "podNetworking and pod subnets configure the vpc-cni add-on, but the cluster has only Auto Mode nodes, which do not run it.",
        fix: "Remove podNetworking, podCidr and podSubnetIds, or add the node group that they are meant for.",
      };
    },
  },
]);
