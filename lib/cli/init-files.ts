/** The fields of this package's package.json that supply a new project's dependency versions. */
export interface Manifest {
  readonly peerDependencies: Record<string, string>;
  readonly devDependencies: Record<string, string>;
}

export const STACK = "demo";

const SYNTH = "node --require tsx/cjs main.ts";
const TOOLS = ["@swc/core", "@swc/jest", "@types/jest", "@types/node", "jest", "tsx", "typescript"];

const MAIN = `import { App } from "cdktf";
import { EksStack } from "cdktf-eks";

export function defineStack(app: App): EksStack {
  return new EksStack(app, "${STACK}", {
    region: "eu-west-1",
    network: { nat: "single" },
    // "deployer" means the IAM principal that runs Terraform. Add the ARN of your team's IAM role to this list.
    cluster: { name: "${STACK}", version: "1.36", admins: ["deployer"] },
    nodeGroups: { main: { os: "bottlerocket", instanceTypes: ["m7g.large"] } },
  });
}

if (require.main === module) {
  const app = new App();
  defineStack(app);
  app.synth();
}
`;

const TEST = `import { Testing } from "cdktf";
import { Preflight } from "cdktf-eks";
import { defineStack } from "./main";

// Testing.synth skips validations, so preflight needs a test of its own.
test("the preflight checks report no findings", () => {
  expect(Preflight.findings(defineStack(Testing.app()))).toEqual([]);
});

// After an intended change, update the snapshot: npm test -- --updateSnapshot
test("the synthesized stack matches its snapshot", () => {
  expect(Testing.synth(defineStack(Testing.app()))).toMatchSnapshot();
});
`;

const GITIGNORE = `node_modules/
cdktf.out/
*.tfstate
*.tfstate.*
`;

const json = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

/** The contents of a new project's files, by file name. */
export function projectFiles(
  { peerDependencies, devDependencies }: Manifest,
  projectId: string,
): Record<string, string> {
  return {
    "main.ts": MAIN,
    "main.test.ts": TEST,
    "cdktf.json": json({ language: "typescript", app: SYNTH, projectId, sendCrashReports: false }),
    "package.json": json({
      private: true,
      scripts: { synth: SYNTH, typecheck: "tsc", test: "jest" },
      // The user adds cdktf-eks with `npm install SOURCE`, because it may come from a tarball or a git URL.
      dependencies: peerDependencies,
      devDependencies: Object.fromEntries(TOOLS.map((name) => [name, devDependencies[name]])),
      jest: { transform: { "\\.ts$": "@swc/jest" } },
    }),
    "tsconfig.json": json({
      compilerOptions: {
        target: "ES2022",
        module: "node20",
        types: ["node", "jest"],
        strict: true,
        skipLibCheck: true,
        noEmit: true,
      },
      exclude: ["node_modules", "cdktf.out"],
    }),
    ".gitignore": GITIGNORE,
  };
}
