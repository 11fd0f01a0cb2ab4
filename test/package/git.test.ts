import { pathToFileURL } from "node:url";
import { ROOT } from "../../sandbox/host/tools";
import { testInstalled } from "./installed";

// This installs the last commit. Scripts stay on, since `prepare` is what builds a package from git.
testInstalled(() => `git+${pathToFileURL(ROOT)}`);
