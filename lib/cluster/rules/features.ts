import { nodePoolsOf } from "../../control-plane/auto-mode";
import { knownItems } from "../../core/text";
import { CLUSTER_ADDONS } from "../../facts/addons";
import { minorOf, OLDEST_STANDARD_MINOR } from "../../facts/versions";
import { hasImageEndpoints } from "../../network/endpoints";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { ClusterSubject } from "./subject";

export const FEATURE_RULES = defineRules<ClusterSubject>([
  {
    id: "auto-mode-needs-entries",
    severity: "error",
    summary: "Auto Mode under `CONFIG_MAP`.",
    *check({ settings: { made, authenticationMode } }) {
      if (!made?.autoMode || authenticationMode !== "CONFIG_MAP") return;
      yield {
        option: "authenticationMode",
        message: 'authenticationMode is "CONFIG_MAP", but autoMode needs access entries.',
        fix: 'Use "API_AND_CONFIG_MAP" or "API".',
      };
    },
  },
  {
    id: "auto-mode-no-way-out",
    severity: "error",
    summary: "Auto Mode's built-in pools in a VPC with no private subnets, or with neither NAT nor endpoints.",
    *check({ settings: { made, network } }) {
      const vpc = network?._spec;
      if (!vpc || nodePoolsOf(made?.autoMode).length === 0) return;
      const where = "autoMode's built-in pools run in the private subnets";
      if (!vpc.tiers.includes("private"))
        yield {
          option: "autoMode",
          message: `${where}, and subnetCidrs.privateCidrs is [].`,
          fix: "Leave privateCidrs out, or set nodePools to [].",
        };
      else if (vpc.nat === "none" && !hasImageEndpoints(vpc))
        yield {
          option: "autoMode",
          message: `${where}, where nat is "none" and endpoints is off; no node could pull an image or join the cluster.`,
          fix: 'Set the network\'s endpoints to true, or nat to "single" or "per-zone". If you add a route of your own, acknowledge this rule.',
        };
    },
  },
  {
    id: "auto-mode-has-addon",
    severity: "warning",
    summary: "An add-on whose work Auto Mode does itself, in a cluster with no other compute.",
    *check({ settings: { made }, inventory }) {
      if (!made?.autoMode || inventory.has("own-compute")) return;
      for (const { name, owner } of inventory.addons) {
        if (![...CLUSTER_ADDONS, "aws-ebs-csi-driver"].includes(name)) continue;
        yield {
          at: owner,
          option: "addons",
          message: `Auto Mode has its own ${show(name)}, and its nodes would not use this one.`,
          fix: "Remove it, unless you are still migrating to Auto Mode.",
        };
      }
    },
  },
  {
    id: "auto-mode-replaces",
    severity: "error",
    summary: "`podNetworking` or pod subnets in a cluster with no other compute than Auto Mode.",
    *check({ settings: { made }, inventory }) {
      if (!made?.autoMode || inventory.has("own-compute")) return;
      if (!inventory.addonSettings.some(({ addon }) => addon === "vpc-cni")) return;
      yield {
        option: "podNetworking",
        message: "podNetworking and pod subnets configure vpc-cni, which Auto Mode's nodes do not run.",
        fix: "Remove it, or add the node group that it is for.",
      };
    },
  },
  {
    id: "addon-setting-unapplied",
    severity: "warning",
    summary: "A setting that a construct needs in an add-on which the library does not manage.",
    *check({ inventory }) {
      for (const { addon, owner, values } of inventory.addonSettings) {
        if (inventory.addons.some(({ name }) => name === addon)) continue;
        yield {
          at: owner,
          option: "addons",
          message: `This needs ${JSON.stringify(Object.keys(values() ?? {}))} set in ${addon}, which is not among the add-ons.`,
          fix: `Declare the add-on ${show(addon)}, or configure it yourself.`,
        };
      }
    },
  },
  {
    id: "ipv6-pod-networking",
    severity: "error",
    summary: "Pod subnets in an IPv6 cluster, which has no custom networking.",
    *check({ settings: { made, ipFamily, network } }) {
      if (!made || ipFamily !== "ipv6" || !network?._podSubnets) return;
      yield {
        option: "ipFamily",
        message: 'ipFamily is "ipv6", but the network has pod subnets, which only IPv4 pods can use.',
        fix: "Remove podCidr or podSubnetIds.",
      };
    },
  },
  {
    id: "standard-support-ended",
    severity: "error",
    summary: '`supportType: "standard"` on a version that is in extended support.',
    *check({ settings: { made } }) {
      if (made?.supportType !== "standard" || !(minorOf(made.version) < OLDEST_STANDARD_MINOR)) return;
      yield {
        option: "supportType",
        message: `supportType is "standard", but standard support for ${made.version} has ended, and EKS keeps no cluster there under that policy.`,
        fix: `Use version "1.${OLDEST_STANDARD_MINOR}" or later, or remove supportType.`,
      };
    },
  },
  {
    id: "identity-provider-prefix",
    severity: "error",
    summary: "An identity provider whose prefixes start with `system:`.",
    *check({ settings: { made } }) {
      for (const name of ["usernamePrefix", "groupsPrefix"] as const) {
        const prefix = made?.identityProvider?.[name];
        if (!prefix?.includes("system:")) continue;
        yield {
          option: `identityProvider.${name}`,
          message: `identityProvider.${name} is ${show(prefix)}, and EKS reserves "system:".`,
          fix: 'Use a prefix such as "oidc:".',
        };
      }
    },
  },
  {
    id: "identity-provider-own-issuer",
    severity: "warning",
    summary: "An identity provider at the issuer of an EKS cluster, which must not be this one.",
    awsError: "The Identity Provider URL cannot be same as OpenID Connect (OIDC) issuer URL",
    *check({ settings: { made } }) {
      const url = made?.identityProvider?.issuerUrl;
      if (!url || !/^https:\/\/oidc[.-]eks\./.test(url)) return;
      yield {
        option: "identityProvider.issuerUrl",
        message: `identityProvider.issuerUrl is ${show(url)}, the issuer of an EKS cluster; EKS refuses it if that is this one.`,
        fix: "IRSA needs no identityProvider, so remove it. If the issuer is another cluster's, acknowledge this rule.",
      };
    },
  },
  {
    id: "security-group-elsewhere",
    severity: "warning",
    summary: "A literal id in the cluster's `securityGroupIds`, in a VPC that the library makes.",
    awsError: "are not (in/associated to) the same VPC as the subnets",
    *check({ settings: { made, network } }) {
      const ids = knownItems(made?.securityGroupIds);
      if (!network?._spec || ids.length === 0) return;
      yield {
        option: "securityGroupIds",
        message: `securityGroupIds has ${show(ids)}, but the library makes the VPC; EKS refuses a group of any other.`,
        fix: "Declare the group in this network's vpcId, or use existingNetwork. If it is in this VPC, acknowledge this rule.",
      };
    },
  },
]);
