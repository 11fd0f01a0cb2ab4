import { shellWord } from "../core/shell";
import { expr, text } from "../core/text";
import { ClusterAttributes } from "./attributes";
import { ClusterSettings } from "./settings";

export const EXEC_API_VERSION = "client.authentication.k8s.io/v1beta1";

/** The flags that give the AWS CLI the same Region and identity as the AWS provider. */
function identityFlags({ env }: ClusterSettings): string[] {
  const flags = {
    "--region": env.region,
    "--profile": env.declaredProvider?.profile,
    "--role-arn": env.assumedRoleArn,
  };
  return Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, value] : []));
}

export function execArgs(settings: ClusterSettings): string[] {
  return ["eks", "get-token", "--cluster-name", settings.name, "--output", "json", ...identityFlags(settings)];
}

/** The shell command that adds the cluster to the user's kubeconfig. */
export function configureKubectl(settings: ClusterSettings): string {
  const words = ["aws", "eks", "update-kubeconfig", "--name", settings.name, ...identityFlags(settings)];
  return text(words.map(shellWord).join(" "));
}

export function kubeconfig(settings: ClusterSettings, { arn, endpoint, caBase64 }: ClusterAttributes): string {
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": arn,
    clusters: [{ name: arn, cluster: { server: endpoint, "certificate-authority-data": caBase64 } }],
    contexts: [{ name: arn, context: { cluster: arn, user: arn } }],
    users: [{ name: arn, user: { exec: { apiVersion: EXEC_API_VERSION, command: "aws", args: execArgs(settings) } } }],
  };
  return expr`yamlencode(${config})`;
}
