import { VpcSecurityGroupIngressRule } from "@cdktf/provider-aws/lib/vpc-security-group-ingress-rule";
import { TerraformStack, TerraformVariable } from "cdktf";
import { Cluster, ExistingVpc, FargateProfile, ManagedNodeGroup, Preflight } from "cdktf-eks";
import { TerraformData } from "../../lib/core/terraform-data";
import { extraPath, installExtra } from "../../sandbox/host/tools";
import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";
import { LINUX } from "../support/synth";

const region = "eu-west-1";
const PREFIXES = { podNetworking: { prefixDelegation: true } };

describeSandbox("plan checks of an existing VPC's way out, and its room", () => {
  beforeAll(() => installExtra("oldest-terraform"));
  const deployment = new Deployment(extraPath("oldest-terraform", "bin/terraform"));
  const ec2 = (...args) => deployment.sandbox.aws(["ec2", ...args, `--region=${region}`]);
  const subnets: Record<string, string> = {};
  const nats: Record<string, any> = {};
  let vpcId, endpointGroup, memberGroup, ecrEndpoint;

  beforeAll(async () => {
    vpcId = (await ec2("create-vpc", "--cidr-block=10.0.0.0/16")).Vpc.VpcId;
    const inVpc = `--vpc-id=${vpcId}`;
    await ec2("modify-vpc-attribute", inVpc, "--enable-dns-hostnames");
    const tables: Record<string, string> = {};
    // The endpoints admit the first eight /24s.
    const layout = "nat:24 isolated:24 looped:24 orphan:24 public:24 tiny:28 holed:26 busy:26 far:24".split(" ");
    await Promise.all(
      layout.map(async (entry, index) => {
        const [name, bits] = entry.split(":");
        const where = [`--availability-zone=${region}${"ab"[index % 2]}`, `--cidr-block=10.0.${index}.0/${bits}`];
        subnets[name] = (await ec2("create-subnet", inVpc, ...where)).Subnet.SubnetId;
        tables[name] = (await ec2("create-route-table", inVpc)).RouteTable.RouteTableId;
        await ec2("associate-route-table", `--route-table-id=${tables[name]}`, `--subnet-id=${subnets[name]}`);
      }),
    );
    const leadOut = (name, target) =>
      ec2("create-route", `--route-table-id=${tables[name]}`, "--destination-cidr-block=0.0.0.0/0", target);
    const { InternetGatewayId } = (await ec2("create-internet-gateway")).InternetGateway;
    await ec2("attach-internet-gateway", `--internet-gateway-id=${InternetGatewayId}`, inVpc);
    await leadOut("public", `--gateway-id=${InternetGatewayId}`);
    for (const [name, home] of Object.entries({ nat: "public", looped: "looped", orphan: "public" })) {
      const { AllocationId, PublicIp } = await ec2("allocate-address");
      const made = await ec2("create-nat-gateway", `--subnet-id=${subnets[home]}`, `--allocation-id=${AllocationId}`);
      nats[name] = { id: made.NatGateway.NatGatewayId, address: PublicIp };
      await leadOut(name, `--nat-gateway-id=${nats[name].id}`);
    }
    await ec2("delete-nat-gateway", `--nat-gateway-id=${nats.orphan.id}`);
    await Promise.all(["tiny", "holed", "busy", "far"].map((name) => leadOut(name, `--nat-gateway-id=${nats.nat.id}`)));
    // A /26 has two /28s that AWS keeps nothing in.
    for (const [name, address] of [
      ["holed", "10.0.6.20"],
      ["holed", "10.0.6.40"],
      ["busy", "10.0.7.20"],
      ["busy", "10.0.7.21"],
    ])
      await ec2("create-network-interface", `--subnet-id=${subnets[name]}`, `--private-ip-address=${address}`);

    const securityGroup = async (name) =>
      (await ec2("create-security-group", `--group-name=${name}`, `--description=${name}`, inVpc)).GroupId;
    [endpointGroup, memberGroup] = await Promise.all(["endpoints", "members"].map(securityGroup));
    for (const source of [
      ["--port=443", "--cidr=10.0.0.0/21"],
      ["--port=80", "--cidr=0.0.0.0/0"],
      ["--port=443", `--source-group=${memberGroup}`],
    ])
      await ec2("authorize-security-group-ingress", `--group-id=${endpointGroup}`, "--protocol=tcp", ...source);
    const endpoint = (service, ...args) =>
      ec2("create-vpc-endpoint", inVpc, `--service-name=com.amazonaws.${region}.${service}`, ...args);
    await endpoint("s3", `--route-table-ids=${tables.isolated}`);
    const settings = [
      "--vpc-endpoint-type=Interface",
      `--subnet-ids=${subnets.isolated}`,
      `--security-group-ids=${endpointGroup}`,
    ];
    ecrEndpoint = (await endpoint("ecr.api", ...settings, "--private-dns-enabled")).VpcEndpoint.VpcEndpointId;
    for (const service of ["ecr.dkr", "ec2", "sts"]) await endpoint(service, ...settings, "--private-dns-enabled");
    await endpoint("eks-auth", ...settings, "--no-private-dns-enabled");
  });

  const use = (build) => deployment.usePlainStack(region, build);

  function addCluster(stack, name, options = {}, more = {}) {
    const network = new ExistingVpc(stack, `${name}-vpc`, {
      vpcId,
      nodeSubnetIds: [subnets.nat, subnets.isolated],
      ...more,
    });
    return new Cluster(stack, name, { name, version: "1.36", admins: ["deployer"], network, ...options });
  }

  const addGroup = (cluster, name, subnet, options = {}) =>
    new ManagedNodeGroup(TerraformStack.of(cluster), name, {
      ...LINUX,
      cluster,
      subnetIds: [subnets[subnet]],
      ...options,
    });
  const publicOnly = (...publicCidrs) => ({ endpoint: { privateAccess: false, publicCidrs } });
  const IRSA = { addons: { "vpc-cni": { via: "irsa" } } };

  test("each mistake stops the first plan, and names its culprit", async () => {
    use((stack) => {
      const cluster = addCluster(stack, "demo");
      for (const name of ["looped", "orphan", "isolated", "far"]) addGroup(cluster, name, name);
      addGroup(cluster, "tiny", "tiny", { minSize: 6, maxSize: 6 });
      const { listValue } = new TerraformVariable(stack, "ids", { type: "list(string)", default: [subnets.looped] });
      new FargateProfile(stack, "jobs", { cluster, selectors: [{ namespace: "jobs" }], subnetIds: listValue });
      const listed = addCluster(stack, "listed", { ...publicOnly("8.8.8.0/24"), ...IRSA });
      addGroup(listed, "behind", "nat");
      addGroup(listed, "inside", "isolated");
      const prefixes = addCluster(stack, "prefixes", PREFIXES);
      addGroup(prefixes, "holed", "holed");
      addGroup(prefixes, "small", "tiny", { minSize: 0 });
    });
    const said = await deployment.refusal();
    const missing = [
      `[nat-leads-nowhere] demo/looped: The NAT gateway of ${subnets.looped} (${nats.looped.id}) is`,
      `[nat-leads-nowhere] demo/orphan: The NAT gateway of ${subnets.orphan} (${nats.orphan.id}) is`,
      "[nat-leads-nowhere] demo/jobs: ",
      "[endpoint-missing] demo/isolated: One of its subnets has no route out, and the VPC has no endpoint with private DNS for eks-auth;",
      "with private DNS for the cluster (endpoint.privateAccess);",
      `[endpoint-shuts-out-nodes] demo/far: Its calls go to the VPC endpoints ${ecrEndpoint} (ecr.api), `,
      `[allow-list-misses-nat] demo/behind: endpoint.privateAccess is false, and endpoint.publicCidrs lacks its NAT gateways' ${nats.nat.address}/32;`,
      "[node-subnets-full] demo/tiny: Its subnets have 11 free addresses, and its first nodes need 12",
      `[subnet-has-no-free-prefix] demo/holed: Prefix delegation is on, but every /28 of ${subnets.holed} has`,
      "[subnet-has-no-free-prefix] demo/small: ",
    ].filter((expected) => !said.includes(expected));
    expect(missing.length > 0 ? [missing, said] : []).toEqual([]);
  });

  const plans = async () =>
    expect(await (await deployment.terraform()).changes()).toContainEqual(
      expect.stringMatching(/^create aws_eks_node/),
    );

  test("their valid neighbours plan", async () => {
    use((stack) => {
      const cluster = addCluster(stack, "demo", IRSA);
      addGroup(cluster, "isolated", "isolated");
      addGroup(cluster, "far", "far", { securityGroupIds: [memberGroup] });
      addGroup(cluster, "tiny", "tiny", { minSize: 5, maxSize: 6 });
      addGroup(cluster, "proxied", "looped", { al2023: { beforeJoin: "export HTTPS_PROXY=http://proxy:3128" } });
      addGroup(cluster, "zoned", "nat", { subnetIds: [subnets.nat, subnets.orphan], zones: [`${region}a`] });
      Preflight.acknowledge(addGroup(cluster, "waived", "orphan"), ["nat-leads-nowhere"]);
      addGroup(cluster, "own-way", "orphan", { acknowledge: ["subnet-has-no-route"] });
      const listed = addCluster(stack, "listed", publicOnly("8.8.8.0/24", `${nats.nat.address}/32`));
      Preflight.acknowledge(listed, ["allow-list-reserved"]);
      addGroup(listed, "behind", "nat");
      addGroup(addCluster(stack, "prefixes", PREFIXES), "busy", "busy");
    });
    await plans();
  });

  test("so do a rule that the stack adds to the endpoints, and subnets that only the apply knows", async () => {
    use((stack) => {
      const cluster = addCluster(stack, "demo", PREFIXES);
      addGroup(cluster, "far", "far");
      const rule = {
        ipProtocol: "-1",
        securityGroupId: endpointGroup,
        referencedSecurityGroupId: cluster.securityGroupId,
      };
      cluster.readyForNodes.join(new VpcSecurityGroupIngressRule(stack, "opening", rule));
      const late = new TerraformData(stack, "late", { input: subnets.nat }).getStringAttribute("output");
      addGroup(cluster, "late-group", "nat", { subnetIds: [late] });
    });
    await plans();
  });

  test("a running group plans on when its NAT gateway is gone, and a new one beside it is stopped", async () => {
    const build = (names) => (stack) => {
      const cluster = addCluster(stack, "demo", IRSA);
      addGroup(cluster, "inside", "isolated");
      for (const name of names) addGroup(cluster, name, "nat");
    };
    const terraform = await use(build(["main"])).settle();
    await ec2("delete-nat-gateway", `--nat-gateway-id=${nats.nat.id}`);
    await deployment.expectSettled();
    const said = await use(build(["main", "more"])).refusal();
    expect(said.match(/\[nat-leads-nowhere\] demo\/\w+/g)).toEqual(["[nat-leads-nowhere] demo/more"]);
    await terraform.destroy();
    expect(await terraform.state(".*")).toEqual([]);
  });
});
