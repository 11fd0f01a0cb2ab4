// The program that `cleanUpOnDestroy` runs. `npm run generate` bundles it as assets/clean-up.cjs.
import { awsCli, describeCluster } from "./aws";
import { DEFAULT_TIMEOUT_MINUTES, deleteInterfaces, deleteObjects } from "./steps";

async function main(env: NodeJS.ProcessEnv): Promise<void> {
  const { CDKTF_EKS_CLUSTER: name = "", CDKTF_EKS_REGION: region, CDKTF_EKS_PROFILE: profile } = env;
  const aws = await awsCli({ region, profile, roleArn: env.CDKTF_EKS_ROLE_ARN }, env);
  const cluster = await describeCluster(aws, name);
  if (!cluster) return;
  const timeoutMinutes = Number(env.CDKTF_EKS_CLEAN_UP_MINUTES) || DEFAULT_TIMEOUT_MINUTES;
  const step = env.CDKTF_EKS_STEP === "interfaces" ? deleteInterfaces : deleteObjects;
  await step({ aws, cluster, timeoutMinutes, dryRun: false, print: console.log });
}

main(process.env).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
