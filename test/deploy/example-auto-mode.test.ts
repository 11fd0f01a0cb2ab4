import { testExample } from "../support/example";

testExample("auto-mode", async (terraform, { sandbox }) => {
  expect([...sandbox.cluster("auto").addons.keys()]).toEqual(["metrics-server"]);
  expect(sandbox.cluster("auto").api).toMatchObject({
    zonalShiftConfig: { enabled: true },
    upgradePolicy: { supportType: "STANDARD" },
  });
  expect(await terraform.state("aws_eks_pod_identity_association")).toHaveLength(3);
  expect(await terraform.state("aws_flow_log|aws_eks_identity_provider_config")).toHaveLength(2);
  expect(await sandbox.kubectl("auto", ["get", "nodepools,storageclasses", "--output=name"])).toMatch(
    /\/spot\n.*\/gp3/,
  );
  expect(await sandbox.workloadProblems("auto")).toEqual([]);
});
