import { ClusterSettings } from "../../cluster-base/settings";
import { isKnown } from "../../core/text";
import { REGIONS } from "../../facts/partitions";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";

export const REGION_RULES = defineRules<ClusterSettings>([
  {
    id: "unknown-region",
    severity: "warning",
    summary: "The AWS Region is not one that the library knows.",
    *check({ env: { region } }) {
      if (!isKnown(region) || REGIONS.includes(region)) return;
      const suggestion = nearest(region, REGIONS);
      yield {
        option: "region",
        message: `region is ${show(region)}, which is not an AWS Region that the library knows. Unless the Region is new, every AWS API call would fail.`,
        fix: suggestion
          ? `Did you mean ${show(suggestion)}?`
          : "To list the Regions, run: aws ec2 describe-regions --all-regions",
      };
    },
  },
]);
