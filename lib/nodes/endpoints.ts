// The VPC endpoints that a node group needs beyond those of every node.
import { isKnown } from "../core/text";
import { ecrFipsServices, hasEc2Messages } from "../facts/vpc-endpoints";
import { NodeGroupSpec } from "./spec";

/** Without these its nodes cannot pull an image. */
export function fipsServicesOf({ props, image }: Pick<NodeGroupSpec, "props" | "image">): string[] {
  return image?.fips && props.imageId === undefined ? ecrFipsServices(props.cluster.region) : [];
}

export function sessionManagerServicesOf({ props: { sessionManager, cluster } }: NodeGroupSpec): string[] {
  if (!sessionManager) return [];
  return ["ssm", "ssmmessages", ...(!isKnown(cluster.region) || hasEc2Messages(cluster.region) ? ["ec2messages"] : [])];
}
