import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { ComputeRecord, Inventory, needsCni } from "./inventory";

interface Pod {
  readonly namespace: string;
  readonly labels: Record<string, string>;
}

export const COREDNS_POD: Pod = {
  namespace: "kube-system",
  labels: { "k8s-app": "kube-dns", "eks.amazonaws.com/component": "coredns" },
};

/** Whether a Fargate selector's value, in which `*` and `?` are wildcards, matches a name. */
export function selects(pattern: string, name: string): boolean {
  // matched[n]: the pattern so far can match the first n characters. A regular expression could backtrack for hours.
  let matched = Array.from({ length: name.length + 1 }, (_, length) => length === 0);
  for (const sign of pattern) {
    const [before, first] = [matched, matched.indexOf(true)];
    if (first < 0) return false;
    matched = before.map((_, length) =>
      sign === "*" ? length >= first : before[length - 1] === true && (sign === "?" || sign === name[length - 1]),
    );
  }
  return matched[name.length] === true;
}

export function selectsPod(selectors: ComputeRecord["selectors"] = [], pod: Pod): boolean {
  const hasLabel = ([key, value]: [string, string]): boolean =>
    Object.entries(pod.labels).some((own) => selects(key, own[0]) && selects(value, own[1]));
  return selectors.some(
    ({ namespace, labels = {} }) => selects(namespace, pod.namespace) && Object.entries(labels).every(hasLabel),
  );
}

/** Whether a Fargate profile may select pods in a namespace. */
export function runsOnFargate(inventory: Inventory, namespace: string): boolean {
  return inventory.compute.some(({ selectors }) =>
    selectors?.some((selector) => selects(selector.namespace, namespace)),
  );
}

/**
 * Whether the scope's stack starts Linux nodes. Without any, an add-on becomes active before its pods need an IAM role.
 */
export function startsLinuxNodes(inventory: Inventory, scope: Construct): boolean {
  return inventory.compute.some(
    (compute) =>
      needsCni(compute) &&
      compute.startsWithNodes &&
      compute.platform === "linux" &&
      TerraformStack.of(compute.owner) === TerraformStack.of(scope),
  );
}
