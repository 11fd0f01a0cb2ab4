import { Construct } from "constructs";
import { Environment } from "../aws/environment";
import { IamOptions, RoleRightsOptions } from "../aws/options";
import { ClusterBase } from "../cluster-base/cluster-base";
import { CommonOptions } from "../core/options";
import { defineRules } from "../preflight/catalog";
import { readProps } from "../preflight/props";
import { addRules } from "../preflight/registry";
import { STRICT_TAG_RULES } from "../preflight/rules/tags";
import { checkPolicies } from "./plan-checks/policies";
import { IAM_RULES } from "./rules";

/** The options that mean the same on whichever construct has them. */
interface SharedOptions extends CommonOptions, RoleRightsOptions {
  readonly enabled?: boolean;
  readonly roleArn?: string;
  readonly nodeRoleArn?: string;
  readonly nodePolicyArns?: string[];
  readonly principalArn?: string;
  readonly admins?: string[];
  readonly kmsKeyArn?: string;
  readonly kmsKeyAdminArns?: string[];
  readonly iam?: IamOptions;
  readonly disk?: { readonly kmsKeyArn?: string };
  readonly autoMode?: { readonly nodeRoleArn?: string };
}

export const PROVIDER_RULES = defineRules<{ readonly here: Environment; readonly there: Environment }>([
  {
    id: "provider-mismatch",
    severity: "error",
    summary: "A cluster's child in another stack, whose AWS provider is missing or for another region.",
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
        message: `The cluster is on the ${which}, and this stack has none for its region.`,
        fix: `Give this stack the same ${which}.`,
      };
    },
  },
]);

/** `readProps` for a construct that belongs to a cluster, with the rules that all of those share. */
export function readChildProps<Props extends SharedOptions & { readonly cluster: ClusterBase }>(
  construct: Construct,
  shape: string,
  given: Props,
): Props {
  const props = readProps(construct, shape, given);
  const settings = props.cluster._settings;
  const here = Environment.of(construct, settings.env.provider);
  addRules(construct, PROVIDER_RULES, () => ({ here, there: settings.env }));
  checkSharedOptions(construct, props.cluster, props);
  return props;
}

export function checkSharedOptions(construct: Construct, cluster: ClusterBase, options: SharedOptions): void {
  const settings = cluster._settings;
  const {
    roleArn,
    nodeRoleArn,
    kmsKeyArn,
    admins,
    kmsKeyAdminArns,
    statements,
    policyArns = options.nodePolicyArns,
  } = options;
  const roles = { roleArn, nodeRoleArn, "autoMode.nodeRoleArn": options.autoMode?.nodeRoleArn };
  const keys = { kmsKeyArn, "disk.kmsKeyArn": options.disk?.kmsKeyArn };
  const others = {
    admins,
    kmsKeyAdminArns,
    principalArn: [options.principalArn],
    "iam.permissionsBoundaryArn": [options.iam?.permissionsBoundaryArn],
  };
  addRules(construct, IAM_RULES, () => ({ settings, roles, keys, others, policyArns, statements }));
  addRules(construct, STRICT_TAG_RULES, () => ({ tags: options.tags }));
  if (options.enabled !== false) checkPolicies(construct, cluster, policyArns);
}
