import { ClusterBase } from "../../cluster-base/cluster-base";
import { Inventory } from "../../cluster-base/inventory";
import { ClusterSettings } from "../../cluster-base/settings";
import { Rule } from "../../preflight/rule";

/** A rule that compares the constructs of one cluster. `settings.created` is undefined for an existing cluster. */
export type ClusterRule = Rule<ClusterSubject>;

export interface ClusterSubject {
  readonly cluster: ClusterBase;
  readonly settings: ClusterSettings;
  readonly inventory: Inventory;
}
