import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamUser } from "@cdktf/provider-aws/lib/iam-user";
import { AccessEntry, AwsAuth } from "cdktf-eks";
import { describeSandbox } from "../../../sandbox/jest";
import { Account, iamArn, trustOf } from "../../../support/account";
import { Deployment } from "../../../support/deployment";
import { addGroup, ExistingNetwork } from "../../../support/existing-network";
import { testMistakes } from "../../../support/mistakes";
import { ADMIN } from "../../../support/synth";

const DEPLOYER = iamArn("user/deployer");
const OPERATORS = iamArn("role/team/operators");

describeSandbox("plan checks of admins and access entries", () => {
  const deployment = Deployment.onOldestTerraform();
  const account = new Account(deployment);
  const network = new ExistingNetwork(account);

  beforeAll(async () => {
    await account.createRole("operators", trustOf("ec2"), { path: "/team/" });
    const path = "/aws-reserved/sso.amazonaws.com/eu-west-1/";
    await account.createRole("AWSReservedSSO_Assigned_0123456789abcdef", trustOf("sso"), { path });
  });

  const addEntry = (stack, id, cluster, principalArn) =>
    new AccessEntry(stack, id, { cluster, principalArn, groups: ["developers"] });

  testMistakes(deployment, account.region, {
    "an admin whose ARN lacks the role's path, and one that does not exist": (stack) => {
      network.addCluster(stack, "absent", { admins: [iamArn("role/operators"), iamArn("user/nobody")] });
      return [
        ["principal-missing", "demo/absent/admins", "admins", iamArn("role/operators"), OPERATORS],
        ["principal-missing", "demo/absent/admins", "admins", iamArn("user/nobody")],
      ];
    },
    "an access entry for a role that does not exist, beside an unrelated role and user of the stack": (stack) => {
      new IamRole(stack, "unrelated-role", { name: "unrelated", assumeRolePolicy: trustOf("lambda") });
      new IamUser(stack, "unrelated-user", { name: "unrelated" });
      addEntry(stack, "developers", network.sharedCluster(stack), iamArn("role/developers"));
      return [["principal-missing", "demo/developers", "principalArn", iamArn("role/developers")]];
    },
    "a permission set that is not assigned to the account": (stack) => {
      network.addCluster(stack, "sso", { admins: ["deployer", "sso:Unassigned"] });
      return [["permission-set-missing", "demo/sso/admins", "Unassigned"]];
    },
    "a deployer who could not write aws-auth": (stack) => {
      new AwsAuth(stack, "auth", { cluster: network.addCluster(stack, "locked", { admins: [ADMIN] }) });
      return [["deployer-not-admin", "demo/locked", "admins", DEPLOYER]];
    },
    "an access entry for the deployer, who is an admin already": (stack) => {
      addEntry(stack, "me", network.addCluster(stack, "twice"), DEPLOYER);
      return [["deployer-has-entry", "demo/twice", DEPLOYER]];
    },
  });

  test("principals that exist plan, as do one of another account, one that the stack creates, and a deployer named by ARN", async () => {
    deployment.usePlainStack(account.region, (stack) => {
      const cluster = network.addCluster(stack, "named", { admins: [OPERATORS, DEPLOYER, ADMIN, "sso:Assigned"] });
      addGroup(cluster, "main");
      new AwsAuth(stack, "auth", { cluster });

      addEntry(stack, "developers", network.sharedCluster(stack), iamArn("role/later"));
      new IamRole(stack, "role", { name: "later", assumeRolePolicy: trustOf("ec2") });
    });
    expect(await deployment.planned("aws_eks_access_entry")).toContainEqual(expect.stringMatching(/^create .*_later-/));
  });
});
