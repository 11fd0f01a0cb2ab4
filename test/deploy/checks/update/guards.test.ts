import { renameSync } from "node:fs";
import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { describeSandbox } from "../../../sandbox/jest";
import { Account, iamArn, trustOf } from "../../../support/account";
import { Deployment, SMALL } from "../../../support/deployment";
import { ExpectedError, expectErrors } from "../../../support/plan-errors";
import { patched, roleArn, stackOf } from "../../../support/synth";

const KEY = "arn:aws:kms:eu-west-1:123456789012:key/00000000-0000-0000-0000-000000000000";
const [SSO_PATH, SSO_ROLE] = ["/aws-reserved/sso.amazonaws.com/", "AWSReservedSSO_Ops_0123456789abcdef"];
const CLUSTER = "demo/cluster";

const RUNNING = {
  cluster: { serviceCidr: "172.20.0.0/16", autoMode: {}, admins: ["deployer", "sso:Ops"] },
  addons: { "aws-ebs-csi-driver": { via: "irsa" } },
  network: { ipv6: true, subnetCidrs: { privateCidrs: ["10.0.0.0/28", "10.0.1.0/24"] } },
  nodeGroups: { main: { disk: { createKmsKey: true } } },
  awsAuth: { accounts: ["111122223333"] },
  karpenter: {},
};
const CONFIG_MAP = {
  cluster: { authenticationMode: "CONFIG_MAP", autoMode: undefined },
  awsAuth: undefined,
  karpenter: undefined,
};
const OTHER_NETWORK = { cidr: "10.1.0.0/16", subnetCidrs: undefined, zones: ["eu-west-1a", "eu-west-1c"] };

/** Each edit is one plan. Guards are planned after the cluster, so a check that stops the cluster needs another edit. */
const EDITS: [what: string, patch: object, errors: ExpectedError[]][] = [
  [
    "another name",
    { cluster: { name: "other" } },
    [
      [
        "cluster-name-changed",
        CLUSTER,
        '"demo"',
        '"other"',
        "generation",
        "terraform state rm kubernetes_config_map_v1.awsAuth",
      ],
    ],
  ],
  [
    "another KMS key, another VPC CIDR block and other Availability Zones",
    { cluster: { kmsKeyArn: KEY }, network: OTHER_NETWORK },
    [
      ["secrets-key-changed", CLUSTER, "kmsKeyArn", `"the library's"`, KEY],
      ["vpc-changed", CLUSTER, "cidr", "10.0.0.0/16", "10.1.0.0/16"],
      ["control-plane-zones-changed", CLUSTER, "eu-west-1a, eu-west-1b", "eu-west-1a, eu-west-1c"],
    ],
  ],
  [
    "secrets encryption turned off, and Availability Zones swapped",
    { cluster: { createKmsKey: false }, network: { zones: ["eu-west-1b", "eu-west-1a"] } },
    [
      ["secrets-key-changed", CLUSTER, "createKmsKey", `"the library's"`, '"none"'],
      ["zone-changed", "demo/network", "zones[0]", "eu-west-1a", "eu-west-1b"],
      ["zone-changed", "demo/network", "zones[1]", "eu-west-1a", "eu-west-1b"],
      ["control-plane-zones-changed", CLUSTER, "eu-west-1a, eu-west-1b", "eu-west-1b, eu-west-1a"],
    ],
  ],
  [
    "a new generation under the old name",
    { cluster: { generation: 2 } },
    [["generation-without-new-name", CLUSTER, "generation", "1", "2", '"demo"']],
  ],
  ["another region", { region: "eu-west-2" }, [["region-changed", CLUSTER, '"eu-west-1"', '"eu-west-2"']]],
  [
    "adopting the ConfigMap that the stack created",
    { awsAuth: { adopt: true } },
    [["aws-auth-adopt-changed", "demo/awsAuth", "adopt", "false", "true"]],
  ],
  [
    "a skipped version, an earlier authentication mode, another service CIDR block and no Auto Mode",
    {
      cluster: { version: "1.37", authenticationMode: "CONFIG_MAP", serviceCidr: "172.21.0.0/16", autoMode: undefined },
    },
    [
      ["version-step", CLUSTER, "1.35", "1.36", "1.37"],
      ["authentication-mode-step", CLUSTER, '"CONFIG_MAP"', '"API_AND_CONFIG_MAP"'],
      ["service-cidr-changed", CLUSTER, "172.20.0.0/16", "172.21.0.0/16"],
      ["auto-mode-turned-off", CLUSTER, "autoMode"],
    ],
  ],
  [
    "other subnet CIDR blocks, and no IPv6",
    {
      network: {
        ipv6: false,
        subnetCidrs: { privateCidrs: ["10.0.0.0/24", "10.0.1.0/24"], publicCidrs: ["10.0.192.0/22", "10.0.8.0/24"] },
      },
    },
    [
      ["vpc-ipv6-removed", "demo/network", "ipv6"],
      ["subnet-cidr-changed", "demo/network", "privateCidrs", "10.0.0.0/28", "10.0.0.0/24"],
      ["subnet-cidr-changed", "demo/network", "publicCidrs", "10.0.196.0/22", "10.0.8.0/24"],
    ],
  ],
  [
    "no Karpenter, no KMS key for the volumes, and no access for the deployer",
    { karpenter: undefined, nodeGroups: { main: { disk: undefined } }, cluster: { admins: [roleArn("other")] } },
    [
      ["karpenter-removed", CLUSTER, "NodePools"],
      ["disk-key-in-use", "demo/nodeGroups/main", "createKmsKey"],
      ["deployer-locked-out", CLUSTER, "user/deployer", "admins"],
    ],
  ],
  [
    "an add-on without its IRSA role, and a permission set that moves from admins to accessEntries",
    {
      cluster: { admins: ["deployer"] },
      addons: { "aws-ebs-csi-driver": { via: undefined, createRole: false } },
      accessEntries: { ops: { ssoPermissionSet: "Ops", groups: ["ops"] } },
    },
    [
      ["addon-irsa-role-removed", "demo/addons/aws-ebs-csi-driver", "no role", "update-addon"],
      ["permission-set-moved", "demo/accessEntries/ops", '"Ops"', "admins", "accessEntries"],
    ],
  ],
  ["a lower version", { cluster: { version: "1.34" } }, [["version-step", CLUSTER, "1.34", "1.35"]]],
];

describeSandbox("guards, and plan checks of updates to the control plane", () => {
  const deployment = new Deployment();
  const account = new Account(deployment);
  const edit = (...patches) => deployment.use(patches.reduce(patched, RUNNING));

  test("a corrected value passes after a failed first create", async () => {
    await account.createRole(SSO_ROLE, trustOf("sso"), { path: SSO_PATH });
    const stop = deployment.sandbox.onCall(({ action }) =>
      action === "CreateCluster" ? { status: 400, code: "InvalidParameterException" } : undefined,
    );
    const terraform = await edit(CONFIG_MAP, { cluster: { iam: { path: "/wrong/" } } }).terraform();
    await expect(terraform.apply()).rejects.toThrow("InvalidParameterException");
    stop();
    await (await edit(CONFIG_MAP).terraform()).apply();
  });

  test("leaving CONFIG_MAP stops the plan without awsAuth, and applies with it", async () => {
    expectErrors(await edit({ awsAuth: undefined }).refusal(), ["aws-auth-dropped-early", CLUSTER, "awsAuth"]);
    await edit({}).settle();
  });

  test.each(EDITS)("%s: the plan stops, with the old and the new value", async (_what, patch, errors) => {
    expectErrors(await edit(patch).refusal(), ...errors);
  });

  const addressOf = (type, part) => deployment.stacks.demo.one(type, part).address;
  const onlyCluster = () => `-target=${addressOf("aws_eks_cluster", "")}`;
  const editStack = (change) => deployment.use((app) => change(stackOf(patched(SMALL, RUNNING))(app)));

  test("under -target, another name, and another IP family with other IAM roles, stop the plan", async () => {
    expectErrors(await edit({ cluster: { name: "other" } }).refusal({}, onlyCluster()), [
      "cluster-name-changed",
      CLUSTER,
      '"demo"',
      '"other"',
    ]);
    edit({ cluster: { ipFamily: "ipv6", serviceCidr: undefined, iam: { path: "/eks/" } }, network: { ipv6: true } });
    expectErrors(
      await deployment.refusal({}, onlyCluster()),
      ["ip-family-changed", CLUSTER, "ipFamily", '"ipv4"', '"ipv6"'],
      ["cluster-role-changed", CLUSTER, "roleArn", "role/demo-cluster-"],
      ["auto-mode-role-changed", CLUSTER, "autoMode.nodeRoleArn", "role/demo-auto-nodes-"],
    );
  });

  test("an override of the role's name, and a declared role that is not created yet, stop the plan", async () => {
    editStack((stack) => {
      stack.cluster.role.addOverride("name", "custom");
      stack.cluster.role.resetNamePrefix();
      const { arn } = new IamRole(stack, "nodes", { namePrefix: "nodes-", assumeRolePolicy: "{}" });
      stack.cluster.resource.addOverride("compute_config.node_role_arn", arn);
    });
    expectErrors(await deployment.refusal(), ["cluster-role-changed", CLUSTER], ["auto-mode-role-changed", CLUSTER]);
  });

  test.each([
    ["aws_eks_cluster", ""],
    ["aws_kms_key", "cluster_key"],
  ])("replacing the %s by hand stops the plan", async (type, part) => {
    const errors = await edit({}).refusal({}, `-replace=${addressOf(type, part)}`);
    // While the cluster's endpoint is unknown, the Kubernetes provider fails too.
    expectErrors(
      errors.filter(({ address }) => !address?.startsWith("kubernetes_")),
      ["cluster-replaced", CLUSTER, "untaint"],
    );
  });

  test("deleted code stops the plan, and the error says what to do", async () => {
    const errors = await deployment.usePlainStack(account.region, () => undefined).refusal();
    for (const noun of ["cluster", "vpc"])
      expect(errors.map(({ text }) => text)).toContainEqual(
        expect.stringMatching(`${noun}--.*movedFrom.*allowRemoval`),
      );
  });

  test("a lost state stops the plan", async () => {
    const { path } = edit({}).stacks.demo.json.terraform.backend.local;
    renameSync(path, `${path}.kept`);
    try {
      expectErrors(
        await deployment.refusal(),
        ["cluster-not-in-state", CLUSTER, '"demo"'],
        ["aws-auth-exists", "demo/awsAuth"],
      );
    } finally {
      renameSync(`${path}.kept`, path);
    }
  });

  test("deletionProtection stops a destroy at plan", async () => {
    const errors = await edit({ cluster: { deletionProtection: true } }).refusal({}, "-destroy");
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining("prevent_destroy")]);
  });

  test("the removals plan once they are acknowledged, and the deployer may leave admins for an aws-auth mapping", async () => {
    edit({
      acknowledge: ["karpenter-removed", "disk-key-in-use"],
      karpenter: undefined,
      nodeGroups: { main: { disk: undefined } },
      cluster: { admins: [roleArn("other")] },
      awsAuth: {
        users: [{ arn: "arn:aws:iam::123456789012:user/deployer", username: "ci", groups: ["system:masters"] }],
      },
    });
    expect(await deployment.planned("aws_kms_key")).toEqual(["delete aws_kms_key.cluster_disk-key"]);
  });

  test("credentials for another account: the plan stops, with both accounts", async () => {
    const errors = await edit({ cluster: { admins: ["deployer"] } }).refusal(await account.signInTo("111122223333"));
    expectErrors(errors, ["account-changed", CLUSTER, "123456789012", "111122223333"]);
  });

  test("an upgrade plans while the control plane's subnets have available IP addresses, and stops once one is full", async () => {
    const upgrade = { cluster: { version: "1.36" } };
    expect(await edit(upgrade).planned("aws_eks_cluster")).toEqual(["update aws_eks_cluster.cluster"]);

    const filter = { "Filter.1.Name": "cidr-block", "Filter.1.Value.1": "10.0.0.0/28" };
    const terminate = await account.runInstances((await account.ec2("DescribeSubnets", filter))("subnetId"), 7);
    expectErrors(await deployment.refusal(), ["control-plane-subnets-full", CLUSTER, "eu-west-1a", "upgrade"]);
    await edit({}).expectSettled();
    await terminate();
  });

  test("a new name with a new generation plans the replacement, once aws-auth is out of the state", async () => {
    const terraform = await deployment.terraform();
    const [{ address }] = await terraform.state("kubernetes_config_map_v1");
    expect(await terraform.run("state", "rm", address)).toMatchObject({ status: 0 });
    edit({
      cluster: { name: "other", generation: 2, ipFamily: "ipv6", serviceCidr: undefined },
      network: OTHER_NETWORK,
    });
    expect(await deployment.planned("aws_eks_cluster")).toEqual(["delete,create aws_eks_cluster.cluster"]);
  });

  test("no guard blocks destroy", () =>
    edit({
      cluster: { kmsKeyArn: KEY, version: "1.37", ipFamily: "ipv6", serviceCidr: undefined },
      network: OTHER_NETWORK,
    }).destroy(undefined, [
      `role ${iamArn(`role${SSO_PATH}${SSO_ROLE}`)}`,
      "role arn:aws:iam::111122223333:role/deployer",
    ]));
});
