import { CORE_ADDONS } from "../../facts/addons";
import { Change } from "../change";
import { EksResources, nameOf } from "../eks-resources";
import { outcomeOf, reasonsForDeletion } from "../replacement";
import { Report } from "../report";

export function reviewAddons(eks: EksResources, report: Report): void {
  const { plan } = eks;
  for (const change of plan.ofType("aws_eks_addon").filter(({ destroys }) => destroys)) {
    const clusterChange = eks.clusterOf(change).change;
    const name = nameOf(change, "addon_name");
    if (change.before.get("preserve").raw === true && !clusterChange?.destroys) {
      if (change.action === "delete")
        report.notes.push(
          `Add-on ${name} will keep running because preserve is true, but EKS will no longer manage it.`,
        );
      continue;
    }
    const autoMode = clusterChange?.after.at("compute_config.0.enabled").raw === true;
    const isEssential = CORE_ADDONS.includes(change.before.get("addon_name").text ?? "") && !autoMode;
    report.add({
      rule: "addon-removed",
      severity: isEssential ? "danger" : "warning",
      change,
      title: `Add-on ${name} will be ${change.action === "replace" ? "deleted and installed again" : "deleted"}`,
      details: clusterChange?.destroys
        ? []
        : [...reasonsForDeletion(change), isEssential && "Pod networking or cluster DNS depends on this add-on."],
      advice: clusterChange?.destroys
        ? undefined
        : "To keep its pods running, set preserve = true on the add-on and apply that change first.",
      causes: [clusterChange],
    });
  }

  const identityLost = (change: Change, title: string, clusterChange: Change | undefined): void =>
    report.add({ rule: "pod-identity-removed", severity: "warning", change, title, causes: [clusterChange] });
  for (const change of plan.ofType("aws_eks_pod_identity_association").filter(({ destroys }) => destroys)) {
    const account = `${change.before.get("namespace").show()}/${change.before.get("service_account").show()}`;
    identityLost(
      change,
      `The EKS Pod Identity association of service account ${account} will be ${outcomeOf(change)}`,
      eks.clusterOf(change).change,
    );
  }
  const issuerOf = (url = ""): string => url.replace("https://", "");
  const clusters = plan.ofType("aws_eks_cluster");
  const issuers = new Map(clusters.map((one) => [issuerOf(one.before.at("identity.0.oidc.0.issuer").text), one]));
  for (const change of plan.ofType("aws_iam_openid_connect_provider").filter(({ destroys }) => destroys)) {
    const issuer = issuerOf(change.before.get("url").text);
    if (!issuer || !(issuers.has(issuer) || issuer.startsWith("oidc.eks."))) continue;
    identityLost(
      change,
      `The IAM OIDC provider that pods use to assume IAM roles (IRSA) will be ${outcomeOf(change)}`,
      issuers.get(issuer),
    );
  }
}
