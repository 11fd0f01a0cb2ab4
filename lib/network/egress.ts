import { Problem, show } from "../preflight/rule";
import { NetworkBase } from "./network-base";
import { Tier, VpcSpec } from "./vpc-spec";

/** Pulling a container image from Amazon ECR takes these VPC endpoints. The image's layers are in Amazon S3. */
export const ECR_SERVICES = ["ecr.api", "ecr.dkr", "s3"];

/** A node also asks the EC2 API for its private DNS name, under which it joins the cluster. */
export const NODE_JOIN_SERVICES = [...ECR_SERVICES, "ec2"];

/** What nodes can reach from one tier of subnets. */
export interface Egress {
  /** Set only where the nodes are known to have no outbound internet access. */
  readonly isolation?: Isolation;
  /** Those of the AWS services that the nodes reach neither over the internet nor through a VPC endpoint. */
  unreachable(services: string[]): string[];
}

interface Isolation {
  /** The first clause of a message. */
  readonly cause: string;
  /** How to get outbound internet access, as an imperative clause. */
  readonly remedy: string;
}

/** The routes of an existing VPC, and of subnets that are given by ID, are unknown at synth and taken to work. */
export function egressOf(network: NetworkBase | undefined, tier: Tier | undefined): Egress {
  const vpc = network?._spec;
  const isolation = vpc && tier && isolationOf(vpc, tier, network._tiersInUse);
  return {
    isolation,
    unreachable: (services) => (isolation ? services.filter((service) => !hasEndpoint(vpc, service)) : []),
  };
}

function isolationOf({ nat }: VpcSpec, tier: Tier, tiersInUse: Set<Tier>): Isolation | undefined {
  if (tier === "intra")
    return { cause: "The intra subnets have no NAT gateway route", remedy: "use the private subnets" };
  if (tier === "private" && nat === "none")
    return {
      cause: 'The private subnets have no NAT gateway route (nat is "none")',
      remedy: 'set nat to "single" or "per-zone"',
    };
  // The public subnets assign public IP addresses only once a node group is placed in them.
  if (tier === "public" && !tiersInUse.has("public"))
    return {
      cause: "The public subnets do not assign public IP addresses",
      remedy: "assign the nodes public IP addresses",
    };
  return undefined;
}

function hasEndpoint({ endpoints, extraEndpoints = [] }: VpcSpec, service: string): boolean {
  return endpoints === true || extraEndpoints.some((name) => `.${name}`.endsWith(`.${service}`));
}

/** The start of a message about AWS services that cannot be reached, if there are any. */
export function describeUnreachable({ isolation, unreachable }: Egress, services: string[]): string | undefined {
  const missing = unreachable(services);
  if (!isolation || missing.length === 0) return undefined;
  return `${isolation.cause} and the VPC has no VPC endpoint for ${missing.map(show).join(", ")}`;
}

interface JoinRequest {
  readonly option: string;
  /** Who must reach the services, such as "Fargate pods". */
  readonly callers: string;
  readonly services: string[];
  /** The cluster's `endpoint.privateAccess`. */
  readonly privateAccess?: boolean;
}

/** The problem of compute that cannot reach the AWS services that it needs to join the cluster. */
export function* joinProblems(egress: Egress, request: JoinRequest): Iterable<Problem> {
  const { option, callers, services, privateAccess } = request;
  const cause = describeUnreachable(egress, services);
  if (!cause) return;
  const target = egress.unreachable(ECR_SERVICES).length > 0 ? "Amazon ECR" : "the EC2 API";
  const also = privateAccess === false ? " and the cluster's endpoint.privateAccess" : "";
  yield {
    option,
    message: `${cause}, so ${callers} cannot reach ${target} or join the cluster.`,
    fix: `Set the network's endpoints${also} to true, or ${egress.isolation?.remedy}. If you add a route of your own, acknowledge this rule.`,
  };
}

/** Whether a cluster's node groups are all known to have no outbound internet access. */
export function areAllIsolated(
  network: NetworkBase | undefined,
  compute: { readonly tier?: Tier; readonly hasNodePools?: boolean; readonly selectors?: unknown }[],
): boolean {
  // NodePools and Fargate profiles record no tier. They default to the private subnets, so they are no sign of a route.
  return compute.every(
    ({ tier, hasNodePools, selectors }) => hasNodePools || selectors || egressOf(network, tier).isolation,
  );
}
