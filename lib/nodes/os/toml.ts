import { parse, TomlError } from "smol-toml";
import { Settings } from "../../core/merge";

/** Parses user-supplied TOML. A syntax error is returned rather than thrown, so that a rule can report it. */
export function readToml(toml = ""): Settings | TomlError {
  try {
    return parse(toml, { maxDepth: 32, integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (error instanceof TomlError) return error;
    throw error;
  }
}
