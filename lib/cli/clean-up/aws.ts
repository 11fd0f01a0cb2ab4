import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** The Region of the cluster, and the identity with which to reach it. */
interface Target {
  readonly region?: string;
  readonly profile?: string;
  readonly roleArn?: string;
}

export type Aws = <Result>(...args: string[]) => Promise<Result>;

/** The AWS CLI, signed in as the target says. It is what Helm signs in with too. */
export async function awsCli({ region, profile, roleArn }: Target, env: NodeJS.ProcessEnv): Promise<Aws> {
  const common = ["--output", "json", ...(region ? ["--region", region] : [])];
  const cli =
    (flags: string[], more: NodeJS.ProcessEnv): Aws =>
    async (...args) => {
      const { stdout } = await promisify(execFile)("aws", [...args, ...flags], {
        env: { ...env, ...more },
        maxBuffer: 2 ** 28,
      }).catch((error) => {
        throw new Error(
          error.code === "ENOENT"
            ? "The AWS CLI is not on PATH. Install it, and run this again."
            : String(error.stderr).trim(),
        );
      });
      return JSON.parse(stdout || "{}");
    };
  const direct = cli([...common, ...(profile ? ["--profile", profile] : [])], {});
  if (!roleArn) return direct;
  const session = ["--role-arn", roleArn, "--role-session-name", "cdktf-eks-clean-up"];
  const { Credentials: keys } = await direct<{ Credentials: Record<string, string> }>("sts", "assume-role", ...session);
  return cli(common, {
    AWS_ACCESS_KEY_ID: keys.AccessKeyId,
    AWS_SECRET_ACCESS_KEY: keys.SecretAccessKey,
    AWS_SESSION_TOKEN: keys.SessionToken,
  });
}

export interface ClusterDescription {
  readonly name: string;
  readonly endpoint: string;
  readonly certificateAuthority: { readonly data: string };
  readonly deletionProtection?: boolean;
  readonly resourcesVpcConfig: { readonly clusterSecurityGroupId: string };
}

/** Undefined for a cluster that does not exist. */
export async function describeCluster(aws: Aws, name: string): Promise<ClusterDescription | undefined> {
  try {
    return (await aws<{ cluster: ClusterDescription }>("eks", "describe-cluster", "--name", name)).cluster;
  } catch (error) {
    if (String(error).includes("ResourceNotFoundException")) return undefined;
    throw error;
  }
}
