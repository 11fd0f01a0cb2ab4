import { TerraformStack } from "cdktf";
import { Deployment } from "./deployment";
import { ExpectedError, missingErrors, PlanError, unexpectedErrors } from "./plan-errors";

/** Adds a mistake to the stack "demo", and returns the errors that it must cause. */
type Mistake = (stack: TerraformStack) => ExpectedError[];

/**
 * A test for each mistake, and one that nothing else is refused. A plan takes seconds, so all go into one stack and one
 * plan. Terraform plans nothing that depends on a failed block: a mistake in a cluster needs a cluster of its own.
 */
export function testMistakes(deployment: Deployment, region: string, mistakes: Record<string, Mistake>) {
  describe("one plan is stopped by", () => {
    const expected: Record<string, ExpectedError[]> = {};
    let errors: PlanError[];

    beforeAll(async () => {
      deployment.usePlainStack(region, (stack) => {
        for (const [name, add] of Object.entries(mistakes)) expected[name] = add(stack);
      });
      errors = await deployment.refusal();
    });

    test.each(Object.keys(mistakes))("%s", (name) => {
      expect(expected[name]).not.toEqual([]);
      expect(missingErrors(errors, expected[name])).toEqual([]);
    });

    test("nothing else", () => expect(unexpectedErrors(errors, Object.values(expected).flat())).toEqual([]));
  });
}
