/** One error of a plan. That of a plan check or a guard has a rule id and a construct path; the provider's has neither. */
export interface PlanError {
  readonly rule?: string;
  readonly path?: string;
  /** The Terraform address of the block that failed. */
  readonly address?: string;
  readonly text: string;
}

/** In place of a construct path: the provider found nothing for a data source whose address has the rule's id, or its type. */
export const DATA_SOURCE = Symbol("data source");

/** The values are the culprits that the message must name, such as an option, an id or an ARN. Its wording is free. */
export type ExpectedError = [rule: string, path: string | typeof DATA_SOURCE, ...values: string[]];

/** The errors in the output of `terraform plan -json`. */
export function parsePlanErrors(stream: string): PlanError[] {
  return stream
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line).diagnostic)
    .filter((diagnostic) => diagnostic?.severity === "error")
    .flatMap(({ summary, detail, address, snippet }): PlanError[] => {
      // One condition may report several problems, in a paragraph each.
      // The guard that fails through a `count` has its message in the line of code that Terraform prints.
      const inCode = summary === "Invalid count argument" ? /\[[a-z-]+\] \S+: [^\\]*/.exec(snippet.code) : null;
      const messages = /condition failed$/.test(summary)
        ? detail.split(/\n\n(?=\[)/)
        : (inCode ?? [`${summary} ${detail}`]);
      return messages.map((message) => {
        const [, rule, path, text = message] = /^\[(\S+)\] (\S+): (.*)/s.exec(message) ?? [];
        return { rule, path, address, text };
      });
    });
}

function matches(error: PlanError, [rule, path, ...values]: ExpectedError) {
  const isFromRule =
    path === DATA_SOURCE
      ? error.rule === undefined && new RegExp(`^data\\..*${rule}`).test(error.address ?? "")
      : error.rule === rule && error.path === path;
  return isFromRule && values.every((value) => error.text.includes(value));
}

export const missingErrors = (errors: PlanError[], expected: ExpectedError[]) =>
  expected.filter((one) => !errors.some((error) => matches(error, one)));

export const unexpectedErrors = (errors: PlanError[], expected: ExpectedError[]) =>
  errors.filter((error) => !expected.some((one) => matches(error, one)));

/** Expects a plan to have these errors and no others. */
export function expectErrors(errors: PlanError[], ...expected: ExpectedError[]) {
  expect({ missing: missingErrors(errors, expected), unexpected: unexpectedErrors(errors, expected) }).toEqual({
    missing: [],
    unexpected: [],
  });
}
