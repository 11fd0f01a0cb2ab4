import { run } from "../../lib/cli/run";
import { describeSandbox } from "../sandbox/jest";
import { Account } from "../support/account";
import { Deployment } from "../support/deployment";

describeSandbox("examples/production", () => {
  const deployment = new Deployment();
  const kubectl = (...args) => deployment.sandbox.kubectl("prod", args);
  const occupants = async () =>
    (await deployment.sandbox.leftovers()).flatMap((line) => /^instance or interface (\w+)/.exec(line)?.[1] ?? []);
  const scaleController = (replicas) =>
    kubectl("scale", "deployment/aws-load-balancer-controller", "--namespace=kube-system", `--replicas=${replicas}`);

  test("one apply starts a node and a load balancer, and plans empty", async () => {
    await deployment.use("examples/production").settle();
    expect(await occupants()).toEqual(["i", "eni"]);
    expect((await deployment.kubernetes("prod", "clustersecretstores")).items).toHaveLength(1);
    expect(await deployment.sandbox.workloadProblems("prod")).toEqual([]);
  });

  test("the command lists what was made by hand, and deletes nothing unasked", async () => {
    await kubectl("create", "service", "loadbalancer", "by-hand", "--tcp=80");
    const { subnetIds, clusterSecurityGroupId } = deployment.sandbox.cluster("prod").api.resourcesVpcConfig;
    const account = new Account(deployment);
    const params = { SubnetId: subnetIds[0], "SecurityGroupId.1": clusterSecurityGroupId, Description: "aws-K8S-i-0" };
    const leaked = (await account.ec2("CreateNetworkInterface", params))("networkInterfaceId");
    await account.ec2("CreateTags", {
      "ResourceId.1": leaked,
      "Tag.1.Key": "node.k8s.amazonaws.com/instance_id",
      "Tag.1.Value": "i-0",
    });
    await expect(account.ec2("DeleteSubnet", { SubnetId: subnetIds[0] })).rejects.toThrow("DependencyViolation");
    let output = "";
    const stdout = { write: (text) => (output += text) };
    const status = await run(["clean-up", "prod", "--region=eu-west-1"], {
      stdout,
      stderr: stdout,
      env: deployment.sandbox.env,
    } as any);
    for (const what of ["Service default/by-hand", "NodePool apps", `the network interface ${leaked}`])
      expect(output).toContain(`Would delete ${what}`);
    expect([status, await occupants()]).toEqual([0, ["i", "eni", "eni", "eni"]]);
  });

  test("a clean-up that cannot finish stops the destroy, and names what is left", async () => {
    await kubectl("delete", "service", "storefront", "--namespace=shop");
    await scaleController(0);
    const terraform = await deployment.terraform(undefined, { CDKTF_EKS_CLEAN_UP_MINUTES: "0.05" });
    await expect(terraform.destroy()).rejects.toThrow(/default\/by-hand/);
    expect(await occupants()).toContain("i");
  });

  test("once the controller runs again, a destroy leaves nothing", async () => {
    await scaleController(2);
    await deployment.destroy();
  });
});
