import { runsOnFargate } from "../../cluster-base/scheduling";
import { valueAt } from "../../core/merge";
import { holds, isKnown } from "../../core/text";
import { CLUSTER_ADDONS, KNOWN_ADDONS } from "../../facts/addons";
import { MAX_NODE_SKEW, minorOf } from "../../facts/versions";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";
import { CONFIGURATION_RULES } from "./configuration";
import { SCHEMA_RULES } from "./schema";
import { ADDONS_FOLDER, AddonSubject } from "./subject";

export const ADDON_RULES = defineRules<AddonSubject>([
  {
    id: "core-addon-standalone",
    severity: "error",
    summary: "A separate `Addon` for one that the cluster declares itself.",
    awsError: "Addon already exists",
    *check({ cluster, name, owner }) {
      if (
        !cluster._settings.made ||
        !CLUSTER_ADDONS.includes(name) ||
        owner.node.scope === cluster.node.tryFindChild(ADDONS_FOLDER)
      )
        return;
      yield {
        option: "name",
        message: `The cluster declares ${show(name)} itself, so EKS would refuse a second one.`,
        fix: `Put these options in the cluster's addons, under ${show(name)}.`,
      };
    },
  },
  {
    id: "unknown-addon",
    severity: "warning",
    summary: "An add-on that the library does not know. EKS's catalogue grows, so it is installed all the same.",
    awsError: "Addon specified is not supported",
    *check({ name }) {
      if (KNOWN_ADDONS.has(name)) return;
      const meant = nearest(name, KNOWN_ADDONS.keys());
      const isChart = /load-?balancer|autoscaler|karpenter|external-secrets|nginx/i.test(name);
      const fix = isChart
        ? "That is a Helm chart: use workloadRoles, clusterAutoscaler or karpenter for its rights."
        : meant
          ? `Did you mean ${show(meant)}?`
          : "See: aws eks describe-addon-versions";
      yield {
        option: "name",
        message: `The library knows no add-on ${show(name)}; the plan fails if EKS has none.`,
        fix,
      };
    },
  },
  {
    id: "cni-value-not-string",
    severity: "error",
    summary: "A vpc-cni setting as a number or boolean, where its schema wants a string.",
    awsError: "ConfigurationValue provided in request is not supported: Json schema validation failed",
    *check({ name, configuration }) {
      if (name !== "vpc-cni") return;
      const variables = [["env"], ["init", "env"]].flatMap((path) =>
        Object.keys(Object(valueAt(configuration, ...path))).map((key) => [...path, key]),
      );
      for (const path of [
        ...variables,
        ["enableNetworkPolicy"],
        ["enableWindowsIpam"],
        ["enableWindowsPrefixDelegation"],
      ]) {
        const value = valueAt(configuration, ...path);
        if (!isKnown(value) || typeof value === "string") continue;
        const option = `configuration.${path.join(".")}`;
        yield {
          option,
          message: `${option} is ${show(value)}; EKS would refuse anything but a string.`,
          fix: `Write it in quotes: "${show(value)}".`,
        };
      }
    },
  },
  ...SCHEMA_RULES,
  ...CONFIGURATION_RULES,
  {
    id: "addon-version-form",
    severity: "error",
    summary: "A version of a known add-on without EKS's build number, or the tag of its image.",
    awsError: "Addon version specified is not supported",
    *check({ name, version }) {
      if (!KNOWN_ADDONS.has(name) || !isKnown(version)) return;
      if (!/^v\d+\.\d+\.\d+(-minimal-eksbuild\.\d+)?$/.test(version)) return;
      yield {
        option: "version",
        message: `version ${show(version)} names a release or an image of ${name}; EKS would refuse it.`,
        fix: `Use the form "${version.split("-")[0]}-eksbuild.1", or remove version. See: aws eks describe-addon-versions`,
      };
    },
  },
  {
    id: "kube-proxy-skew",
    severity: "warning",
    summary: "A pinned kube-proxy that is ahead of the cluster, or three or more minors behind.",
    *check({ name, version = "", cluster }) {
      const behind = minorOf(cluster.version) - minorOf(/^v(1\.\d+)\./.exec(version)?.[1] ?? "");
      if (name !== "kube-proxy" || !(behind < 0 || behind >= MAX_NODE_SKEW)) return;
      yield {
        option: "version",
        message: `kube-proxy is pinned to ${show(version)}, which does not fit Kubernetes ${cluster.version}.`,
        fix: "Remove version, so that it follows the cluster.",
      };
    },
  },
  {
    id: "addon-role-options",
    severity: "error",
    summary: "`roleArn` without `via`, or a role or rights that no service account of the add-on would get.",
    *check({
      name,
      roleArn,
      via,
      createRole,
      policyArns = [],
      statements = [],
      serviceAccount = KNOWN_ADDONS.get(name)?.serviceAccount,
    }) {
      const hasRights = policyArns.length + statements.length > 0;
      if (roleArn !== undefined && !via) {
        yield {
          option: "via",
          message: "roleArn is set without via, and the library cannot see whom your role trusts.",
          fix: 'Add via: "pod-identity" or "irsa".',
        };
      } else if (hasRights && createRole === false) {
        yield {
          option: "createRole",
          message: "createRole is false, so policyArns and statements would be dropped.",
          fix: "Remove them, or createRole.",
        };
      } else if (!serviceAccount && (hasRights || (roleArn !== undefined && via === "pod-identity"))) {
        yield {
          option: "serviceAccount",
          message: `The library knows no service account of ${show(name)} to give the role to.`,
          fix: "Add the serviceAccount and namespace that aws eks describe-addon-configuration names. If it names none, EKS takes no such role for the add-on: use a workload role.",
        };
      }
    },
  },
  {
    id: "addon-service-account",
    severity: "error",
    summary:
      "A `serviceAccount` or `namespace` that a known add-on does not run under, so that its pods would get no role.",
    awsError: "Not authorized to perform sts:AssumeRoleWithWebIdentity",
    *check({ name, serviceAccount, namespace, enabled, roleArn, via }) {
      const known = KNOWN_ADDONS.get(name);
      // A role of the user's has its own trust policy, and EKS annotates the right account with it.
      if (!known?.serviceAccount || enabled === false || (roleArn && via === "irsa")) return;
      for (const [option, given, own] of [
        // An add-on with a wider subject has several accounts.
        ["serviceAccount", known.irsaSubject ? undefined : serviceAccount, known.serviceAccount],
        ["namespace", roleArn ? undefined : namespace, known.namespace ?? "kube-system"],
      ] as const) {
        if (!isKnown(given) || given === own || /[*?]/.test(given)) continue;
        yield {
          option,
          message: `${option} is ${show(given)}, but ${name} runs under ${show(own)}; its pods would get no role.`,
          fix: `Remove ${option}.`,
        };
      }
    },
  },
  {
    id: "addon-refuses-pod-identity",
    severity: "warning",
    summary: "Pod Identity for a known add-on that is not known to take it.",
    awsError: "Pod Identity feature is not supported for addon version",
    *check({ name, owner, cluster }) {
      const known = KNOWN_ADDONS.get(name);
      const account = cluster._inventory.serviceAccounts.find((one) => one.owner.node.scopes.includes(owner));
      if (!known || known.serviceAccount || account?.via() !== "pod-identity") return;
      yield {
        option: "serviceAccount",
        message: `${name} is not known to take Pod Identity for ${show(account.name)}; EKS may refuse the add-on.`,
        fix: "Give that service account its role in workloadRoles.",
      };
    },
  },
  {
    id: "addon-without-rights",
    severity: "warning",
    summary: "An add-on that calls AWS, with no role or no rights.",
    awsError: "no EC2 IMDS role found",
    *check({ name, cluster, configuration, roleArn, createRole, enabled, policyArns = [], statements = [] }) {
      const known = KNOWN_ADDONS.get(name);
      const hasRights =
        createRole !== false && [known?.policies ?? [], policyArns, statements].some((rights) => rights.length > 0);
      if (!known?.serviceAccount || name === "vpc-cni" || enabled === false || roleArn !== undefined || hasRights)
        return;
      const { compute, serviceAccounts } = cluster._inventory;
      // A role for IRSA reaches the pods only by an annotation, which `configuration` may set.
      const isAnnotated = holds(configuration, (part) => part === "eks.amazonaws.com/role-arn");
      if (isAnnotated || serviceAccounts.some((one) => one.name === known.serviceAccount && one.via() !== "irsa"))
        return;
      const hosts = compute.filter(
        ({ runsDaemonSets }) => runsDaemonSets || runsOnFargate(cluster._inventory, known.namespace ?? "kube-system"),
      );
      const closed = hosts.find(({ lendsRole }) => !lendsRole);
      if (hosts.length > 0 && !closed) return;
      yield {
        option: "createRole",
        message: `${name} has no role, and pods${closed ? ` on ${closed.owner.node.path}` : ""} can use a node's only where the metadata hop limit is 2.`,
        fix: known.policies ? "Remove createRole, or give a roleArn." : "Grant its rights in statements or policyArns.",
      };
    },
  },
  {
    id: "addon-order",
    severity: "error",
    summary: "An add-on with a Deployment before the nodes, or vpc-cni after managed ones: each waits for the other.",
    awsError: "last state: 'DEGRADED'",
    *check({ name, beforeNodes, enabled, cluster: { _inventory: inventory, _settings: settings } }) {
      const waitsForCni = inventory.compute.some(({ blocksApply }) => blocksApply);
      if (name === "vpc-cni" && beforeNodes === false && enabled !== false && settings.made && waitsForCni)
        yield {
          option: "beforeNodes",
          message:
            "beforeNodes is false, but a managed group turns active only once vpc-cni has readied its nodes; it would end in CREATE_FAILED.",
          fix: "Remove beforeNodes. If another CNI comes first, acknowledge this rule.",
        };
      if (!beforeNodes || !KNOWN_ADDONS.get(name)?.deployment) return;
      yield {
        option: "beforeNodes",
        message: `beforeNodes is true, but ${name} turns active only once a node runs it; the apply would fail after 20 minutes.`,
        fix: "Remove beforeNodes. Unlike terraform-aws-eks's before_compute, it makes the nodes wait for the add-on.",
      };
    },
  },
]);
