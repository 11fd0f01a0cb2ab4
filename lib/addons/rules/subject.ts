import { Construct } from "constructs";
import { Settings } from "../../core/merge";
import { AddonProps } from "../options";

/** The construct id under which a cluster declares the add-ons of its `addons` option. */
export const ADDONS_FOLDER = "addons";

export interface AddonSubject extends AddonProps {
  readonly name: string;
  readonly owner: Construct;
  /** The user's configuration, merged with the settings that other constructs add. */
  readonly configuration: Settings;
}
