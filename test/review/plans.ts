import { reviewPlan } from "../../lib/review";
import { allFindings } from "../../lib/review/report";

export type Values = Record<string, unknown>;

/** An object before the plan. Each method gives its entry in `resource_changes`. */
export class Resource {
  public constructor(
    private readonly address: string,
    private readonly values: Values,
  ) {}

  public with(values: Values, address = this.address): Resource {
    return new Resource(address, { ...this.values, ...values });
  }

  public keep(): Values {
    return this.change(["no-op"]);
  }

  public create(extra?: Values): Values {
    return this.change(["create"], {}, { before: null, ...extra });
  }

  public update(edit: Values, extra?: Values): Values {
    return this.change(["update"], edit, extra);
  }

  public remove(): Values {
    return this.change(["delete"], {}, { after: null });
  }

  public change(actions: string[], edit: Values = {}, extra: Values = {}): Values {
    const change = { actions, before: this.values, after: { ...this.values, ...edit }, ...extra };
    return { address: this.address, mode: "managed", type: this.address.split(".")[0], change };
  }
}

export const CREATE_FIRST = ["create", "delete"];
export const DELETE_FIRST = ["delete", "create"];

export const role = (name: string): string => `arn:aws:iam::111122223333:role/${name}`;
export const keyArn = (id: string): string => `arn:aws:kms:eu-west-1:111122223333:key/${id}`;
export const mode = (name: string): Values => ({ access_config: [{ authentication_mode: name }] });
export const size = (desired_size: number, min_size = 0): Values => ({
  scaling_config: [{ desired_size, min_size, max_size: 9 }],
});
export const vpc = (edit: Values = {}): Values => ({
  vpc_config: [
    {
      subnet_ids: ["subnet-a", "subnet-b"],
      endpoint_public_access: true,
      endpoint_private_access: true,
      public_access_cidrs: ["203.0.113.0/24"],
      ...edit,
    },
  ],
});

export const cluster = new Resource("aws_eks_cluster.main", {
  name: "shop",
  version: "1.35",
  role_arn: role("control"),
  encryption_config: [{ provider: [{ key_arn: keyArn("one") }] }],
  ...mode("API_AND_CONFIG_MAP"),
  ...vpc(),
});

export const group = new Resource("aws_eks_node_group.apps", {
  cluster_name: "shop",
  node_group_name: "apps",
  node_role_arn: role("nodes"),
  instance_types: ["m7i.large"],
  subnet_ids: ["subnet-a"],
  launch_template: [{ id: "lt-1", version: "3" }],
  ...size(5),
});

export const addon = new Resource("aws_eks_addon.dns", { cluster_name: "shop", addon_name: "coredns" });

export function plan(...changes: Values[]): Values {
  return { format_version: "1.2", resource_changes: changes };
}

/** "severity rule" for every finding and consequence. */
export function found(...changes: Values[]): string[] {
  return allFindings(reviewPlan(plan(...changes)).findings).map(({ severity, rule }) => `${severity} ${rule}`);
}
