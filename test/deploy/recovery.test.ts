import { readFileSync } from "node:fs";
import { join } from "node:path";
import { imageId } from "../../sandbox";
import { describeSandbox } from "../sandbox/jest";
import { Deployment } from "../support/deployment";
import { LINUX } from "../support/synth";

describeSandbox("an apply that goes wrong", () => {
  const deployment = new Deployment("terraform", false);
  const groups = () => [...deployment.sandbox.cluster("demo").nodegroups.values()].map(({ status }) => status);

  /** Applies, and signals Terraform when the action is first called. That call is never served. */
  async function applyUntil(action, signal) {
    const { sandbox, stacks } = deployment;
    await deployment.terraform();
    const pidFile = join(sandbox.dir, "terraform.pid");
    const stop = sandbox.onCall((call) => {
      if (call.action !== action) return undefined;
      stop();
      process.kill(Number(readFileSync(pidFile, "utf8")), signal);
      return new Promise<void>(() => undefined);
    });
    const script = `echo $$ > "${pidFile}"; exec terraform apply -auto-approve -input=false -parallelism=64 > /dev/null 2>&1`;
    expect((await sandbox.run("sh", ["-c", script], { cwd: stacks.demo.dir })).status).not.toBe(0);
  }

  test("throttling and a 500 on every kind of create, then a kill and an interrupt: the next run finishes", async () => {
    const failures = new Map<string, number>();
    const stop = deployment.sandbox.onCall(({ service, action }) => {
      const count = failures.get(action) ?? 0;
      if (!/^(eks|iam)$/.test(service) || !action.startsWith("Create") || count > 1) return undefined;
      failures.set(action, count + 1);
      return count === 0 ? { status: 429, code: "ThrottlingException" } : { status: 500, code: "ServerException" };
    });
    deployment.use({});
    await applyUntil("CreateNodegroup", "SIGKILL");
    expect(failures.get("CreateCluster")).toBe(2);
    stop();
    await applyUntil("DescribeNodegroup", "SIGINT");
    await deployment.settle();
    expect(groups()).toEqual(["ACTIVE"]);
  });

  test("after CREATE_FAILED, the corrected code applies cleanly", async () => {
    const more = { ...LINUX, subnets: "public", os: "bottlerocket", imageId: imageId("BOTTLEROCKET_x86_64", "1.35") };
    const userDataTemplate = '[settings.kubernetes]\ncluster-name = "another"\n';
    const broken = { ...more, userDataTemplate, acknowledge: ["template-joins-elsewhere"] };
    await expect((await deployment.use({ nodeGroups: { more: broken } }).terraform()).apply()).rejects.toThrow(
      "CREATE_FAILED",
    );
    expect(groups()).toEqual(["ACTIVE", "CREATE_FAILED"]);
    await deployment.use({ nodeGroups: { more } }).settle();
    expect(groups()).toEqual(["ACTIVE", "ACTIVE"]);
  });

  test("aws-auth that EKS has created can be adopted", async () => {
    await deployment.use({ awsAuth: { adopt: true, accounts: ["111122223333"] } }).settle();
    expect((await deployment.awsAuth("demo")).mapAccounts).toEqual(["111122223333"]);
  });

  test("destroy finds nothing orphaned", () => deployment.destroy());
});
