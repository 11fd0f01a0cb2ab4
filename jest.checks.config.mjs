// `npm run test:checks`: fails unless every plan check and guard stops a plan. `npm run test:full PATTERN` runs a part.
import deploy from "./jest.deploy.config.mjs";

export default {
  ...deploy,
  roots: ["<rootDir>/test/deploy/checks"],
  testSequencer: "<rootDir>/test/support/updates-first.mjs",
  globalSetup: "<rootDir>/test/support/fired-checks.ts",
  globalTeardown: "<rootDir>/test/support/every-check-fired.ts",
};
