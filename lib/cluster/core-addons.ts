import { Addon } from "../addons/addon";
import { AddonOptions } from "../addons/options";
import { ADDONS_FOLDER } from "../addons/rules/subject";
import { ClusterBase } from "../cluster-base/cluster-base";
import { Need } from "../cluster-base/inventory";
import { folder } from "../core/names";
import { CORE_ADDONS, POD_IDENTITY_AGENT } from "../facts/addons";

interface Options {
  readonly addons?: Record<string, AddonOptions>;
  readonly tags?: Record<string, string>;
}

/**
 * Declares the add-ons that the user lists, and each core add-on once it is needed. Those are added to the result
 * later.
 */
export function declareAddons(cluster: ClusterBase, { addons = {}, tags }: Options): Record<string, Addon> {
  const declared: Record<string, Addon> = {};
  const declare = (name: string, options: AddonOptions = {}): void => {
    declared[name] = new Addon(folder(cluster, ADDONS_FOLDER), name, {
      ...options,
      cluster,
      tags: { ...tags, ...options.tags },
    });
  };
  const declareWhen = (name: string, needs: Need[]): void => {
    if (!Object.hasOwn(addons, name)) cluster._inventory.whenNeeded(needs, () => declare(name));
  };
  for (const [name, options] of Object.entries(addons)) declare(name, options);
  for (const name of CORE_ADDONS) declareWhen(name, cluster._settings.created?.autoMode ? ["own-compute"] : []);
  declareWhen(POD_IDENTITY_AGENT, ["pod-identity", "linux-nodes"]);
  return declared;
}
