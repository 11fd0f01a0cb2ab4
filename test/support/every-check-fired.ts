// Loading the library fills the catalog.
import "../../lib";
import { catalog } from "../../lib/preflight/catalog";
import { endRecord } from "./fired-checks";

/** Jest's global teardown. It fails the run unless Terraform's errors named each plan check and guard of the catalog. */
export default function expectEveryCheckFired() {
  const fired = endRecord();
  const listed = new Set(
    catalog()
      .filter(({ stage }) => stage === "plan" || stage === "guard")
      .map(({ rule }) => rule.id),
  );
  const complain = (ids: Set<string>, others: Set<string>, fault: string) => {
    const culprits = [...ids].filter((id) => !others.has(id)).sort();
    return culprits.length > 0 ? [`${fault}: ${culprits.join(", ")}`] : [];
  };
  const faults = [
    ...complain(listed, fired, "These plan checks and guards stopped no plan, and need a case in test/deploy/checks"),
    ...complain(fired, listed, "These rules stopped a plan, but the catalog has them as no plan check or guard"),
  ];
  if (faults.length > 0) throw new Error(faults.join("\n"));
  console.log(`All ${listed.size} plan checks and guards stopped a plan.`);
}
