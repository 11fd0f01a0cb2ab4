import { decode } from "whatwg-encoding";
import { EVENT_STREAM } from "./plan";
import { UnreadablePlanError } from "./types";

/** Parses a JSON plan file, and ignores any log lines that a CI wrapper has printed around the JSON. */
export function readPlan(bytes: Buffer): unknown {
  const text = decode(bytes, "UTF-8");
  if (text.startsWith("PK\x03\x04")) throw new UnreadablePlanError("The input is a binary plan file, not a JSON plan.");
  if (!/\S/.test(text)) throw new UnreadablePlanError("The input is empty.");

  const start = text.search(/^[ \t]*\{/m);
  if (start < 0)
    throw new UnreadablePlanError(
      "The input contains no JSON object. It must be encoded as UTF-8, or as UTF-16 with a byte order mark.",
    );
  // In GitHub Actions, the setup-terraform wrapper prints the whole JSON a second time, in a workflow command.
  const rest = text.slice(start);
  const end = rest.search(/^(::|##\[|\[command\])/m);
  const body = end < 0 ? rest : rest.slice(0, end);
  try {
    return JSON.parse(body.slice(0, body.lastIndexOf("}") + 1));
  } catch {
    // The message of JSON.parse is discarded because it quotes the input, which may contain secrets.
    throw new UnreadablePlanError(
      /^\s*\{\s*"@(level|message)"/.test(body)
        ? EVENT_STREAM
        : "The input is not valid JSON. It may be truncated, or contain more than one JSON document.",
    );
  }
}
