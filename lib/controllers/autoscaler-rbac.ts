import { ClusterRoleBindingV1 } from "@cdktf/provider-kubernetes/lib/cluster-role-binding-v1";
import { ClusterRoleV1 } from "@cdktf/provider-kubernetes/lib/cluster-role-v1";
import { RoleBindingV1 } from "@cdktf/provider-kubernetes/lib/role-binding-v1";
import { RoleV1 } from "@cdktf/provider-kubernetes/lib/role-v1";
import { TerraformMetaArguments, TerraformResource } from "cdktf";
import { Construct } from "constructs";

export const AUTOSCALER = { name: "cluster-autoscaler", namespace: "kube-system" };

const READ = ["get", "list", "watch"];

function rule(
  apiGroup: string,
  resources: string[],
  verbs: string[],
  resourceNames?: string[],
): { apiGroups: string[]; resources: string[]; verbs: string[]; resourceNames?: string[] } {
  return { apiGroups: [apiGroup], resources, verbs, resourceNames };
}

const CLUSTER_RULES = [
  rule(
    "",
    [
      "nodes",
      "pods",
      "namespaces",
      "services",
      "replicationcontrollers",
      "persistentvolumes",
      "persistentvolumeclaims",
    ],
    READ,
  ),
  rule("apps", ["daemonsets", "deployments", "replicasets", "statefulsets"], READ),
  rule("batch", ["jobs", "cronjobs"], READ),
  rule("policy", ["poddisruptionbudgets"], READ),
  rule(
    "storage.k8s.io",
    ["storageclasses", "csinodes", "csidrivers", "csistoragecapacities", "volumeattachments"],
    READ,
  ),
  rule("resource.k8s.io", ["deviceclasses", "resourceslices", "resourceclaims"], READ),
  rule("", ["nodes", "pods/status"], ["update"]),
  rule("", ["pods/eviction"], ["create"]),
  rule("", ["events", "endpoints"], ["create", "patch"]),
  rule("", ["endpoints"], ["get", "update"], [AUTOSCALER.name]),
  rule("batch", ["jobs"], ["patch"]),
  rule("coordination.k8s.io", ["leases"], ["create"]),
  rule("coordination.k8s.io", ["leases"], ["get", "update"], [AUTOSCALER.name]),
];

const NAMESPACE_RULES = [
  rule("", ["configmaps"], ["create", "list", "watch"]),
  rule(
    "",
    ["configmaps"],
    ["get", "update", "delete", "watch"],
    ["cluster-autoscaler-status", "cluster-autoscaler-priority-expander"],
  ),
];

/** Creates the Kubernetes RBAC roles and bindings that Cluster Autoscaler needs. */
export function declareRbac(scope: Construct, meta: TerraformMetaArguments): TerraformResource[] {
  const clusterWide = { ...meta, metadata: { name: AUTOSCALER.name } };
  const namespaced = { ...meta, metadata: AUTOSCALER };
  const subject = [{ kind: "ServiceAccount", ...AUTOSCALER }];
  const apiGroup = "rbac.authorization.k8s.io";
  const clusterRole = new ClusterRoleV1(scope, "cluster-role", { ...clusterWide, rule: CLUSTER_RULES });
  const role = new RoleV1(scope, "namespace-role", { ...namespaced, rule: NAMESPACE_RULES });
  return [
    new ClusterRoleBindingV1(scope, "cluster-binding", {
      ...clusterWide,
      subject,
      roleRef: { apiGroup, kind: "ClusterRole", name: clusterRole.metadata.name },
    }),
    new RoleBindingV1(scope, "namespace-binding", {
      ...namespaced,
      subject,
      roleRef: { apiGroup, kind: "Role", name: role.metadata.name },
    }),
  ];
}
