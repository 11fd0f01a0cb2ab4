// Runs preflight as part of CDKTF's validation of a stack.
import { AnnotationMetadataEntryType, TerraformStack } from "cdktf";
import { IConstruct } from "constructs";
import { findingsIn, skippedChecksIn } from "./findings";
import { stacksOf } from "./registry";
import { formatFinding, formatSkippedChecks, PreflightError } from "./report";

const { ERROR, INFO, WARN } = AnnotationMetadataEntryType;

const watched = new WeakSet<IConstruct>();

/** Makes the synth run preflight on the scope's stacks. */
export function watch(scope: IConstruct): void {
  for (const stack of stacksOf(scope)) validateOnce(stack, () => validate(stack));
  if (scope.node.scopes.some(TerraformStack.isStack)) return;
  // A stack that comes later and holds none of the library's constructs can only be reached from the app.
  validateOnce(scope.node.root, () => {
    for (const stack of stacksOf(scope.node.root)) if (!watched.has(stack)) validate(stack);
  });
}

function validateOnce(construct: IConstruct, run: () => void): void {
  if (watched.has(construct)) return;
  watched.add(construct);
  let isRunning = false;
  construct.node.addValidation({
    validate() {
      // `otherErrors` runs every validation, this one included.
      if (isRunning) return [];
      isRunning = true;
      try {
        run();
        return [];
      } finally {
        isRunning = false;
      }
    },
  });
}

// Errors are thrown, not returned, since CDKTF would bury them in a stack trace of its own.
function validate(stack: TerraformStack): void {
  const announced = new Set(stack.node.metadata.map(({ data }) => data));
  const announce = (level: string, message: string): void => {
    if (!announced.has(message)) stack.node.addMetadata(level, message);
  };
  const findings = findingsIn(stack);
  for (const finding of findings) if (finding.severity === "warning") announce(WARN, formatFinding(finding));
  const skipped = skippedChecksIn(stack);
  if (skipped.length > 0) announce(INFO, formatSkippedChecks(skipped));
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new PreflightError(errors, otherErrors(stack));
}

/** What CDKTF would have reported next: the other validations, and error annotations. */
function otherErrors(stack: TerraformStack): string[] {
  return stack.node.findAll().flatMap(({ node }) => {
    const annotations = node.metadata.filter(({ type }) => type === ERROR).map(({ data }) => String(data));
    return [...node.validate(), ...annotations].map((message) => `${node.path}: ${message}`);
  });
}
