import { Construct, IConstruct } from "constructs";
import { isKnown } from "../core/text";

/** One thing that preflight has to say about a construct. */
export interface Finding {
  /** The rule's id, which `acknowledge` takes. */
  readonly rule: string;

  /** An error stops the synth; a warning becomes an annotation. */
  readonly severity: "error" | "warning";

  /** The path of the construct. */
  readonly path: string;

  /** The option at fault. */
  readonly option: string;

  /** The option's value, and what would have happened. */
  readonly message: string;

  /** What to do. */
  readonly fix: string;

  /**
   * The file and line that declare the construct.
   * @default - unknown
   */
  readonly location?: string;
}

/** What identifies a rule. */
export interface RuleMetadata {
  /** The id that findings show in brackets, and that `acknowledge` takes. */
  readonly id: string;

  /** An error stops the synth, or the plan for a plan check or a guard. A warning becomes an annotation. */
  readonly severity: "error" | "warning";

  /** The mistake that the rule detects. */
  readonly summary: string;
}

/** One mistake that a rule has found in a construct. */
export interface Violation {
  /** The option at fault. */
  readonly option: string;

  /** The option's value, and what is wrong with it. */
  readonly message: string;

  /** What to do. */
  readonly fix: string;
}

/** A rule of your own, for `Preflight.addRule`. */
export interface IRule {
  /** The rule's id, severity and summary. */
  readonly metadata: RuleMetadata;

  /** Called at synth for each construct in the rule's scope. It returns an empty list for one that passes. */
  check(node: IConstruct): Violation[];
}

/** A plan check that has something to check, and cannot run. */
export interface SkippedCheck {
  /** The rule's id. */
  readonly rule: string;

  /** The path of the construct that is not checked. */
  readonly path: string;

  /** Why the check cannot run. */
  readonly reason: string;
}

/** A built-in rule. Its id is in kebab case, has at least two words, and never changes. */
export interface RuleInfo extends RuleMetadata {
  /** What AWS, Kubernetes or Terraform says when the mistake gets through. */
  readonly awsError?: string;
}

export interface Problem extends Violation {
  /** The construct at fault, where that is not the one being checked. */
  readonly at?: Construct;
  /** The one of the check's `related` rules that reports it, where that is not the check's own. */
  readonly rule?: RuleInfo;
}

/** A pure check. It skips tokens, and never throws on props that have the right shape. */
export interface Rule<Subject> extends RuleInfo {
  /** Other rules that this check detects too, such as the warning for a mistake that is possible but not certain. */
  readonly related?: RuleInfo[];
  check(subject: Subject): Iterable<Problem>;
}

/** A value as a message shows it: quoted, on one line and short. */
export function show(value: unknown): string {
  if (Array.isArray(value)) {
    const items = value.slice(0, 8).map((item) => (typeof item === "object" && item !== null ? "…" : show(item)));
    return `[${items.join(", ")}${value.length > 8 ? ", …" : ""}]`;
  }
  if (typeof value === "string" && !isKnown(value)) return "a token";
  if (typeof value === "string") return JSON.stringify(value.length > 160 ? `${value.slice(0, 160)}…` : value);
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The items whose key an earlier item has, each with that earlier item. */
export function repeats<T>(items: T[], keyOf: (item: T) => string): [item: T, first: T][] {
  const firsts = new Map<string, T>();
  return items.flatMap((item): [T, T][] => {
    const key = keyOf(item);
    if (firsts.has(key)) return [[item, firsts.get(key) as T]];
    firsts.set(key, item);
    return [];
  });
}

export function errorRule(id: string, summary: string, awsError?: string): RuleInfo {
  return { id, severity: "error", summary, awsError };
}
