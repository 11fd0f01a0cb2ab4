import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { emitMoves } from "../core/moves";
import { CommonOptions } from "../core/options";
import { register } from "./catalog";
import { toFinding } from "./findings";
import { addRules, attachTo } from "./registry";
import { PreflightError } from "./report";
import { SHAPE_RULES, VALUE_RULES } from "./rules/shapes";
import { TAG_RULES } from "./rules/tags";
import { ShapeReader } from "./shape-reader";
import { watch } from "./validation";

for (const rule of Object.values(SHAPE_RULES)) register("props", rule);
for (const rule of Object.values(VALUE_RULES)) register("synth", rule);

/**
 * Preflight's first stage, with which every constructor starts. Throws all that is unknown, missing or mistyped at
 * once, or gives a clean copy of the props.
 * @param shape the name of the props' interface
 */
export function readProps<Props extends CommonOptions>(construct: Construct, shape: string, given: Props): Props {
  const attached = attachTo(construct);
  attached.declaration ??= new Error();
  const props = readOptions(construct, shape, given);
  attached.acknowledged.push(...(props.acknowledge ?? []));
  return props;
}

/** As `readProps`, for the options of a method. Findings are reported for the scope. */
export function readOptions<Options>(scope: Construct, shape: string, given: Options): Options {
  const reader = new ShapeReader();
  const options = reader.readProps(shape, given) as Options;
  if (reader.refusals.length > 0) {
    throw new PreflightError(reader.refusals.map(([rule, problem]) => toFinding(scope, rule, problem)));
  }
  attachTo(scope).checks.push(() => reader.deferred);
  addRules(scope, TAG_RULES, () => reader.tagMaps);
  watch(scope);
  emitMoves(TerraformStack.of(scope));
  return options;
}
