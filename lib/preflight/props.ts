import { Construct } from "constructs";
import { CommonOptions } from "../core/options";
import { acknowledge, addCheck, addRules, noteDeclaration, toFinding } from "./registry";
import { PreflightError } from "./report";
import { TAG_RULES } from "./rules/tags";
import { ShapeReader } from "./shape-reader";

/**
 * Preflight's first stage, with which every constructor starts. Throws all that is unknown, missing or mistyped at
 * once, or gives a clean copy of the props.
 * @param shape the name of the props' interface
 */
export function readProps<Props extends CommonOptions>(construct: Construct, shape: string, given: Props): Props {
  noteDeclaration(construct);
  const reader = new ShapeReader();
  const props = reader.readProps(shape, given) as Props;
  if (reader.refusals.length > 0) {
    throw new PreflightError(reader.refusals.map(([rule, problem]) => toFinding(construct, rule, problem)));
  }
  acknowledge(construct, props.acknowledge ?? []);
  addCheck(construct, () => reader.deferred);
  addRules(construct, TAG_RULES, () => reader.tagMaps);
  return props;
}
