import { Construct } from "constructs";
import { Settings } from "../../core/merge";
import { AddonProps } from "../options";

/** The id under which a cluster keeps the add-ons of its `addons` option. */
export const ADDONS_FOLDER = "addons";

export interface AddonSubject extends AddonProps {
  readonly name: string;
  readonly owner: Construct;
  /** With what other constructs add. */
  readonly configuration: Settings;
}
