import { isKnown, knownItems } from "../../core/text";
import { kubernetesArchOf } from "../../facts/instances";
import { BUDGET, DURATION, isRestrictedLabel } from "../../facts/karpenter";
import { isObjectName } from "../../facts/kubernetes";
import { isLabelKey, isLabelValue, kubeletRefuses } from "../../facts/labels";
import { defineRules } from "../../preflight/catalog";
import { Problem, show } from "../../preflight/rule";
import { KarpenterProps } from "../karpenter/options";
import { NodePoolOptions } from "../karpenter/pool-options";

interface NodePoolSubject {
  readonly name: string;
  readonly options: NodePoolOptions;
  readonly props: KarpenterProps;
  readonly classNames: string[];
}

function refused(option: string, value: unknown, fix: string): Problem {
  return { option, message: `${option} has ${show(value)}, which Karpenter would refuse.`, fix };
}

/** The name also becomes the value of a label on every node. */
export function* nameProblems(option: string, name: string): Iterable<Problem> {
  if (!isObjectName(name) || !isLabelValue(name))
    yield refused(option, name, "Use a name of at most 63 lowercase letters, digits and hyphens.");
}

function* durationProblems(options: NodePoolOptions): Iterable<Problem> {
  for (const option of ["consolidateAfter", "expireAfter", "terminationGracePeriod"] as const) {
    const value = options[option];
    if (isKnown(value) && !DURATION.test(value) && (value !== "Never" || option === "terminationGracePeriod"))
      yield refused(
        option,
        value,
        'Write it in hours, minutes and seconds, such as "720h" or "1h30m". There is no unit for days.',
      );
  }
  for (const budget of options.budgets ?? []) {
    const examples = { nodes: '"2" or "10%"', duration: '"8h" or "1h30m"', schedule: '"0 9 * * mon-fri" or "@daily"' };
    for (const field of ["nodes", "duration", "schedule"] as const)
      if (isKnown(budget[field]) && !BUDGET[field].test(budget[field]))
        yield refused("budgets", budget[field], `Write ${field} like ${examples[field]}.`);
    if ((budget.schedule === undefined) !== (budget.duration === undefined))
      yield refused("budgets", budget.schedule ?? budget.duration, "Set both schedule and duration, or neither.");
  }
}

function* requirementProblems(options: NodePoolOptions): Iterable<Problem> {
  for (const option of ["capacity", "architectures", "instanceCategories", "instanceTypes", "zones"] as const)
    if (options[option]?.length === 0) yield refused(option, [], `List at least one value, or remove ${option}.`);
  for (const { key, operator, values = [], minValues = 0 } of options.requirements ?? []) {
    const refuse = (fix: string): Problem => refused("requirements", `${key} ${operator} [${values.join(", ")}]`, fix);
    if (isKnown(key) && (!isLabelKey(key) || isRestrictedLabel(key)))
      yield refuse("Use a valid label key that Karpenter does not reserve.");
    if (operator === "In" && values.length < Math.max(1, minValues))
      yield refuse(`List at least ${Math.max(1, minValues)} in values.`);
    if (
      (operator === "Gt" || operator === "Lt") &&
      (values.length !== 1 || !knownItems(values).every((one) => /^\d+$/.test(one)))
    )
      yield refuse('Give it one whole number, as a string such as "4".');
  }
  const { instanceTypes = [], architectures } = options;
  for (const type of architectures?.length ? instanceTypes : [])
    if (!architectures?.includes(kubernetesArchOf(type)))
      yield {
        option: "instanceTypes",
        message: `instanceTypes has ${show(type)}, whose architecture is not in architectures, so it would never be launched.`,
        fix: "Remove architectures, which then follows instanceTypes.",
      };
}

function* labelProblems(options: NodePoolOptions): Iterable<Problem> {
  const fix = 'Use a valid Kubernetes key and value, under a prefix of your own such as "example.com/".';
  const isInvalid = (key: string, value = ""): boolean =>
    (isKnown(key) && !isLabelKey(key)) || (isKnown(value) && !isLabelValue(value));
  for (const [key, value] of Object.entries(options.labels ?? {})) {
    if (isInvalid(key, value) || isRestrictedLabel(key)) yield refused("labels", `${key}=${value}`, fix);
    // Karpenter leaves this domain out of the kubelet's flags, and sets those labels itself.
    else if (kubeletRefuses(key) && !/(^|\.)node-restriction\.kubernetes\.io\//.test(key))
      yield {
        option: "labels",
        message: `labels has ${show(key)}, whose prefix is reserved, so no node would join the cluster.`,
        fix,
      };
  }
  for (const option of ["taints", "startupTaints"] as const)
    for (const { key, value } of options[option] ?? [])
      if (isInvalid(key, value)) yield refused(option, `${key}=${value ?? ""}`, fix);
}

export const NODE_POOL_RULES = defineRules<NodePoolSubject>([
  {
    id: "node-pool-invalid",
    severity: "error",
    summary:
      "A Karpenter node pool with a name, duration, budget, requirement, label or taint that Karpenter would refuse.",
    awsError: "is invalid: spec.",
    *check({ name, options }) {
      yield* nameProblems("nodePools", name);
      yield* durationProblems(options);
      yield* requirementProblems(options);
      yield* labelProblems(options);
    },
  },
  {
    id: "node-pool-without-class",
    severity: "error",
    summary: "A Karpenter node pool whose `nodeClass` does not exist, or is needed and not set.",
    *check({ options: { nodeClass }, classNames }) {
      if (nodeClass === undefined ? classNames.length === 1 : classNames.includes(nodeClass)) return;
      yield {
        option: "nodeClass",
        message: `nodeClass is ${nodeClass === undefined ? "not set" : show(nodeClass)} and nodeClasses has ${show(classNames)}, so the pool has no EC2NodeClass of its own.`,
        fix: classNames.length > 0 ? "Set nodeClass to one of those names." : "Add a node class to nodeClasses.",
      };
    },
  },
]);
