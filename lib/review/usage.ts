import { Change } from "./change";
import { EksResources } from "./eks-resources";
import { indexBy } from "./plan";
import { Value } from "./value";

export interface Use {
  /** A cluster, node group or Fargate profile that still uses the resource after the apply. */
  readonly usedBy?: Change;
  /** One that uses it now and that the plan destroys. A cluster is chosen over a node group or Fargate profile. */
  readonly deletedUser?: Change;
}

export interface Usage {
  readonly subnets: Map<string, Use>;
  readonly roles: Map<string, Use>;
  readonly keys: Map<string, Use>;
  /** Set to a deleted cluster if the plan deletes every cluster. Deleting the network is then a consequence of that. */
  readonly teardown?: Change;
}

function uses(pairs: [id: string | undefined, user: Change, stillNeeded: boolean][]): Map<string, Use> {
  return new Map(
    [...indexBy(pairs, ([id]) => [id])].map(([id, found]) => [
      id,
      { usedBy: found.find(([, , needed]) => needed)?.[1], deletedUser: found.find(([, user]) => user.destroys)?.[1] },
    ]),
  );
}

/** Finds what uses each subnet (by ID), IAM role (by name) and KMS key (by ID). */
export function usageOf({ plan, compute }: EksResources): Usage {
  const clusters = plan.ofType("aws_eks_cluster");
  const tail = (value: Value): string | undefined => value.text?.split("/").pop();
  const placed = [
    ...clusters.map((change) => ({ change, path: "vpc_config.0.subnet_ids" })),
    ...compute.map(({ change, kind }) => ({ change, path: kind.subnets })),
  ];
  type Pair = [string | undefined, Change, boolean];
  const pair = (id: string | undefined, change: Change): Pair => [id, change, change.isKept];
  return {
    teardown: clusters.every(({ action }) => action === "delete") ? clusters[0] : undefined,
    subnets: uses(
      placed.flatMap(({ change, path }) => {
        const kept = new Set(change.after.at(path).texts);
        const unknown = change.after.at(path).unknown;
        return change.before.at(path).texts.map((id): Pair => [id, change, change.isKept && (unknown || kept.has(id))]);
      }),
    ),
    roles: uses([
      ...clusters.flatMap((change) =>
        ["role_arn", "compute_config.0.node_role_arn"].map((path) => pair(tail(change.before.at(path)), change)),
      ),
      ...compute.map(({ role, change }) => pair(role, change)),
    ]),
    // A cluster keeps its original KMS key whatever the plan says, and so do the EBS volumes of running nodes.
    keys: uses([
      ...clusters.map((change) => pair(tail(change.before.at("encryption_config.0.provider.0.key_arn")), change)),
      ...compute.flatMap(({ template, change }) =>
        (template?.before.get("block_device_mappings").items ?? []).map((mapping) =>
          pair(tail(mapping.at("ebs.0.kms_key_id")), change),
        ),
      ),
    ]),
  };
}
