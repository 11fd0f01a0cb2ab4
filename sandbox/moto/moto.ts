import { writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import path from "node:path";
import { AwsError } from "../aws/calls";
import { IMAGES, type Os } from "../aws/images";
import type { Scope } from "../aws/scope";
import { LOOPBACK, type Reply, send } from "../host/http";
import type { Processes } from "../host/processes";
import { Queue } from "../host/queue";
import { PlacementGroups } from "./placement-groups";
import { parseXml, text, type Xml } from "./xml";

const API_VERSIONS = { ec2: "2016-11-15", iam: "2010-05-08", autoscaling: "2011-01-01", sts: "2011-06-15" };
const TARGETS = { kms: "TrentService", logs: "Logs_20140328", events: "AWSEvents", sqs: "AmazonSQS" };

export type QueryService = keyof typeof API_VERSIONS;
export type JsonService = keyof typeof TARGETS;
export type Params = Record<string, string>;

/** The prefixes of the names of AWS's AMIs. */
const IMAGE_NAMES: Record<Os, string> = {
  al2: "amazon-eks-node",
  al2023: "amazon-eks-node-al2023",
  bottlerocket: "bottlerocket-aws-k8s",
  windows: "Windows_Server",
};

// These replace moto's default AMIs, which are not EKS optimized AMIs and take seconds to load in each region.
const MOTO_IMAGES = IMAGES.map(({ id, type, version }) => ({
  ami_id: id,
  name: `${IMAGE_NAMES[type.os]}-${version}-${type.name}`,
  description: `${type.name} for Kubernetes ${version}`,
  architecture: type.architecture,
  platform: type.os === "windows" ? "windows" : null,
  root_device_name: type.os === "windows" ? "/dev/sda1" : "/dev/xvda",
  root_device_type: "ebs",
  owner_id: "602401143452",
  public: true,
  state: "available",
  virtualization_type: "hvm",
}));

/** Encodes a list as the AWS query protocol does: `Name.1`, `Name.2` and so on. */
export function numbered(name: string, values: string[]): Params {
  return Object.fromEntries(values.map((value, index) => [`${name}.${index + 1}`, value]));
}

/** Returns `undefined` instead of throwing when AWS answers a read with an error. */
export async function orMissing<T>(lookUp: Promise<T>): Promise<T | undefined> {
  try {
    return await lookUp;
  } catch (error) {
    if (error instanceof AwsError) return undefined;
    throw error;
  }
}

/** A moto server, and a client for it. */
export class Moto {
  /** Every service that has been called, with the account and region of the call. */
  readonly used = new Map<string, Scope & { service: string }>();
  readonly placementGroups = new PlacementGroups();
  // moto's state is not safe under concurrent requests, and Python would run them one at a time anyway.
  private readonly queue = new Queue();

  private constructor(private readonly url: string) {}

  static async start(processes: Processes): Promise<Moto> {
    const images = path.join(processes.dir, "images.json");
    writeFileSync(images, JSON.stringify(MOTO_IMAGES));
    const server = processes.daemon("moto", "moto_server", ["-H", LOOPBACK, "-p", "0"], {
      MOTO_IAM_LOAD_MANAGED_POLICIES: "true",
      MOTO_AMIS_PATH: images,
    });
    return new Moto(await server.until(async (log) => /Running on (http:\/\/[\d.]+:\d+)\D/.exec(log)?.[1]));
  }

  forward(
    scope: Scope,
    service: string,
    { url = "/", method, headers }: IncomingMessage,
    body: Buffer,
  ): Promise<Reply> {
    return this.send(scope, service, url, { method, headers }, body);
  }

  async query(scope: Scope, service: QueryService, action: string, params: Params = {}): Promise<Xml> {
    const form = new URLSearchParams({ Action: action, Version: API_VERSIONS[service], ...params }).toString();
    const reply = await this.post(scope, service, { "content-type": "application/x-www-form-urlencoded" }, form);
    const result = parseXml(reply.body);
    if (reply.status === 200) return result;
    const field = (name: string): string => text(result, `Error.${name}`) || text(result, `Errors.Error.${name}`);
    throw new AwsError(reply.status, field("Code"), field("Message"));
  }

  async json<T>(scope: Scope, service: JsonService, action: string, input: object = {}): Promise<T> {
    const headers = { "content-type": "application/x-amz-json-1.1", "x-amz-target": `${TARGETS[service]}.${action}` };
    const reply = await this.post(scope, service, headers, JSON.stringify(input));
    const result = JSON.parse(reply.body || "{}");
    if (reply.status !== 200) throw new AwsError(reply.status, result.__type, result.message);
    return result;
  }

  private async post(scope: Scope, service: string, given: Params, body: string): Promise<Reply> {
    const authorization = `AWS4-HMAC-SHA256 Credential=SANDBOX/20260101/${scope.region}/${service}/aws4_request, `;
    const reply = await this.send(scope, service, "/", { method: "POST", headers: { ...given, authorization } }, body);
    if (reply.status >= 500) throw new Error(`moto answered ${service} ${body} with status ${reply.status}`);
    return reply;
  }

  private send(
    scope: Scope,
    service: string,
    target: string,
    { method, headers }: Pick<IncomingMessage, "method" | "headers">,
    body: Buffer | string,
  ): Promise<Reply> {
    this.used.set(`${scope.account} ${scope.region} ${service}`, { ...scope, service });
    const options = { method, path: target, headers: { ...headers, "x-moto-account-id": scope.account } };
    return this.queue.run(() => send(this.url, options, body));
  }
}
