import { CORE_ADDONS } from "../../facts/addons";
import { Change } from "../change";
import { EksResources, nameOf } from "../eks-resources";
import { fate, whyDestroyed } from "../replacement";
import { Report } from "../report";

export function reviewAddons(eks: EksResources, report: Report): void {
  const { plan } = eks;
  for (const change of plan.ofType("aws_eks_addon").filter(({ destroys }) => destroys)) {
    const plane = eks.clusterOf(change).change;
    const name = nameOf(change, "addon_name");
    if (change.before.get("preserve").raw === true && !plane?.destroys) {
      if (change.action === "delete") report.notes.push(`Add-on ${name} keeps running, no longer managed by EKS.`);
      continue;
    }
    const autoMode = plane?.after.at("compute_config.0.enabled").raw === true;
    const vital = CORE_ADDONS.includes(change.before.get("addon_name").text ?? "") && !autoMode;
    report.add({
      rule: "addon-removed",
      severity: vital ? "danger" : "warning",
      change,
      title: `Add-on ${name} is ${change.action === "replace" ? "removed and installed again" : "removed"}`,
      details: plane?.destroys ? [] : [...whyDestroyed(change), vital && "Pod networking or DNS depends on it."],
      advice: plane?.destroys ? undefined : "To keep its pods running, apply preserve = true first.",
      causes: [plane],
    });
  }

  const identityLost = (change: Change, title: string, plane: Change | undefined): void =>
    report.add({ rule: "pod-identity-removed", severity: "warning", change, title, causes: [plane] });
  for (const change of plan.ofType("aws_eks_pod_identity_association").filter(({ destroys }) => destroys)) {
    const account = `${change.before.get("namespace").show()}/${change.before.get("service_account").show()}`;
    identityLost(
      change,
      `The AWS identity of service account ${account} is ${fate(change)}`,
      eks.clusterOf(change).change,
    );
  }
  const issuerOf = (url = ""): string => url.replace("https://", "");
  const clusters = plan.ofType("aws_eks_cluster");
  const issuers = new Map(clusters.map((one) => [issuerOf(one.before.at("identity.0.oidc.0.issuer").text), one]));
  for (const change of plan.ofType("aws_iam_openid_connect_provider").filter(({ destroys }) => destroys)) {
    const issuer = issuerOf(change.before.get("url").text);
    if (!issuer || !(issuers.has(issuer) || issuer.startsWith("oidc.eks."))) continue;
    identityLost(change, `The OIDC provider by which pods assume roles is ${fate(change)}`, issuers.get(issuer));
  }
}
