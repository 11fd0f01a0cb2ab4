import { TerraformStack } from "cdktf";
import { Cluster, ExistingVpc, ManagedNodeGroup, Preflight } from "cdktf-eks";
import { Account } from "./account";
import { LINUX } from "./synth";

/**
 * A VPC that exists before the stack does, and in which a cluster passes every check: a public subnet with a NAT gateway,
 * and two private subnets behind it. A test adds the subnets that it needs, below 10.0.100.0.
 */
export class ExistingNetwork {
  vpcId!: string;
  /** In the zone "a". It assigns no public IP addresses. */
  publicSubnet!: string;
  /** In the zones "a" and "b". */
  privateSubnets!: [string, string];
  nat!: { id: string; address: string };
  private readonly routeTables = new Map<string, string>();

  /** Call it in a `describeSandbox`, after the `Deployment`. */
  constructor(private readonly account: Account) {
    beforeAll(async () => {
      this.vpcId = await this.createVpc("10.0.0.0/16");
      await account.ec2("ModifyVpcAttribute", { VpcId: this.vpcId, "EnableDnsHostnames.Value": true });
      const gateway = (await account.ec2("CreateInternetGateway"))("internetGatewayId");
      await account.ec2("AttachInternetGateway", { InternetGatewayId: gateway, VpcId: this.vpcId });
      this.publicSubnet = await this.createSubnet("a", "10.0.100.0/24", { GatewayId: gateway });
      this.nat = await this.createNatGateway(this.publicSubnet);
      this.privateSubnets = [
        await this.createPrivateSubnet("a", "10.0.101.0/24"),
        await this.createPrivateSubnet("b", "10.0.102.0/24"),
      ];
    });
  }

  /** Another VPC, with DNS hostnames off. */
  async createVpc(CidrBlock: string) {
    return (await this.account.ec2("CreateVpc", { CidrBlock }))("vpcId");
  }

  /** A subnet with a route table of its own, which has a default route only if `target` is given. */
  async createSubnet(zone: string, CidrBlock: string, target?: object, VpcId = this.vpcId) {
    const { account } = this;
    const AvailabilityZone = account.region + zone;
    const SubnetId = (await account.ec2("CreateSubnet", { VpcId, AvailabilityZone, CidrBlock }))("subnetId");
    const RouteTableId = (await account.ec2("CreateRouteTable", { VpcId }))("routeTableId");
    await account.ec2("AssociateRouteTable", { RouteTableId, SubnetId });
    this.routeTables.set(SubnetId, RouteTableId);
    if (target) await this.createDefaultRoute(SubnetId, target);
    return SubnetId;
  }

  createPrivateSubnet(zone: string, cidrBlock: string) {
    return this.createSubnet(zone, cidrBlock, { NatGatewayId: this.nat.id });
  }

  async createDefaultRoute(subnetId: string, target: object) {
    const RouteTableId = this.routeTables.get(subnetId);
    await this.account.ec2("CreateRoute", { RouteTableId, DestinationCidrBlock: "0.0.0.0/0", ...target });
  }

  async createNatGateway(SubnetId: string) {
    const address = await this.account.ec2("AllocateAddress", { Domain: "vpc" });
    const gateway = await this.account.ec2("CreateNatGateway", { SubnetId, AllocationId: address("allocationId") });
    return { id: gateway("natGatewayId"), address: address("publicIp") };
  }

  async createSecurityGroup(GroupName: string, VpcId = this.vpcId) {
    const params = { GroupName, GroupDescription: GroupName, VpcId };
    return (await this.account.ec2("CreateSecurityGroup", params))("groupId");
  }

  async allowInbound(GroupId: string, port: number, source: string) {
    await this.account.ec2("AuthorizeSecurityGroupIngress", {
      GroupId,
      "IpPermissions.1.IpProtocol": "tcp",
      "IpPermissions.1.FromPort": port,
      "IpPermissions.1.ToPort": port,
      [`IpPermissions.1.${source.startsWith("sg-") ? "Groups.1.GroupId" : "IpRanges.1.CidrIp"}`]: source,
    });
  }

  /**
   * The VPC endpoints that nodes with IRSA need in a subnet without a default route. The one for Pod Identity has private
   * DNS off. Returns the ids by service.
   */
  async createEndpoints(subnetId: string, securityGroupId: string) {
    const ids: Record<string, string> = {};
    ids.s3 = await this.createEndpointOf("s3", { "RouteTableId.1": this.routeTables.get(subnetId) });
    for (const service of ["ecr.api", "ecr.dkr", "ec2", "sts", "eks-auth"])
      ids[service] = await this.createEndpoint(service, subnetId, securityGroupId, service !== "eks-auth");
    return ids;
  }

  /** An interface endpoint. */
  createEndpoint(service: string, subnetId: string, securityGroupId: string, PrivateDnsEnabled = true) {
    const placement = { "SubnetId.1": subnetId, "SecurityGroupId.1": securityGroupId };
    return this.createEndpointOf(service, { VpcEndpointType: "Interface", PrivateDnsEnabled, ...placement });
  }

  private async createEndpointOf(service: string, params: object) {
    const common = { VpcId: this.vpcId, ServiceName: `com.amazonaws.${this.account.region}.${service}` };
    return (await this.account.ec2("CreateVpcEndpoint", { ...common, ...params }))("vpcEndpointId");
  }

  /** A cluster in this VPC, whose name is also its construct id. `subnets` are options of its `ExistingVpc`. */
  addCluster(stack: TerraformStack, name: string, options: object = {}, subnets: object = {}) {
    const { vpcId, privateSubnets } = this;
    const network = new ExistingVpc(stack, `${name}-vpc`, { vpcId, nodeSubnetIds: privateSubnets, ...subnets });
    const cluster = new Cluster(stack, name, { name, version: "1.36", admins: ["deployer"], network, ...options });
    // A cluster that is there for a mistake of its own needs no nodes.
    Preflight.acknowledge(cluster, ["addon-nowhere-to-run"]);
    return cluster;
  }

  /** The stack's cluster "shared", which has no mistake of its own. One cluster for many node groups keeps a plan short. */
  sharedCluster(stack: TerraformStack) {
    return (stack.node.tryFindChild("shared") as Cluster | undefined) ?? this.addCluster(stack, "shared");
  }
}

/** A managed node group, directly in its cluster's stack. */
export const addGroup = (cluster: Cluster, name: string, options: object = {}) =>
  new ManagedNodeGroup(TerraformStack.of(cluster), name, { ...LINUX, cluster, ...options });
