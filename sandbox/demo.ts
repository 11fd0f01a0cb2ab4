import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Cluster } from "./eks/types";
import { ROOT } from "./host/tools";
import type { Sandbox } from "./sandbox";

const STACKS = ["current", "legacy"];

/** CDKTF writes its output and state to the current folder, which should not be the checkout. */
function scratchProject(sandbox: Sandbox): string {
  const dir = path.join(sandbox.dir, "project");
  mkdirSync(dir);
  for (const name of ["node_modules", "main.ts"]) symlinkSync(path.join(ROOT, name), path.join(dir, name));
  copyFileSync(path.join(ROOT, "package.json"), path.join(dir, "package.json"));
  const config: object = JSON.parse(readFileSync(path.join(ROOT, "cdktf.json"), "utf8"));
  writeFileSync(path.join(dir, "cdktf.json"), JSON.stringify({ ...config, app: "node --require tsx/cjs main.ts" }));
  return dir;
}

async function show(sandbox: Sandbox, { api, nodegroups, addons, accessEntries }: Cluster): Promise<void> {
  console.log(`\nCluster ${api.name}: Kubernetes ${api.version}, ${api.accessConfig.authenticationMode}`);
  for (const { nodegroupName, amiType, instanceTypes = [], status } of nodegroups.values()) {
    console.log(`  node group    ${nodegroupName}  ${amiType}  ${instanceTypes.join(",")}  ${status}`);
  }
  for (const { addonName, addonVersion, status } of addons.values()) {
    console.log(`  add-on        ${addonName}  ${addonVersion}  ${status}`);
  }
  for (const { principalArn, type } of accessEntries.values()) console.log(`  access entry  ${principalArn}  ${type}`);
  if (api.accessConfig.authenticationMode === "API") return;
  const args = ["get", "configmap", "aws-auth", "--namespace=kube-system", "--ignore-not-found", "--output=yaml"];
  console.log(`  $ kubectl ${args.join(" ")}\n${(await sandbox.kubectl(api.name, args)).replace(/^/gm, "  ")}`);
}

/** Deploys `main.ts`, prints what it created and destroys it. Returns an exit status. */
export async function demo(sandbox: Sandbox): Promise<number> {
  const cwd = scratchProject(sandbox);
  const env = { TSX_TSCONFIG_PATH: path.join(ROOT, "tsconfig.json") };
  // Locking providers would bypass the mirror and call the public registry.
  const flags = ["--auto-approve", "--skip-provider-lock", "--terraform-parallelism=64"];
  const cdktf = async (command: string, ...more: string[]): Promise<number> =>
    (await sandbox.run("cdktf", [command, ...STACKS, ...flags, ...more], { cwd, env, inherit: true })).status;

  const deployed = await cdktf("deploy");
  if (deployed !== 0) return deployed;
  for (const cluster of sandbox.clusters.values()) await show(sandbox, cluster);
  const destroyed = await cdktf("destroy", "--skip-synth");
  if (destroyed !== 0) return destroyed;

  const left = await sandbox.leftovers();
  if (left.length > 0) {
    console.error(`\nThe destroy left behind:\n${left.join("\n")}`);
    return 1;
  }
  console.log(
    `\nDeployed and destroyed ${STACKS.join(" and ")} in ${sandbox.calls.length} AWS calls. Nothing is left.`,
  );
  return 0;
}
