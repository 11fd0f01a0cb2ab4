import { patched } from "../../support/synth";

export interface Expectation {
  /** The rule or guard that stops the plan. */
  readonly stops?: string;
  /** The rule or guard that stops the undoing. The edit then stays. */
  readonly undoStops?: string;
  /** What AWS must show after the edit and not before. By default, any difference in the edited construct. */
  readonly shows?: RegExp;
  /** It changes only how Terraform works. */
  readonly inert?: boolean;
  /** Edits with the same scope are never made in one apply. "all" keeps an edit by itself. */
  readonly scope?: string;
}

export interface Edit extends Expectation {
  /** The paths of the constructs to any one of which the patch applies. */
  readonly targets: string[];
  readonly patch: object;
}

export interface Suite {
  readonly base: object;
  readonly edits: Edit[];
}

/** An edit with its target chosen. */
export interface Step extends Edit {
  readonly target: string;
  readonly name: string;
}

export const editsOf = (targets: string | string[], rows: ([object, (Expectation | RegExp)?] | object)[]): Edit[] =>
  rows.map((row) => {
    const [patch, expectation] = Array.isArray(row) ? row : [row];
    return {
      targets: [targets].flat(),
      patch,
      ...(expectation instanceof RegExp ? { shows: expectation } : expectation),
    };
  });

export const INERT = { inert: true };

/** The patch of the whole stack's props. */
export const patchAt = (target: string, patch: object) =>
  target
    .split("/")
    .filter(Boolean)
    .reduceRight((inner, key) => ({ [key]: inner }), patch);

export const withSteps = (base: object, steps: Step[]) =>
  steps.reduce((code, { target, patch }) => patched(code, patchAt(target, patch)), base);
