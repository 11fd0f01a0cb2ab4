import type { Scope } from "../aws/scope";
import { occupants } from "./dependencies";
import type { JsonService, Moto, Params, QueryService } from "./moto";
import { list, text, type Xml } from "./xml";

interface Kind {
  name: string;
  service: string;
  find(moto: Moto, scope: Scope): Promise<string[]>;
}

function query(
  name: string,
  [service, action, params]: [QueryService, string, Params?],
  [set, id]: [string, string],
  counts: (item: Xml) => boolean = () => true,
): Kind {
  const find: Kind["find"] = async (moto, scope) =>
    list(await moto.query(scope, service, action, params), set)
      .filter(counts)
      .map((item) => text(item, id));
  return { name, service, find };
}

function json(name: string, [service, action]: [JsonService, string], [set, id]: [string, string?]): Kind {
  const find: Kind["find"] = async (moto, scope) => {
    const result = await moto.json<Record<string, Xml[]>>(scope, service, action);
    return (result[set] ?? []).map((item) => (id ? text(item, id) : String(item)));
  };
  return { name, service, find };
}

async function liveKeys(moto: Moto, scope: Scope): Promise<string[]> {
  const live: string[] = [];
  for (const KeyId of await json("key", ["kms", "ListKeys"], ["Keys", "KeyId"]).find(moto, scope)) {
    const key = await moto.json<Xml>(scope, "kms", "DescribeKey", { KeyId });
    // moto creates the account's default KMS key for EBS as if it were a customer managed key.
    const isDefault = text(key, "KeyMetadata.Description").startsWith("Default master key");
    if (!isDefault && text(key, "KeyMetadata.KeyState") !== "PendingDeletion") live.push(KeyId);
  }
  return live;
}

const KINDS: Kind[] = [
  query("VPC", ["ec2", "DescribeVpcs"], ["vpcSet", "vpcId"], (vpc) => text(vpc, "isDefault") !== "true"),
  query("address", ["ec2", "DescribeAddresses"], ["addressesSet", "allocationId"]),
  query("flow log", ["ec2", "DescribeFlowLogs"], ["flowLogSet", "flowLogId"]),
  query("launch template", ["ec2", "DescribeLaunchTemplates"], ["launchTemplates", "launchTemplateName"]),
  query("key pair", ["ec2", "DescribeKeyPairs"], ["keySet", "keyName"]),
  query("role", ["iam", "ListRoles"], ["Roles", "Arn"]),
  query("policy", ["iam", "ListPolicies", { Scope: "Local" }], ["Policies", "Arn"]),
  query("instance profile", ["iam", "ListInstanceProfiles"], ["InstanceProfiles", "Arn"]),
  query("OIDC provider", ["iam", "ListOpenIDConnectProviders"], ["OpenIDConnectProviderList", "Arn"]),
  query(
    "Auto Scaling group",
    ["autoscaling", "DescribeAutoScalingGroups"],
    ["AutoScalingGroups", "AutoScalingGroupName"],
  ),
  json("queue", ["sqs", "ListQueues"], ["QueueUrls"]),
  json("event rule", ["events", "ListRules"], ["Rules", "Name"]),
  json("log group", ["logs", "DescribeLogGroups"], ["logGroups", "logGroupName"]),
  {
    name: "instance or interface",
    service: "ec2",
    find: async (moto, scope) => (await occupants(moto, scope)).map(({ id }) => id),
  },
  { name: "key", service: "kms", find: liveKeys },
];

/** Checks only the services and regions that have been called, because moto takes seconds to load each one. */
export async function leftovers(moto: Moto): Promise<string[]> {
  const found = new Set([...moto.placementGroups.all.keys()].map((arn) => `placement group ${arn}`));
  for (const { service, ...scope } of [...moto.used.values()]) {
    for (const kind of KINDS.filter((candidate) => candidate.service === service)) {
      const where = service === "iam" ? "" : ` in ${scope.region}`;
      for (const id of await kind.find(moto, scope)) found.add(`${kind.name} ${id}${where}`);
    }
  }
  return [...found];
}
