import { errorRule } from "../rule";

export const LIMITS = { characters: 2 ** 20, depth: 32, values: 100_000 };

/** The rules that a constructor throws for. No construct can be built from such props, so they cannot be acknowledged. */
export const SHAPE_RULES = {
  unknown: errorRule(
    "unknown-option",
    "An option does not exist. Nested options are checked too, and the closest name is suggested.",
  ),
  missing: errorRule("missing-option", "A required option is not set."),
  type: errorRule(
    "wrong-type",
    "An option has a value of the wrong type, or one that is not among its allowed values.",
  ),
  token: errorRule(
    "token-not-allowed",
    "An option is a Terraform token, although the library needs its value at synth.",
  ),
  unreadable: errorRule(
    "unreadable-value",
    "A Kubernetes version, a CIDR block, a map key or the text of a file cannot be parsed.",
    "unsupported Kubernetes version",
  ),
  size: errorRule(
    "input-too-large",
    `The props have a string of more than ${LIMITS.characters} characters, more than ${LIMITS.depth} levels of nesting, a circular reference, or more than ${LIMITS.values} values.`,
  ),
};

/** The rules for an option's `@format` and `@range` tags. They are reported at synth, and can be acknowledged. */
export const VALUE_RULES = {
  format: errorRule(
    "malformed-value",
    "A name, ID or ARN has a format that AWS or Kubernetes does not accept.",
    "parameter contains invalid characters",
  ),
  range: errorRule("out-of-range", "A number is outside the range that AWS allows."),
};
