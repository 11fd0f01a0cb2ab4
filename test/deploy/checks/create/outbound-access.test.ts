import { VpcSecurityGroupIngressRule } from "@cdktf/provider-aws/lib/vpc-security-group-ingress-rule";
import { TerraformVariable } from "cdktf";
import { FargateProfile, Preflight, SelfManagedNodeGroup } from "cdktf-eks";
import { describeSandbox } from "../../../sandbox/jest";
import { Account } from "../../../support/account";
import { Deployment } from "../../../support/deployment";
import { addGroup, ExistingNetwork } from "../../../support/existing-network";
import { testMistakes } from "../../../support/mistakes";
import { LINUX } from "../../../support/synth";

const IRSA = { addons: { "vpc-cni": { via: "irsa" } } };
const selectors = [{ namespace: "jobs" }];
const publicOnly = (...publicCidrs) => ({ endpoint: { privateAccess: false, publicCidrs } });

describeSandbox("plan checks of route tables, NAT gateways, VPC endpoints and DNS", () => {
  const deployment = Deployment.onOldestTerraform();
  const account = new Account(deployment);
  const network = new ExistingNetwork(account);
  let unrouted, isolated, looped, orphaned, shutOut, loopedNat, deletedNat;
  let endpoints, endpointGroup, allowedGroup, withoutDns;

  beforeAll(async () => {
    unrouted = await network.createSubnet("b", "10.0.0.0/24");
    isolated = await network.createSubnet("b", "10.0.1.0/24");
    looped = await network.createSubnet("a", "10.0.2.0/24");
    loopedNat = (await network.createNatGateway(looped)).id;
    await network.createDefaultRoute(looped, { NatGatewayId: loopedNat });
    deletedNat = (await network.createNatGateway(network.publicSubnet)).id;
    orphaned = await network.createSubnet("b", "10.0.3.0/24", { NatGatewayId: deletedNat });
    await account.ec2("DeleteNatGateway", { NatGatewayId: deletedNat });

    // The endpoints allow HTTPS from every subnet but this one.
    shutOut = await network.createPrivateSubnet("a", "10.0.200.0/24");
    endpointGroup = await network.createSecurityGroup("endpoints");
    allowedGroup = await network.createSecurityGroup("allowed");
    await network.allowInbound(endpointGroup, 443, "10.0.0.0/17");
    await network.allowInbound(endpointGroup, 80, "0.0.0.0/0");
    await network.allowInbound(endpointGroup, 443, allowedGroup);
    endpoints = await network.createEndpoints(isolated, endpointGroup);

    const vpcId = await network.createVpc("10.1.0.0/16");
    const subnet = (zone, cidrBlock) => network.createSubnet(zone, cidrBlock, undefined, vpcId);
    withoutDns = { vpcId, nodeSubnetIds: [await subnet("a", "10.1.0.0/24"), await subnet("b", "10.1.1.0/24")] };
  });

  const addGroupIn = (stack, name, subnet, options = {}) =>
    addGroup(network.sharedCluster(stack), name, { subnetIds: [subnet], ...options });

  testMistakes(deployment, account.region, {
    "a VPC with DNS hostnames off": (stack) => {
      network.addCluster(stack, "no-dns", {}, withoutDns);
      return [["vpc-dns-off", "demo/no-dns", withoutDns.vpcId]];
    },
    "managed nodes in a subnet without a default route": (stack) => {
      addGroup(network.sharedCluster(stack), "unrouted", { subnetIds: [network.privateSubnets[0], unrouted] });
      return [["subnet-has-no-route", "demo/unrouted", unrouted]];
    },
    "Auto Mode in a subnet without a default route": (stack) => {
      const controlPlaneSubnetIds = [network.privateSubnets[0], unrouted];
      network.addCluster(stack, "auto", { autoMode: {} }, { controlPlaneSubnetIds });
      return [["subnet-has-no-route", "demo/auto", unrouted]];
    },
    "nodes in a public subnet that assigns no public IP address": (stack) => {
      const subnetIds = [network.publicSubnet];
      addGroupIn(stack, "public", network.publicSubnet);
      new SelfManagedNodeGroup(stack, "self-managed", { ...LINUX, cluster: network.sharedCluster(stack), subnetIds });
      return [
        ["subnet-assigns-no-public-address", "demo/public", network.publicSubnet],
        ["subnet-has-no-route", "demo/self-managed", network.publicSubnet],
      ];
    },
    "a Fargate profile in a public subnet": (stack) => {
      const cluster = network.sharedCluster(stack);
      new FargateProfile(stack, "public-pods", { cluster, selectors, subnetIds: [network.publicSubnet] });
      return [["fargate-subnet-is-public", "demo/public-pods", network.publicSubnet]];
    },
    "a NAT gateway in the subnet that routes to it": (stack) => {
      addGroupIn(stack, "looped", looped);
      return [["nat-leads-nowhere", "demo/looped", looped, loopedNat]];
    },
    "the same under a Fargate profile whose subnets are a variable": (stack) => {
      const { listValue } = new TerraformVariable(stack, "ids", { type: "list(string)", default: [looped] });
      const cluster = network.sharedCluster(stack);
      new FargateProfile(stack, "looped-pods", { cluster, selectors: [{ namespace: "batch" }], subnetIds: listValue });
      return [["nat-leads-nowhere", "demo/looped-pods", looped, loopedNat]];
    },
    "a deleted NAT gateway": (stack) => {
      addGroupIn(stack, "orphaned", orphaned);
      return [["nat-leads-nowhere", "demo/orphaned", orphaned, deletedNat]];
    },
    "the same on nodes whose script only mentions a proxy in a comment": (stack) => {
      addGroupIn(stack, "commented", orphaned, { al2023: { beforeJoin: "# we use no http_proxy\necho ready" } });
      return [["nat-leads-nowhere", "demo/commented", orphaned, deletedNat]];
    },
    "an isolated subnet whose VPC endpoint for Pod Identity has private DNS off": (stack) => {
      addGroupIn(stack, "isolated", isolated);
      return [["endpoint-missing", "demo/isolated", "eks-auth"]];
    },
    "VPC endpoints whose security group does not allow the nodes": (stack) => {
      addGroupIn(stack, "shut-out", shutOut);
      return [["endpoint-shuts-out-nodes", "demo/shut-out", endpoints["ecr.api"], "ecr.api"]];
    },
    "a cluster endpoint that is public only, for nodes that it does not allow or that cannot reach it": (stack) => {
      const cluster = network.addCluster(stack, "public-only", { ...publicOnly("8.8.8.0/24"), ...IRSA });
      addGroup(cluster, "behind-nat");
      addGroup(cluster, "inside", { subnetIds: [isolated] });
      return [
        ["allow-list-misses-nat", "demo/behind-nat", "endpoint.publicCidrs", `${network.nat.address}/32`],
        ["endpoint-missing", "demo/inside", "endpoint.privateAccess"],
      ];
    },
  });

  test("valid neighbours plan", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      const cluster = network.addCluster(stack, "shared", IRSA);
      addGroupIn(stack, "isolated", isolated);
      addGroupIn(stack, "allowed", shutOut, { securityGroupIds: [allowedGroup] });
      addGroupIn(stack, "proxied", looped, { al2023: { beforeJoin: "export HTTPS_PROXY=http://proxy:3128" } });
      addGroup(cluster, "zoned", { subnetIds: [network.privateSubnets[0], orphaned], zones: ["eu-west-1a"] });
      Preflight.acknowledge(addGroupIn(stack, "waived", orphaned), ["nat-leads-nowhere"]);
      addGroupIn(stack, "routes-waived", orphaned, { acknowledge: ["subnet-has-no-route"] });
      new FargateProfile(stack, "pods", { cluster, selectors });

      const listed = network.addCluster(stack, "public-only", publicOnly("8.8.8.0/24", `${network.nat.address}/32`));
      Preflight.acknowledge(listed, ["allow-list-reserved"]);
      addGroup(listed, "behind-nat");
    });
    expect(await deployment.planned("aws_eks_node_group")).toHaveLength(7);
  });

  test("so do nodes that reach S3 through an interface endpoint", async () => {
    await network.createEndpoint("s3", isolated, endpointGroup);
    deployment.usePlainStack(account.region, (stack) => {
      addGroup(network.addCluster(stack, "shared", IRSA), "unrouted", { subnetIds: [unrouted] });
    });
    expect(await deployment.planned("aws_eks_node_group")).toHaveLength(1);
  });

  test("so do nodes for which the stack itself adds an inbound rule to the VPC endpoints", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      const cluster = network.sharedCluster(stack);
      addGroupIn(stack, "allowed", shutOut);
      const rule = new VpcSecurityGroupIngressRule(stack, "from-nodes", {
        ipProtocol: "-1",
        securityGroupId: endpointGroup,
        referencedSecurityGroupId: cluster.securityGroupId,
      });
      cluster.readyForNodes.join(rule);
    });
    expect(await deployment.planned("aws_eks_node_group")).toHaveLength(1);
  });
});
