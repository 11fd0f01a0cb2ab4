// Generated from lib/cli/clean-up by `npm run generate`. Do not edit.
"use strict";

// lib/cli/clean-up/aws.ts
var import_node_child_process = require("node:child_process");
var import_node_util = require("node:util");
async function awsCli({ region, profile, roleArn }, env) {
  const common = ["--output", "json", ...region ? ["--region", region] : []];
  const cli = (flags, more) => async (...args) => {
    const { stdout } = await (0, import_node_util.promisify)(import_node_child_process.execFile)("aws", [...args, ...flags], {
      env: { ...env, ...more },
      maxBuffer: 2 ** 28
    }).catch((error) => {
      throw new Error(
        error.code === "ENOENT" ? "The AWS CLI is not on PATH. Install it, and run this again." : String(error.stderr).trim()
      );
    });
    return JSON.parse(stdout || "{}");
  };
  const direct = cli([...common, ...profile ? ["--profile", profile] : []], {});
  if (!roleArn) return direct;
  const session = ["--role-arn", roleArn, "--role-session-name", "cdktf-eks-clean-up"];
  const { Credentials: keys } = await direct("sts", "assume-role", ...session);
  return cli(common, {
    AWS_ACCESS_KEY_ID: keys.AccessKeyId,
    AWS_SECRET_ACCESS_KEY: keys.SecretAccessKey,
    AWS_SESSION_TOKEN: keys.SessionToken
  });
}
async function describeCluster(aws, name) {
  try {
    return (await aws("eks", "describe-cluster", "--name", name)).cluster;
  } catch (error) {
    if (String(error).includes("ResourceNotFoundException")) return void 0;
    throw error;
  }
}

// lib/cli/clean-up/steps.ts
var import_promises = require("node:timers/promises");

// lib/cli/clean-up/kubernetes.ts
var import_node_https = require("node:https");
var import_consumers = require("node:stream/consumers");
var TOKEN_LIFETIME_MS = 5 * 6e4;
function kubernetesApi(aws, { name, endpoint, certificateAuthority }) {
  const ca = Buffer.from(certificateAuthority.data, "base64");
  let [token, expires] = ["", 0];
  return async (method, path) => {
    if (Date.now() > expires) {
      ({ token } = (await aws("eks", "get-token", "--cluster-name", name)).status);
      expires = Date.now() + TOKEN_LIFETIME_MS;
    }
    const options = { method, ca, headers: { authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(6e4) };
    const [status, body] = await new Promise((resolve, reject) => {
      (0, import_node_https.request)(
        endpoint + path,
        options,
        (reply) => (0, import_consumers.text)(reply).then((all) => resolve([reply.statusCode ?? 0, all]), reject)
      ).on(
        "error",
        (error) => reject(new Error(`The Kubernetes API at ${endpoint} cannot be reached: ${error.message}`))
      ).end();
    });
    if (status === 404) return void 0;
    if (status >= 300) throw new Error(`Kubernetes answered ${method} ${path} with the status ${status}: ${body}`);
    return JSON.parse(body);
  };
}

// lib/cli/clean-up/steps.ts
var DEFAULT_TIMEOUT_MINUTES = 30;
var POLL_MS = 2e3;
var PHASES = [
  [
    ["Ingress", "/apis/networking.k8s.io/v1", "ingresses"],
    ["Gateway", "/apis/gateway.networking.k8s.io/v1", "gateways"],
    ["Service", "/api/v1", "services", ({ spec }) => spec.type === "LoadBalancer"]
  ],
  // EKS deletes the nodes of Auto Mode's pools itself.
  [
    [
      "NodePool",
      "/apis/karpenter.sh/v1",
      "nodepools",
      ({ spec }) => spec.template?.spec?.nodeClassRef?.group !== "eks.amazonaws.com"
    ]
  ],
  [["EC2NodeClass", "/apis/karpenter.k8s.aws/v1", "ec2nodeclasses"]]
];
async function list(kubernetes, path) {
  return (await kubernetes("GET", path))?.items ?? [];
}
async function find(kubernetes, kinds) {
  const found = [];
  for (const [kind, api, plural, matches = () => true] of kinds)
    for (const { metadata } of (await list(kubernetes, `${api}/${plural}`)).filter(matches)) {
      const { name, namespace, deletionTimestamp } = metadata;
      found.push({
        label: `${kind} ${namespace ? `${namespace}/` : ""}${name}`,
        path: `${api}${namespace ? `/namespaces/${namespace}` : ""}/${plural}/${name}`,
        isGoing: deletionTimestamp !== void 0
      });
    }
  return found;
}
async function deleteObjects({ aws, cluster, dryRun, timeoutMinutes, print }) {
  if (cluster.deletionProtection && !dryRun)
    throw new Error(`The cluster ${cluster.name} has deletion protection, so nothing was deleted. Turn it off first.`);
  const kubernetes = kubernetesApi(aws, cluster);
  const deadline = Date.now() + timeoutMinutes * 6e4;
  for (const kinds of PHASES) {
    let left = await find(kubernetes, kinds);
    for (const { label } of left) print(`${dryRun ? "Would delete" : "Deleting"} ${label}`);
    while (!dryRun && left.length > 0) {
      for (const { path, isGoing } of left) if (!isGoing) await kubernetes("DELETE", path);
      await (0, import_promises.setTimeout)(POLL_MS);
      left = await find(kubernetes, kinds);
      if (left.length > 0 && Date.now() > deadline)
        throw new Error(
          `After ${timeoutMinutes} minutes, the cluster still has ${left.map(({ label }) => label).join(", ")}. Check that their controllers are running and that nothing, such as Argo CD, creates them again. Then run this again.`
        );
    }
  }
  for (const { metadata, spec } of await list(kubernetes, "/api/v1/persistentvolumes"))
    if (spec.csi?.driver.startsWith("ebs.csi."))
      print(`Keeping the EBS volume ${spec.csi.volumeHandle} of the PersistentVolume ${metadata.name}`);
}
async function deleteInterfaces({ aws, cluster, dryRun, print }) {
  const filter = `Name=group-id,Values=${cluster.resourcesVpcConfig.clusterSecurityGroupId}`;
  const { NetworkInterfaces: all } = await aws("ec2", "describe-network-interfaces", "--filters", filter);
  for (const { NetworkInterfaceId: id, Status, TagSet = [] } of all) {
    if (Status !== "available" || !TagSet.some(({ Key }) => Key === "node.k8s.amazonaws.com/instance_id")) continue;
    print(`${dryRun ? "Would delete" : "Deleting"} the network interface ${id}`);
    if (!dryRun) await aws("ec2", "delete-network-interface", "--network-interface-id", id);
  }
}

// lib/cli/clean-up/provisioner.ts
async function main(env) {
  const { CDKTF_EKS_CLUSTER: name = "", CDKTF_EKS_REGION: region, CDKTF_EKS_PROFILE: profile } = env;
  const aws = await awsCli({ region, profile, roleArn: env.CDKTF_EKS_ROLE_ARN }, env);
  const cluster = await describeCluster(aws, name);
  if (!cluster) return;
  const timeoutMinutes = Number(env.CDKTF_EKS_CLEAN_UP_MINUTES) || DEFAULT_TIMEOUT_MINUTES;
  const step = env.CDKTF_EKS_STEP === "interfaces" ? deleteInterfaces : deleteObjects;
  await step({ aws, cluster, timeoutMinutes, dryRun: false, print: console.log });
}
main(process.env).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
