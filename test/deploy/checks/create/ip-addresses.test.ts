import { TerraformData } from "../../../../lib/core/terraform-data";
import { describeSandbox } from "../../../sandbox/jest";
import { Account } from "../../../support/account";
import { Deployment } from "../../../support/deployment";
import { addGroup, ExistingNetwork } from "../../../support/existing-network";
import { testMistakes } from "../../../support/mistakes";

const PREFIX_DELEGATION = { podNetworking: { prefixDelegation: true } };

describeSandbox("plan checks of available IP addresses", () => {
  const deployment = Deployment.onOldestTerraform();
  const account = new Account(deployment);
  const network = new ExistingNetwork(account);
  let tiny, full, fragmented, busy;

  beforeAll(async () => {
    // A /28 has 11 available addresses.
    tiny = await network.createPrivateSubnet("b", "10.0.0.0/28");
    full = await network.createPrivateSubnet("c", "10.0.1.0/28");
    await account.runInstances(full, 7);
    // A /26 has two /28s in which AWS reserves no address.
    fragmented = await network.createPrivateSubnet("a", "10.0.2.0/26");
    busy = await network.createPrivateSubnet("b", "10.0.3.0/26");
    for (const [SubnetId, PrivateIpAddress] of [
      [fragmented, "10.0.2.20"],
      [fragmented, "10.0.2.40"],
      [busy, "10.0.3.20"],
      [busy, "10.0.3.21"],
    ])
      await account.ec2("CreateNetworkInterface", { SubnetId, PrivateIpAddress });
  });

  testMistakes(deployment, account.region, {
    "a control plane subnet with four available addresses": (stack) => {
      network.addCluster(stack, "plane", {}, { controlPlaneSubnetIds: [network.privateSubnets[0], full] });
      return [["control-plane-subnets-full", "demo/plane", "eu-west-1c"]];
    },
    "more first nodes than a subnet has addresses for": (stack) => {
      addGroup(network.sharedCluster(stack), "crowded", { subnetIds: [tiny], minSize: 6, maxSize: 6 });
      return [["node-subnets-full", "demo/crowded", "11", "12"]];
    },
    "prefix delegation in subnets without a free /28": (stack) => {
      const cluster = network.addCluster(stack, "prefixes", PREFIX_DELEGATION);
      addGroup(cluster, "fragmented", { subnetIds: [fragmented] });
      addGroup(cluster, "small", { subnetIds: [tiny], minSize: 0 });
      return [
        ["subnet-has-no-free-prefix", "demo/fragmented", fragmented],
        ["subnet-has-no-free-prefix", "demo/small", tiny],
      ];
    },
    "nodes in an Availability Zone without a pod subnet": (stack) => {
      const [inA, inB] = network.privateSubnets;
      addGroup(network.addCluster(stack, "pods", {}, { podSubnetIds: [inA] }), "two-zones");
      return [["zone-without-pod-subnet", "demo/two-zones", "podSubnetIds", inB]];
    },
  });

  test("valid neighbours plan, as does a subnet that only the apply knows", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      const [inA] = network.privateSubnets;
      const small = network.addCluster(stack, "small", {}, { controlPlaneSubnetIds: [inA, tiny] });
      addGroup(small, "fits", { subnetIds: [tiny], minSize: 5, maxSize: 6 });
      addGroup(network.addCluster(stack, "pods", {}, { podSubnetIds: [inA] }), "one-zone", { subnetIds: [inA] });

      const prefixes = network.addCluster(stack, "prefixes", PREFIX_DELEGATION);
      addGroup(prefixes, "busy", { subnetIds: [busy] });
      const unknown = new TerraformData(stack, "subnet", { input: inA }).getStringAttribute("output");
      addGroup(prefixes, "late", { subnetIds: [unknown] });
    });
    expect(await deployment.planned("aws_eks_node_group")).toHaveLength(4);
  });
});
