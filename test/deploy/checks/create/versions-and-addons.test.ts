import { NamespaceV1 } from "@cdktf/provider-kubernetes/lib/namespace-v1";
import { TerraformResource } from "cdktf";
import { Addon, ClusterAutoscaler } from "cdktf-eks";
import { describeSandbox } from "../../../sandbox/jest";
import { Account } from "../../../support/account";
import { Deployment } from "../../../support/deployment";
import { addGroup, ExistingNetwork } from "../../../support/existing-network";
import { testMistakes } from "../../../support/mistakes";
import { DATA_SOURCE } from "../../../support/plan-errors";

const CUSTOM_NETWORKING = { "vpc-cni": { configuration: { env: { AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: "true" } } } };

describeSandbox("plan checks of the Kubernetes version and of add-ons", () => {
  const deployment = Deployment.onOldestTerraform();
  const account = new Account(deployment);
  const network = new ExistingNetwork(account);

  function addClusterWithNodes(stack, name, options) {
    const cluster = network.addCluster(stack, name, options);
    addGroup(cluster, `${name}-nodes`);
    return cluster;
  }

  testMistakes(deployment, account.region, {
    "a Kubernetes version that EKS does not offer yet": (stack) => {
      network.addCluster(stack, "future", { version: "1.60" });
      return [
        ["version-not-offered", "demo/future", "version", "1.60", "1.30", "1.37"],
        // The data sources for the add-ons' default versions do not wait for the cluster.
        ["aws_eks_addon_version", DATA_SOURCE, "1.60"],
      ];
    },
    "add-on versions newer and older than any that EKS offers": (stack) => {
      const [tooNew, tooOld] = ["v1.100.0-eksbuild.1", "v1.32.9-eksbuild.1"];
      network.addCluster(stack, "pinned", {
        addons: { "vpc-cni": { version: tooNew }, "kube-proxy": { version: tooOld } },
      });
      return [
        ["addon-version-too-new", "demo/pinned/addons/vpc-cni", tooNew, "1.36", "v1.29.1-eksbuild.2"],
        ["addon-version-too-old", "demo/pinned/addons/kube-proxy", tooOld, "1.36", "v1.33"],
      ];
    },
    "custom networking without an ENIConfig": (stack) => {
      addClusterWithNodes(stack, "custom", { addons: CUSTOM_NETWORKING });
      return [["eni-config-missing", "demo/custom/addons/vpc-cni", "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"]];
    },
    "adot without cert-manager, beside the library's own Kubernetes resources": (stack) => {
      const cluster = addClusterWithNodes(stack, "traces", { addons: { adot: {} } });
      new ClusterAutoscaler(stack, "autoscaler", { cluster });
      return [["addon-prerequisite-missing", "demo/traces/addons/adot", "adot", "cert-manager"]];
    },
  });

  test("valid neighbours plan, as does a version past its support that EKS still offers", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      network.addCluster(stack, "ended", { version: "1.31" });
      const addons = { "vpc-cni": { version: "v1.29.1-eksbuild.2" }, coredns: { version: "v1.13.1-eksbuild.1" } };
      const cluster = addClusterWithNodes(stack, "pinned", { addons });
      for (const name of ["adot", "cert-manager"]) new Addon(stack, name, { cluster });
    });
    expect(await deployment.planned("aws_eks_cluster")).toHaveLength(2);
  });

  test.each([
    [
      "a provisioner",
      (stack) =>
        new TerraformResource(stack, "script", {
          terraformResourceType: "terraform_data",
          provisioners: [{ type: "local-exec", command: "true" }],
        }),
    ],
    [
      "Kubernetes resources of the user's",
      (stack, cluster) =>
        new NamespaceV1(stack, "namespace", {
          provider: cluster.kubernetesProviderIn(stack),
          metadata: { name: "cert-manager" },
        }),
    ],
  ])("a stack with %s may supply what an add-on waits for", async (_means, add) => {
    deployment.usePlainStack(account.region, (stack) =>
      add(stack, addClusterWithNodes(stack, "demo", { addons: { ...CUSTOM_NETWORKING, adot: {} } })),
    );
    expect(await deployment.planned("aws_eks_addon")).toContainEqual(expect.stringMatching(/^create .*adot/));
  });
});
