import { ClusterPart } from "../cluster-base/checks";
import { Settings } from "../core/merge";

/** An add-on, for checks that are attached before its whole configuration is known. */
export interface AddonPlanSubject extends ClusterPart {
  readonly name: string;
  readonly version?: string;
  /** The whole configuration, including the values that other constructs add. */
  configuration(): Settings;
}
