// What keeps a plan from replacing the cluster where the recorded options show no change, or are left out by `-target`.
import { Token } from "cdktf";
import { Construct } from "constructs";
import { checksOf } from "../cluster-base/checks";
import { LiveCluster } from "../cluster-base/live-cluster";
import { Expr, Value } from "../core/expr";
import { tf } from "../core/functions";
import { argumentOf, resolvedArgument } from "../core/introspection";
import { valueAt } from "../core/merge";
import { freeze, TerraformData } from "../core/terraform-data";
import { deferred } from "../core/text";
import { NetworkBase } from "../network/network-base";
import { defineGuard } from "../preflight/guard";
import { formatHeading } from "../preflight/report";
import { ClusterIdentity, REPLACEMENT_GUARDS, ReplacementSubject } from "./plan-checks/replacement";
import { isBeingImported } from "./plan-checks/state";

const REPLACED = defineGuard(
  "cluster-replaced",
  "Any other plan that would replace a running cluster, its VPC or its KMS key while the cluster keeps its name.",
);

interface ReplacementConfig extends Omit<ReplacementSubject, "recorded"> {
  readonly network: NetworkBase;
  /** Each is true where another guard already fails the plan. Unlike a `count`, those let a destroy pass. */
  readonly stoppedByGuard: Expr<boolean>[];
}

export function guardReplacement(scope: Construct, config: ReplacementConfig): void {
  const { cluster, resource, network } = config;
  const keyArn = (): unknown => valueAt(argumentOf(resource, "encryption_config"), "provider", "key_arn");
  const identity = Expr.object<ClusterIdentity>({
    name: resolvedArgument(resource, "name"),
    region: Expr.of(cluster.region),
    // The ARN of a key that is added later is unknown in that plan, just like that of a key which is being replaced.
    has_key: LiveCluster.of(cluster, cluster).isNew.and(Expr.atSynth(() => keyArn() !== undefined)),
  });
  const generation = cluster._settings.created?.generation ?? 1;
  const recorded = Expr.token<ClusterIdentity>(freeze(scope, "identity", String(identity), generation));
  checksOf({ scope: cluster, cluster }).preconditions(resource, REPLACEMENT_GUARDS, { ...config, recorded });
  failUnlessKnown(scope, config, [
    resource.getStringAttribute("created_at"),
    recorded.get("has_key").choose(
      Expr.atSynth<string>(() => String(keyArn() ?? "")),
      "",
    ),
    ...(network._spec ? [network.vpcId] : []),
  ]);
}

/**
 * The last defence, against a tainted resource, `-replace`, an override, or an attribute that a later provider cannot
 * update. Each of the values is unknown only in a plan that replaces its resource. No condition can test for an unknown
 * value, but a `count` that depends on one fails the plan, and Terraform then prints its line with the message in it.
 */
function failUnlessKnown(
  scope: Construct,
  { cluster, stoppedByGuard }: ReplacementConfig,
  values: Value<string>[],
): void {
  const message = [
    formatHeading(REPLACED.id, cluster.node.path),
    "This plan would replace the running cluster, its VPC or its KMS key, and everything in the cluster would be lost.",
    "Do not use -target or -exclude, as the text below suggests.",
    "If one of them is tainted, untaint it. If the cluster is missing from the state, import it. Otherwise undo the edit.",
    "To replace the cluster on purpose, give it a new name and raise generation.",
  ].join(" ");
  const zeroUnlessUnknown = Expr.of<string>(values)
    .where((value) => value.is(message))
    .length();
  const count = tf.anytrue([LiveCluster.of(cluster, cluster).isNew, ...stoppedByGuard]).choose(0, zeroUnlessUnknown);
  new TerraformData(scope, "replacement", {
    count: Token.asNumber(deferred(() => (isBeingImported(cluster) ? 0 : count))),
  });
}
