import { afterAll, beforeAll } from "@jest/globals";
import { send } from "../../sandbox/host/http";
import type { Env } from "../../sandbox/host/processes";
import { signature } from "../../sandbox/kube/token";
import type { Params } from "../../sandbox/moto/moto";
import { type Sandbox, startSandbox } from "../../sandbox/sandbox";

export interface Answer {
  status: number;
  /** "ok", or the error's code and message. */
  outcome: string;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  json: any;
}

export const REGION = "eu-west-1";
export const NODE_POLICIES = [
  "AmazonEKSWorkerNodePolicy",
  "AmazonEC2ContainerRegistryPullOnly",
  "AmazonEKS_CNI_Policy",
];

const VERSIONS: Params = { ec2: "2016-11-15", iam: "2010-05-08", autoscaling: "2011-01-01", sts: "2011-06-15" };

export const policy = (statement: object): string =>
  JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });

/** For the sandbox's own tests: a bare HTTP client, and a VPC and roles that EKS accepts. */
export class Fixture {
  sandbox!: Sandbox;
  vpc = "";
  gateway = "";
  /** Public subnets in zones a and b. */
  subnets: string[] = [];
  clusterRole = "";
  nodeRole = "";
  private count = 0;

  /** Starts a sandbox for the enclosing `describe`. */
  constructor() {
    beforeAll(() => this.start(), 120_000);
    afterAll(() => this.sandbox.stop());
  }

  name(): string {
    return `n${++this.count}`;
  }

  /** Calls a query API, and returns the first element `pick` of the answer, or all of it. */
  async query(service: string, Action: string, params: Params = {}, pick?: string, region = REGION): Promise<string> {
    const headers = { ...this.signed(service, region), "content-type": "application/x-www-form-urlencoded" };
    const form = new URLSearchParams({ Action, Version: VERSIONS[service] ?? "", ...params }).toString();
    const { status, body } = await send(`${this.sandbox.env.AWS_ENDPOINT_URL}/`, { method: "POST", headers }, form);
    if (status !== 200) throw new Error(`${status} ${body}`);
    return pick ? (new RegExp(`<${pick}>([^<]*)`).exec(body)?.[1] ?? "") : body;
  }

  json(service: string, target: string, input: object): Promise<Answer> {
    return this.call(service, "POST", "/", input, {
      "x-amz-target": target,
      "content-type": "application/x-amz-json-1.1",
    });
  }

  /** `path` follows `/clusters`. */
  eks(method: string, path: string, input?: object): Promise<Answer> {
    return this.call("eks", method, `/clusters${path}`, input);
  }

  async call(service: string, method: string, path: string, input?: object, more: Params = {}): Promise<Answer> {
    const options = { method, headers: { ...this.signed(service, REGION), ...more } };
    const { status, headers, body } = await send(
      this.sandbox.env.AWS_ENDPOINT_URL + path,
      options,
      JSON.stringify(input),
    );
    const json = JSON.parse(body || "{}");
    return { status, json, outcome: status === 200 ? "ok" : `${headers["x-amzn-errortype"]}: ${json.message}` };
  }

  async role(trust: string | object, policies: string[] = [], Path = "/"): Promise<string> {
    const RoleName = this.name();
    const AssumeRolePolicyDocument = policy(
      typeof trust === "string"
        ? { Action: "sts:AssumeRole", Principal: { Service: `${trust}.amazonaws.com` } }
        : trust,
    );
    const arn = await this.query("iam", "CreateRole", { RoleName, Path, AssumeRolePolicyDocument }, "Arn");
    for (const name of policies) {
      await this.query("iam", "AttachRolePolicy", { RoleName, PolicyArn: `arn:aws:iam::aws:policy/${name}` });
    }
    return arn;
  }

  podRole(policies: string[] = []): Promise<string> {
    const trust = { Action: ["sts:AssumeRole", "sts:TagSession"], Principal: { Service: "pods.eks.amazonaws.com" } };
    return this.role(trust, policies);
  }

  /** A subnet with a route table of its own, whose default route is `route`. */
  async subnet(zone: string, route?: Params, VpcId = this.vpc): Promise<{ id: string; table: string }> {
    const range = { VpcId, CidrBlock: `10.0.${++this.count}.0/24`, AvailabilityZone: REGION + zone };
    const id = await this.query("ec2", "CreateSubnet", range, "subnetId");
    const table = await this.query("ec2", "CreateRouteTable", { VpcId }, "routeTableId");
    await this.query("ec2", "AssociateRouteTable", { RouteTableId: table, SubnetId: id });
    if (route)
      await this.query("ec2", "CreateRoute", { RouteTableId: table, DestinationCidrBlock: "0.0.0.0/0", ...route });
    return { id, table };
  }

  securityGroup(): Promise<string> {
    const params = { GroupName: this.name(), GroupDescription: "test", VpcId: this.vpc };
    return this.query("ec2", "CreateSecurityGroup", params, "groupId");
  }

  async template(data: Params): Promise<{ id: string }> {
    const fields = Object.entries({ EbsOptimized: "true", ...data }).map(([key, value]) => [
      `LaunchTemplateData.${key}`,
      value,
    ]);
    const params = { LaunchTemplateName: `template-${this.name()}`, ...Object.fromEntries(fields) };
    return { id: await this.query("ec2", "CreateLaunchTemplate", params, "launchTemplateId") };
  }

  createCluster(patch: object = {}): Promise<Answer> {
    return this.eks("POST", "", {
      name: this.name(),
      version: "1.32",
      roleArn: this.clusterRole,
      resourcesVpcConfig: { subnetIds: this.subnets },
      accessConfig: { authenticationMode: "API" },
      ...patch,
    });
  }

  /** Makes a cluster and returns its name. */
  async cluster(patch: object = {}): Promise<string> {
    const { outcome, json } = await this.createCluster(patch);
    if (outcome !== "ok") throw new Error(outcome);
    return json.cluster.name;
  }

  /** Asks for a node group. Its outcome is the refusal, or else the status that it ends in and its issues. */
  async group(cluster: string, patch: object = {}): Promise<Answer> {
    const input = { nodegroupName: this.name(), nodeRole: this.nodeRole, subnets: this.subnets, ...patch };
    const created = await this.eks("POST", `/${cluster}/node-groups`, input);
    if (created.outcome !== "ok") return created;
    const { nodegroup } = (await this.eks("GET", `/${cluster}/node-groups/${input.nodegroupName}`)).json;
    const issues = nodegroup.health.issues.map(({ code, message }: Params) => ` ${code}: ${message}`);
    return { status: 200, json: nodegroup, outcome: nodegroup.status + issues.join("") };
  }

  /** A token like that of `aws eks get-token`, at a fraction of the cost. `nonce` defeats the API server's cache. */
  token(cluster: string, env: Env = this.sandbox.env, mintedAt = new Date()): string {
    const date = mintedAt.toISOString().replace(/[-:]|\.\d+/g, "");
    const url = new URL(`${this.sandbox.env.AWS_ENDPOINT_URL}/?Action=GetCallerIdentity&nonce=${this.name()}`);
    url.searchParams.set("X-Amz-Date", date);
    url.searchParams.set("X-Amz-Credential", `${env.AWS_ACCESS_KEY_ID}/${date.slice(0, 8)}/${REGION}/sts/aws4_request`);
    url.searchParams.set("X-Amz-Signature", signature(url, cluster, env.AWS_SECRET_ACCESS_KEY ?? ""));
    return `k8s-aws-v1.${Buffer.from(url.href).toString("base64url")}`;
  }

  /** The status with which the API server answers a GET. */
  async kube(cluster: string, token: string, path = "/api/v1/nodes"): Promise<number> {
    const { endpoint, certificateAuthority } = this.sandbox.cluster(cluster).api;
    const ca = Buffer.from(certificateAuthority.data, "base64");
    return (await send(endpoint + path, { ca, headers: { authorization: `Bearer ${token}` } })).status;
  }

  private signed(service: string, region: string): Params {
    const credential = `${this.sandbox.env.AWS_ACCESS_KEY_ID}/20260101/${region}/${service}/aws4_request`;
    return { authorization: `AWS4-HMAC-SHA256 Credential=${credential}, SignedHeaders=host, Signature=0` };
  }

  private async start(): Promise<void> {
    this.sandbox = await startSandbox();
    this.vpc = await this.query("ec2", "CreateVpc", { CidrBlock: "10.0.0.0/16" }, "vpcId");
    this.gateway = await this.query("ec2", "CreateInternetGateway", {}, "internetGatewayId");
    await this.query("ec2", "AttachInternetGateway", { VpcId: this.vpc, InternetGatewayId: this.gateway });
    for (const zone of ["a", "b"]) {
      const { id } = await this.subnet(zone, { GatewayId: this.gateway });
      await this.query("ec2", "ModifySubnetAttribute", { SubnetId: id, "MapPublicIpOnLaunch.Value": "true" });
      this.subnets.push(id);
    }
    this.clusterRole = await this.role("eks", ["AmazonEKSClusterPolicy"]);
    this.nodeRole = await this.role("ec2", NODE_POLICIES);
  }
}
