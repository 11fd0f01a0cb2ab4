import { isKnown } from "../../core/text";
import { FIRST_AUTOSCALING_BUILDS } from "../../facts/addons";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { AddonSubject } from "./subject";

export const COREDNS_RULES = defineRules<AddonSubject>([
  {
    id: "corefile-never-ready",
    severity: "error",
    summary: "The Corefile of CoreDNS lacks the `ready` plugin, which answers the pods' readiness probe.",
    *check({ name, configuration: { corefile } }) {
      if (name !== "coredns" || typeof corefile !== "string" || !isKnown(corefile) || corefile.trim() === "") return;
      // An imported file may enable the plugin.
      if (/(^|[\s{])(ready|import)(?![\w.-])/.test(corefile.replace(/#.*/g, ""))) return;
      yield {
        option: "configuration.corefile",
        message:
          "configuration.corefile does not enable the ready plugin, so no CoreDNS pod would pass its readiness probe.",
        fix: 'Add the line "ready" to the server block of the Corefile.',
      };
    },
  },
  {
    id: "coredns-cannot-autoscale",
    severity: "error",
    summary: "CoreDNS has `autoScaling`, but is pinned to an add-on version that is older than that setting.",
    awsError: "$.autoScaling: is not defined in the schema",
    *check({ name, version = "", configuration }) {
      const [release = "", build] = version.split("-eksbuild.");
      const firstBuild = FIRST_AUTOSCALING_BUILDS.get(release) ?? 0;
      if (name !== "coredns" || !configuration.autoScaling || !(Number(build) < firstBuild)) return;
      yield {
        option: "version",
        message: `version is ${show(version)}, which does not support configuration.autoScaling, so EKS would refuse the add-on.`,
        fix: `Remove version, or use "${release}-eksbuild.${firstBuild}" or later.`,
      };
    },
  },
]);
