import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";

describeSandbox("the stack current of main.ts, on OpenTofu", () => {
  const deployment = new Deployment("tofu", false);

  test("deploys and plans empty, with its add-ons and its access", async () => {
    const terraform = await deployment.use("main").settle("current");
    const addons = (await terraform.state("aws_eks_addon")).map(({ addon_name }) => addon_name);
    expect(addons.sort()).toEqual(["aws-ebs-csi-driver", "coredns", "eks-pod-identity-agent", "kube-proxy", "vpc-cni"]);
    const grants = (await terraform.state("aws_eks_access_policy_association")).map(
      ({ policy_arn }) => policy_arn.split("/")[1],
    );
    expect(grants.sort()).toEqual(["AmazonEKSClusterAdminPolicy", "AmazonEKSEditPolicy", "AmazonEKSViewPolicy"]);
    expect((await terraform.outputs()).configure_kubectl).toBe(
      "aws eks update-kubeconfig --name current --region eu-west-1",
    );
  });

  test("destroys cleanly", () => deployment.destroy(["current"]));
});
