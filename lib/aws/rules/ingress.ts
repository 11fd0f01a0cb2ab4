import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { IngressRule } from "../options";

const WORLD = ["0.0.0.0/0", "::/0"];
const LOGIN_PORTS = { SSH: 22, RDP: 3389 };
const LAST_PORT = 65535;
const RULE_QUOTA = 60;

type Entry = IngressRule & Required<Pick<IngressRule, "protocol">>;

/** A check from a judge of one entry, which gives the rest of a message that starts with the entry, and the fix. */
function eachEntry(
  judge: (entry: Entry) => [says: string, fix: string] | undefined,
): (rules: IngressRule[]) => Problem[] {
  return (rules) =>
    rules.flatMap((rule, index) => {
      const option = `ingress[${index}]`;
      const verdict = judge({ ...rule, protocol: rule.protocol ?? "tcp" });
      return verdict ? [{ option, message: `${option} ${verdict[0]}.`, fix: verdict[1] }] : [];
    });
}

function portsOf({ port, toPort }: Entry): string {
  return toPort === undefined ? `port ${port}` : `port ${port} and toPort ${toPort}`;
}

export const INGRESS_RULES = defineRules<IngressRule[]>([
  {
    id: "ingress-no-source",
    severity: "error",
    summary: "An ingress rule with neither `cidrs` nor `securityGroupIds`.",
    check: eachEntry((entry) =>
      entry.cidrs || entry.securityGroupIds
        ? undefined
        : [`has ${portsOf(entry)} but no source; it would let nothing in`, "Add cidrs or securityGroupIds."],
    ),
  },
  {
    id: "ingress-ports",
    severity: "error",
    summary: "Ports that do not fit the protocol, or a range that ends before it starts.",
    check: eachEntry((entry) => {
      const { protocol, port, toPort } = entry;
      const given = `has ${portsOf(entry)} with protocol ${show(protocol)}`;
      if (protocol === "all") {
        if (port <= 0 && (toPort === undefined || toPort <= 0 || toPort === LAST_PORT)) return undefined;
        return [`${given}; every port would be open`, 'Use "tcp" or "udp", or port 0 if you mean all traffic.'];
      }
      if (protocol.startsWith("icmp")) {
        const code = toPort ?? -1;
        if (port <= 255 && code <= 255 && (port !== -1 || code === -1)) return undefined;
        return [
          `${given}; EC2 would refuse that type and code`,
          "Use a type and a code up to 255, or port -1 alone for all.",
        ];
      }
      if (port < 0) return [`${given}; EC2 would refuse it`, `For every port, use port 0 and toPort ${LAST_PORT}.`];
      if ((toPort ?? port) >= port) return undefined;
      return [`${given}; EC2 would refuse a range that ends before it starts`, "Put the lower port first."];
    }),
  },
  {
    id: "ingress-rule-quota",
    severity: "warning",
    summary: `More than ${RULE_QUOTA} sources in \`ingress\`: a security group's default quota.`,
    awsError: "RulesPerSecurityGroupLimitExceeded",
    *check(rules) {
      // IPv6 ranges have a quota of their own.
      const sources = rules.flatMap(({ cidrs = [], securityGroupIds = [] }) => [...cidrs, ...securityGroupIds]);
      const { length } = sources.filter((source) => !source.includes(":"));
      if (length <= RULE_QUOTA) return;
      yield {
        option: "ingress",
        message: `ingress makes ${length} rules, one for each source, and AWS's default quota is ${RULE_QUOTA}.`,
        fix: "Merge neighbouring ranges or ports, or have AWS raise the quota.",
      };
    },
  },
  {
    id: "ingress-open-login",
    severity: "warning",
    summary: "SSH or RDP open to every address.",
    check: eachEntry(({ protocol, port, toPort = port, cidrs }) => {
      const world = cidrs?.find((range) => WORLD.includes(range));
      const open = Object.entries(LOGIN_PORTS)
        .filter(([, login]) => protocol === "all" || (protocol === "tcp" && port <= login && login <= toPort))
        .map(([name, login]) => `${name} (port ${login})`);
      if (!world || open.length === 0) return undefined;
      return [
        `opens ${open.join(" and ")} to ${show(world)}; anyone with a route to it could try to log in`,
        "Narrow cidrs to your own ranges, or use Session Manager.",
      ];
    }),
  },
]);
