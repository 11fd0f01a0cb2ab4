// Checks of what the user brings, such as a role or a key pair. They run only while the cluster, or the managed group
// that they are for, does not exist: then AWS would report the mistake late. So nothing that is deleted afterwards can
// block a running cluster's plan or its destroy.
import { Lazy, TerraformMetaArguments, Token } from "cdktf";
import { Construct } from "constructs";
import { stackMayMake } from "../aws/stack-contents";
import { DataSource } from "../core/data-source";
import { childOf } from "../core/names";
import { Condition } from "../core/terraform-data";
import { expr, isKnown } from "../core/text";
import { planCheck } from "../preflight/plan-check";
import { isAcknowledged } from "../preflight/registry";
import { RuleInfo } from "../preflight/rule";
import { ClusterBase } from "./cluster-base";
import { LiveCluster } from "./live-cluster";

export interface Occasion {
  readonly rule: RuleInfo;
  /** The resource types by which the stack could be making or changing the thing itself. */
  readonly madeBy?: RegExp;
  /** Asked at synth, when all is declared. */
  readonly applies?: () => boolean;
  /** A token for a further condition, which must be known at plan. */
  readonly onlyIf?: string;
}

interface Inspection<Config> extends Occasion {
  /** Tells this look-up from the others of its rule and scope. */
  readonly subject: string;
  /** The data source that describes it, and its arguments. */
  readonly type: string;
  readonly config: Config;
  /** The number of look-ups, which `config` tells apart by `count.index`. */
  readonly times?: number;
  /** Takes a token for a list with what AWS describes, or an empty one where nothing is looked up. */
  judge(found: string): Condition;
}

const ownNovelty = new WeakMap<Construct, () => string>();

/** Gives the scope its own token for being new, in place of its cluster's. */
export function inspectWhile(scope: Construct, isNew: () => string): void {
  ownNovelty.set(scope, isNew);
}

/** A precondition for something new. `build` takes a token, known at plan, for whether the check is due. */
export function checkWhileNew(
  scope: Construct,
  cluster: ClusterBase,
  { rule, madeBy, applies, onlyIf }: Occasion,
  build: (isDue: string, isNew: string) => Condition,
): Condition[] {
  const { made, name } = cluster._settings;
  // A token for an existing cluster's name may have no value until apply.
  const own = isKnown(name) ? ownNovelty.get(scope) : undefined;
  if (!made && !own) return [];
  return planCheck(scope, rule, () => {
    const isNew = own?.() ?? LiveCluster.of(scope, cluster).isAbsent;
    const isDue = onlyIf ? expr`${isNew} && ${onlyIf}` : isNew;
    const isOff = (): boolean =>
      isAcknowledged(scope, rule.id) || applies?.() === false || (madeBy !== undefined && stackMayMake(scope, madeBy));
    return build(Token.asString(Lazy.anyValue({ produce: () => !isOff() && isDue })), isNew);
  });
}

/** Refuses something new wherever the occasion applies. What is running may have been put right outside Terraform. */
export function refuseWhileNew(
  scope: Construct,
  cluster: ClusterBase,
  occasion: Occasion,
  errorMessage: string,
): Condition[] {
  // Terraform takes no condition that refers to nothing, as `isDue` does where the check is off.
  return checkWhileNew(scope, cluster, occasion, (isDue, isNew) => ({
    condition: expr`!(${isDue} && ${isNew})`,
    errorMessage,
  }));
}

/** A precondition on what a data source says. If the thing is missing, the provider's error has the rule's id in its address. */
export function inspect<Config extends TerraformMetaArguments>(
  scope: Construct,
  cluster: ClusterBase,
  inspection: Inspection<Config>,
): Condition[] {
  const { rule, subject, type, config, times = 1, judge } = inspection;
  return checkWhileNew(scope, cluster, inspection, (isDue) => {
    const meta = { provider: cluster._settings.env.provider, count: Token.asNumber(expr`${isDue} ? ${times} : 0`) };
    const id = `${rule.id}-${subject}`;
    return judge(childOf(scope, id, () => new DataSource(scope, id, type, { ...config, ...meta })).fqn);
  });
}
