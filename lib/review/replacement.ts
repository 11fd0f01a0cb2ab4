import { Change, labelOf } from "./change";
import { Plan } from "./plan";

// The attributes that force replacement in the AWS provider. None contains a secret, so their values may be printed.
const FORCES_NEW: Record<string, string[]> = {
  aws_eks_cluster: [
    "name",
    "role_arn",
    "region",
    "kubernetes_network_config.0.ip_family",
    "kubernetes_network_config.0.service_ipv4_cidr",
    "bootstrap_self_managed_addons",
    "access_config.0.bootstrap_cluster_creator_admin_permissions",
    "encryption_config.0.provider.0.key_arn",
    "compute_config.0.node_role_arn",
  ],
  aws_eks_node_group: [
    "cluster_name",
    "node_group_name",
    "node_group_name_prefix",
    "node_role_arn",
    "subnet_ids",
    "ami_type",
    "capacity_type",
    "instance_types",
    "disk_size",
    "launch_template.0.id",
    "remote_access.0.ec2_ssh_key",
  ],
  aws_eks_fargate_profile: ["cluster_name", "fargate_profile_name", "pod_execution_role_arn", "subnet_ids", "selector"],
  aws_autoscaling_group: ["name", "name_prefix"],
  aws_subnet: ["vpc_id", "cidr_block", "availability_zone"],
  aws_vpc: ["cidr_block"],
  aws_iam_role: ["name", "name_prefix", "path"],
};

const REASONS = new Map([
  ["replace_because_tainted", "The resource is tainted, either because its creation failed or by terraform taint."],
  ["replace_by_request", "The replacement was requested with the -replace option."],
  ["replace_by_triggers", "A resource or attribute in its replace_triggered_by list changes."],
  ["delete_because_no_resource_config", "The resource is no longer in the configuration."],
  ["delete_because_no_module", "Its module is no longer in the configuration."],
  ["delete_because_count_index", "Its index is out of range for the new value of count."],
  ["delete_because_each_key", "Its key is no longer in for_each."],
  ["delete_because_wrong_repetition", "Its use of count or for_each has changed, which changes its address."],
]);

function explain(change: Change, path: string): string {
  const isBlock = change.before.at(path).items.some(({ keys }) => keys.length > 0);
  return isBlock ? `${labelOf(path)} changes` : change.describe(path);
}

/** Explains why the plan replaces or deletes an object. */
export function reasonsForDeletion(change: Change): string[] {
  if (change.deposed) return ["This is a deposed object, left over from a replacement that did not finish."];
  const reason = REASONS.get(change.entry.get("action_reason").text ?? "");
  if (change.action === "delete") return reason ? [reason] : [];

  const known = FORCES_NEW[change.type] ?? [];
  const stated = change.entry.at("change.replace_paths").items.flatMap(({ items }) => {
    const path = items.map(({ raw }) => String(raw)).join(".");
    const within = known.filter((one) => `${one}.`.startsWith(`${path}.`) || path.startsWith(`${one}.`));
    const changed = within.filter((one) => change.changes(one));
    // For any other path, only the attribute name is printed: the rest may contain the keys of a sensitive map.
    return changed.length > 0 ? changed.map((one) => explain(change, one)) : [`${path.split(".")[0]} changes`];
  });
  if (reason || stated.length > 0) return [...(reason ? [reason] : []), ...new Set(stated)];

  // Old plan formats have no replace_paths. Every computed attribute is unknown in a replacement, so an unknown value
  // is not evidence of the cause.
  const suspects = known.filter((path) => change.changes(path));
  const certain = suspects.filter((path) => !change.after.at(path).unknown);
  if (certain.length > 0) return certain.map((path) => explain(change, path));
  const unknown =
    suspects.length > 0 ? ` These attributes are unknown until apply: ${suspects.map(labelOf).join(", ")}.` : "";
  return [`The plan does not say which attribute forces the replacement.${unknown}`];
}

/** Names the replaced IAM roles, subnets and launch templates that force a cluster or node group to be replaced. */
export function upstreamCauses(change: Change, plan: Plan): string[] {
  if (change.action !== "replace") return [];
  const paths = ["role_arn", "node_role_arn", "pod_execution_role_arn", "subnet_ids", "launch_template.0.id"];
  const oldValues = paths.filter((path) => change.changes(path)).map((path) => change.before.at(path));
  const causes = oldValues
    .flatMap((old) => [old.text ?? "", ...old.texts])
    .flatMap((id) => plan.replaced.get(id) ?? []);
  return causes.map(
    (cause) => `Root cause: ${cause.address} will be replaced. ${reasonsForDeletion(cause).join("; ")}`,
  );
}

export function outcomeOf(change: Change): string {
  return change.action === "replace" ? "replaced" : "deleted";
}
