import { Environment } from "../../aws/environment";
import { defineRules } from "../../preflight/catalog";

export const PROVIDER_RULES = defineRules<{ readonly here: Environment; readonly there: Environment }>([
  {
    id: "provider-mismatch",
    severity: "error",
    summary: "A part of a cluster in another stack, where the AWS provider is missing or is for another region.",
    awsError: "No cluster found for name",
    *check({ here, there }) {
      const [ours, theirs] = [here.declaredProvider, there.declaredProvider];
      const differs =
        [ours?.region, theirs?.region].every((region) => region && !region.includes("{")) &&
        ours?.region !== theirs?.region;
      if (!theirs || (ours ? !differs : !theirs.alias)) return;
      const which = theirs.alias ? `AwsProvider with the alias "${theirs.alias}"` : "default AwsProvider";
      yield {
        option: "cluster",
        message: `The cluster uses the ${which}, and this stack has no such provider for the cluster's region.`,
        fix: `Give this stack the same ${which}.`,
      };
    },
  },
]);
