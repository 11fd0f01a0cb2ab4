// EC2 requests that AWS rejects and moto accepts.
import { AwsError, type Call } from "../aws/calls";
import type { Scope } from "../aws/scope";
import { occupants } from "./dependencies";
import type { Moto } from "./moto";
import { list, text } from "./xml";

type Check = (call: Call, moto: Moto, scope: Scope) => Promise<void> | void;

/** Regions that opened in 2024 or later have no `ec2messages` service. */
const endpointService: Check = ({ params, region }) => {
  const isRecent = /^(ap-east-2|ap-southeast-[567]|mx-central-1|eusc-.*)$/.test(region);
  if (isRecent && params.ServiceName?.endsWith(".ec2messages"))
    throw new AwsError(400, "InvalidServiceName", `The Vpc Endpoint Service '${params.ServiceName}' does not exist`);
};

const subnetSize: Check = ({ params }) => {
  const length = Number(params.CidrBlock?.split("/")[1]);
  if (length < 16 || length > 28)
    throw new AwsError(400, "InvalidSubnet.Range", `The CIDR '${params.CidrBlock}' is invalid.`);
};

const unusedIpv6Block: Check = async ({ params }, moto, scope) => {
  const vpc = list(await moto.query(scope, "ec2", "DescribeVpcs"), "vpcSet").find((one) =>
    list(one, "ipv6CidrBlockAssociationSet").some((block) => text(block, "associationId") === params.AssociationId),
  );
  const isInUse = list(await moto.query(scope, "ec2", "DescribeSubnets"), "subnetSet").some(
    (subnet) => text(subnet, "vpcId") === text(vpc, "vpcId") && list(subnet, "ipv6CidrBlockAssociationSet").length > 0,
  );
  if (isInUse) throw new AwsError(400, "InvalidCidrBlock.InUse", "The VPC has a subnet within this CIDR block.");
};

const unused: Check = async ({ params }, moto, scope) => {
  const id = params.SubnetId ?? params.GroupId ?? params.VpcId;
  const occupant = (await occupants(moto, scope)).find(({ uses }) => uses.includes(id));
  if (occupant)
    throw new AwsError(
      400,
      "DependencyViolation",
      `${id} has a dependent object, ${occupant.id}, and cannot be deleted.`,
    );
};

const CHECKS: Record<string, Check> = {
  CreateVpcEndpoint: endpointService,
  CreateSubnet: subnetSize,
  DeleteSubnet: unused,
  DeleteSecurityGroup: unused,
  DeleteVpc: unused,
  DisassociateVpcCidrBlock: unusedIpv6Block,
};

export async function checkEc2Request(moto: Moto, scope: Scope, call: Call): Promise<void> {
  await CHECKS[call.action]?.(call, moto, scope);
}
