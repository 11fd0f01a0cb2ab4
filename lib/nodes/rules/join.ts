// A template that joins the cluster by itself, and writes out what a placeholder would have got right.
import { isIpv4Cidr } from "../../core/cidr";
import { valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { rangeOverlapping } from "../../network/cidr-blocks";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";
import { setupOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

const option = "userDataTemplate";

/** What nodeadm insists on under `spec.cluster`, each with its placeholder. */
const CLUSTER_FIELDS = { name: "clusterName", certificateAuthority: "caBase64", cidr: "serviceCidr" };

/** The service ranges whose DNS address Amazon Linux 2's script can guess. */
const GUESSED_RANGE = /^(10\.100|172\.20)\.0\.0\//;

/** Where each system's user data names the cluster. */
const NAMES_CLUSTER = [
  /^[ \t]*(?:sudo )?\/etc\/eks\/bootstrap\.sh +["']?(\w[\w-]*)["']?(?: |$)/m,
  /^[ \t]*cluster-name *= *["']([\w-]+)["']/m,
  /^ {2}cluster:\n(?: {4}.*\n){0,6}? {4}name: *["']?([\w-]+)["']?$/m,
];

/** The template without its comments, if the group has to join by it. */
function joiningText(spec: NodeGroupSpec): string {
  const template = spec.props.userDataTemplate;
  return isKnown(template) && setupOf(spec).join ? template.replace(/^[ \t]*#.*/gm, "") : "";
}

export const JOIN_RULES = defineRules<NodeGroupSubject>([
  {
    id: "template-join-incomplete",
    severity: "error",
    summary: "A `userDataTemplate` that gives the cluster's endpoint, but not all that the node then needs to join.",
    awsError: "CIDR is missing in cluster configuration",
    *check(spec) {
      const [text, { cluster, al2, al2023 }] = [joiningText(spec), spec.props];
      const lacks = (field: string): boolean =>
        !new RegExp(`\\b${field}["']?:`).test(text) && valueAt(al2023?.nodeConfig, "cluster", field) === undefined;
      if (/\bapiServerEndpoint["']?:/.test(text))
        for (const [field, placeholder] of Object.entries(CLUSTER_FIELDS).filter(([name]) => lacks(name)))
          yield {
            option,
            message: `${option} has a NodeConfig with no spec.cluster.${field}; nodeadm would exit, and no node join.`,
            fix: `Add "${field}: {{eks.${placeholder}}}".`,
          };
      const serviceCidr = cluster._settings.made?.serviceCidr;
      const skipsLookUp = ["/etc/eks/bootstrap.sh", "--apiserver-endpoint", "--b64-cluster-ca"].every((word) =>
        text.includes(word),
      );
      const isTold = /dns.cluster.ip|service.ipv4.cidr|cluster-?dns/i.test(text + JSON.stringify(al2 ?? {}));
      if (skipsLookUp && !isTold && isKnown(serviceCidr) && !GUESSED_RANGE.test(serviceCidr))
        yield {
          option,
          message: `serviceCidr is ${show(serviceCidr)}, and ${option} does not tell bootstrap.sh; it would guess wrong, and pods would have no DNS.`,
          fix: "Add --dns-cluster-ip {{eks.clusterDnsIp}}.",
        };
    },
  },
  {
    id: "template-joins-elsewhere",
    severity: "error",
    summary: "A `userDataTemplate` that writes out another name or service range than the cluster's.",
    awsError: "Instances failed to join the kubernetes cluster",
    *check(spec) {
      const text = joiningText(spec);
      const { name, made, network } = spec.props.cluster._settings;
      const named = NAMES_CLUSTER.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
      // A script may fill in a word such as CLUSTER_NAME itself.
      if (named && isKnown(name) && named !== name && !/^[A-Z_]+$/.test(named))
        yield {
          option,
          message: `${option} joins the cluster ${show(named)}, but this one is ${show(name)}; no node would join it.`,
          fix: "Write {{eks.clusterName}}.",
        };
      const cidr = /^ {4}cidr: *["']?([\d./]+)["']?$/m.exec(text)?.[1];
      if (!made || cidr === undefined || !isIpv4Cidr(cidr) || !text.includes("NodeConfig")) return;
      const isWrong = isKnown(made.serviceCidr)
        ? cidr !== made.serviceCidr
        : network?._spec && rangeOverlapping(cidr, [network._spec.cidr]);
      if (isWrong)
        yield {
          option,
          message: `${option} has the cidr ${show(cidr)}, which is not the cluster's service range; pods would have no DNS.`,
          fix: "Write {{eks.serviceCidr}}.",
        };
    },
  },
]);
