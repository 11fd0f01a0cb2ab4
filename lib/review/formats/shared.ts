import { Review } from "../types";

/** Control characters, line separators, and the invisible characters that reorder or hide text. */
export const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

export function unicodeEscape(character: string): string {
  const units = character.split("");
  return units.map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`).join("");
}

/** Escapes text from a plan so that it cannot start a new line or send escape sequences to a terminal. */
export function printable(text: string): string {
  return text.replace(INVISIBLE, unicodeEscape);
}

export function harmlessLine({ harmless, findings }: Review): string | undefined {
  const counts = Object.entries(harmless).filter(([, count]) => count > 0);
  if (counts.length === 0) return findings.length === 0 ? "No resource changes." : undefined;
  return `Changes without a finding: ${counts.map(([action, count]) => `${count} to ${action}`).join(", ")}.`;
}
