import { valueAt } from "../../core/merge";
import { isKnown } from "../../core/text";
import { isClusterScoped } from "../../facts/kubernetes";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { identityOfObject } from "../../workloads/objects";
import { ClusterSubject } from "./subject";

export const RELEASE_SET_RULES = defineRules<ClusterSubject>([
  {
    id: "duplicate-release",
    severity: "error",
    summary: "Two Helm releases have the same name and namespace.",
    *check({ inventory }) {
      for (const [{ owner, name, namespace }, first] of repeats(
        inventory.releases,
        (one) => `${one.namespace}/${one.name}`,
      ))
        yield {
          at: owner,
          option: "releaseName",
          message: `The release ${show(name)} in the namespace ${show(namespace)} is also that of ${first.owner.node.path}, so each would overwrite the other and delete its objects.`,
          fix: "Give one of them another releaseName.",
        };
    },
  },
  {
    id: "duplicate-object",
    severity: "error",
    summary: "One Kubernetes object is declared twice, in one manifest or in two.",
    awsError: "exists and cannot be imported into the current release",
    *check({ inventory }) {
      const declared = inventory.releases.flatMap(({ owner, objects, namespace: usual }) =>
        objects.map((object) => {
          const identity = identityOfObject(object);
          const namespace = isClusterScoped(identity.kind) ? "" : (valueAt(object, "metadata", "namespace") ?? usual);
          return { owner, ...identity, key: JSON.stringify([identity, namespace]) };
        }),
      );
      for (const [{ owner, kind, name }, first] of repeats(
        declared.filter((one) => one.name && isKnown(one.name)),
        ({ key }) => key,
      ))
        yield {
          at: owner,
          option: "objects",
          message: `The ${kind} ${show(name)} is already declared in ${first.owner.node.path}, and Helm refuses an object that a release already has.`,
          fix: "Declare it once, and add that manifest to the dependsOn of those that need it.",
        };
    },
  },
  {
    id: "workload-without-compute",
    severity: "warning",
    summary: "A Helm chart in a cluster that has no node to run its pods.",
    awsError: "context deadline exceeded",
    *check({ settings, inventory: { releases, compute } }) {
      if (!settings.created || settings.created.autoMode || compute.some((one) => one.startsWithNodes)) return;
      for (const { owner, name } of releases.filter(
        ({ objects, stage }) => objects.length === 0 && stage === "workload",
      ))
        yield {
          at: owner,
          option: "wait",
          message: `The cluster starts with no node, so the pods of the release ${show(name)} would stay Pending until Helm gives up.`,
          fix: "Add a node group that starts with at least one node, or a Fargate profile.",
        };
    },
  },
]);
