import { defineRules } from "../../preflight/catalog";
import { ClusterSubject } from "./subject";

export const OIDC_PROVIDER_RULES = defineRules<ClusterSubject>([
  {
    id: "irsa-without-provider",
    severity: "warning",
    summary: "IRSA with `oidcProvider: false`.",
    awsError: "No OpenIDConnect provider found in your account",
    *check({ settings, inventory }) {
      for (const { owner } of settings.made?.oidcProvider === false
        ? inventory.serviceAccounts.filter(({ via }) => via() === "irsa")
        : []) {
        yield {
          at: owner,
          option: "via",
          message:
            "This uses IRSA, but the cluster's oidcProvider is false; its pods get no credentials until one exists.",
          fix: "Remove oidcProvider, or make the provider yourself.",
        };
      }
    },
  },
]);
