import { describeSandbox } from "../../sandbox/jest";
import { Deployment } from "../../support/deployment";
import { testPairs } from "./run";
import { WORKLOAD_SUITE } from "./workload-edits";

describeSandbox("pairs of configurations that differ in a chart, a manifest or a controller", () => {
  testPairs(new Deployment(), () => WORKLOAD_SUITE);
});
