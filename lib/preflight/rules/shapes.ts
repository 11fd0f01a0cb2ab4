import { errorRule } from "../rule";

export const LIMITS = { characters: 2 ** 20, depth: 32, values: 100_000 };

/** What a constructor throws. Nothing can be built from such props, so these can't be acknowledged. */
export const SHAPE_RULES = {
  unknown: errorRule("unknown-option", "An option that does not exist, at any depth. The nearest name is suggested."),
  missing: errorRule("missing-option", "A required option that is not given."),
  type: errorRule("wrong-type", "A value of the wrong type, or outside an option's list of choices."),
  token: errorRule("token-not-allowed", "A token where the library must know the value at synth."),
  unreadable: errorRule(
    "unreadable-value",
    "A version, an address range, a key or a file's text that cannot be read.",
    "unsupported Kubernetes version",
  ),
  size: errorRule(
    "input-too-large",
    `A string of over ${LIMITS.characters} characters, nesting deeper than ${LIMITS.depth} or a cycle, or over ${LIMITS.values} values.`,
  ),
};

/** What the doc tags of an option ask for. These wait for the synth, as other rules do. */
export const VALUE_RULES = {
  format: errorRule(
    "malformed-value",
    "A name, id or ARN that AWS or Kubernetes would not take.",
    "parameter contains invalid characters",
  ),
  range: errorRule("out-of-range", "A number outside the bounds that AWS sets."),
};
