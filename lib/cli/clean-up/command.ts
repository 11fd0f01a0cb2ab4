import { parseArgs } from "node:util";
import { Command } from "../command";
import { awsCli, describeCluster } from "./aws";
import { DEFAULT_TIMEOUT_MINUTES, deleteInterfaces, deleteObjects } from "./steps";

export const cleanUp: Command = {
  summary: "Delete a cluster's load balancers and Karpenter nodes, before you destroy it",
  help: `Usage: cdktf-eks clean-up CLUSTER [OPTIONS]

Lists every LoadBalancer Service, Ingress, Gateway, NodePool and EC2NodeClass of the cluster, and the network interfaces
that vpc-cni has left behind. It needs the AWS CLI, and never deletes a volume.

Options:
  --delete           Delete them, and wait until they are gone
  --region REGION    Default: the AWS CLI's
  --profile PROFILE  Default: the AWS CLI's
  --role-arn ARN     An IAM role to assume
  --timeout MINUTES  How long to wait. Default: ${DEFAULT_TIMEOUT_MINUTES}
`,

  async run(args, io) {
    const text = { type: "string" } as const;
    const options = {
      delete: { type: "boolean" },
      region: text,
      profile: text,
      "role-arn": text,
      timeout: text,
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [name] = positionals;
    if (!name || positionals.length > 1)
      throw new Error(`clean-up takes the name of one cluster, but got ${positionals.length}.`);
    const timeoutMinutes = Number(values.timeout ?? DEFAULT_TIMEOUT_MINUTES);
    if (!(timeoutMinutes > 0))
      throw new Error(`--timeout is "${values.timeout}". Use a number of minutes, such as 10.`);
    const aws = await awsCli({ ...values, roleArn: values["role-arn"] }, io.env);
    const cluster = await describeCluster(aws, name);
    if (!cluster) throw new Error(`There is no cluster named "${name}". Check its name, --region and --profile.`);
    const print = (line: string): void => void io.stdout.write(`${line}\n`);
    for (const step of [deleteObjects, deleteInterfaces])
      await step({ aws, cluster, timeoutMinutes, print, dryRun: !values.delete });
    print(values.delete ? "Nothing of these kinds is left." : "Nothing was deleted. Add --delete to do it.");
    return 0;
  },
};
