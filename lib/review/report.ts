import { isAcknowledged, unacknowledged } from "./acknowledge";
import { Change } from "./change";
import { RuleId } from "./rule-ids";
import { Acknowledgement, Finding, Severity } from "./types";

export interface Draft {
  readonly rule: RuleId;
  readonly severity: Severity;
  readonly title: string;
  readonly change?: Change;
  readonly address?: string;
  readonly details?: (string | false | undefined)[];
  readonly advice?: string;
  /**
   * The changes that could cause this finding, most likely first. The finding becomes a consequence of the first one
   * that destroys a resource and has a finding of its own.
   */
  readonly causes?: (Change | undefined)[];
}

type MutableFinding = { -readonly [Key in keyof Finding]: Finding[Key] };

/** The findings and all their consequences, in one flat list. */
export function allFindings(findings: Finding[]): Finding[] {
  return findings.flatMap((finding) => [finding, ...allFindings(finding.consequences)]);
}

export function highestSeverity(findings: Finding[]): Severity | undefined {
  return findings.some(({ severity }) => severity === "danger") ? "danger" : findings[0]?.severity;
}

/** Raises each finding to the severity of its unacknowledged consequences, and puts dangers first. */
function rankBySeverity(findings: MutableFinding[]): MutableFinding[] {
  for (const finding of findings) {
    finding.consequences = rankBySeverity(finding.consequences);
    if (highestSeverity(unacknowledged(finding.consequences)) === "danger") finding.severity = "danger";
  }
  return ["danger", "warning"].flatMap((level) => findings.filter(({ severity }) => severity === level));
}

/** Collects the rules' findings. A cause is always added before its consequences, so the tree has no cycles. */
export class Report {
  public readonly notes: string[] = [];
  private readonly roots: MutableFinding[] = [];
  private readonly byChange = new Map<Change, MutableFinding>();

  public add({ rule, severity, title, change, address, details = [], advice, causes = [] }: Draft): void {
    const finding: MutableFinding = {
      rule,
      severity,
      address: address ?? change?.address ?? "",
      title,
      details: details.filter((line) => typeof line === "string"),
      advice,
      consequences: [],
    };
    const parent = causes.map((cause) => (cause?.destroys ? this.byChange.get(cause) : undefined)).find(Boolean);
    (parent?.consequences ?? this.roots).push(finding);
    if (change && this.severityOf(change) !== "danger") this.byChange.set(change, finding);
  }

  public severityOf(change: Change): Severity | undefined {
    return this.byChange.get(change)?.severity;
  }

  /** Marks the acknowledged findings and returns the root causes. Call it once, after every rule has run. */
  public finish(acknowledgements: Acknowledgement[]): Finding[] {
    for (const root of this.roots) {
      const tree: MutableFinding[] = allFindings([root]);
      for (const finding of tree) if (isAcknowledged(finding, root, acknowledgements)) finding.acknowledged = true;
    }
    return rankBySeverity(this.roots);
  }
}
