import { readAwsAuth } from "./aws-auth";
import { Change } from "./change";
import { lastSegment } from "./eks-resources";
import { Value } from "./value";

export const ADMIN = "cluster administrator access";
export const NODE = "permission to join the cluster as a node";
export const AUTHENTICATE = "permission to authenticate to the cluster";

const NODE_RBAC_GROUPS = ["system:nodes", "system:bootstrappers", "system:node-proxier", "eks:kube-proxy-windows"];

export interface Permission {
  readonly id: string;
  readonly label: string;
}

/** The Kubernetes permissions that one aws-auth mapping, access entry or access policy gives to an IAM principal. */
export interface Grant {
  readonly change: Change;
  readonly via: "aws-auth" | "entry" | "policy";
  readonly principal: Value;
  /** The principal's ARN without its IAM path, because access entries include the path and aws-auth omits it. */
  readonly key: string;
  readonly permissions: Permission[];
}

export function principalKey({ raw }: Value): string {
  const arn = String(raw);
  return arn.includes("/") ? `${arn.slice(0, arn.indexOf("/"))}/${lastSegment(arn)}` : arn;
}

function permission(id: string, ...sources: Value[]): Permission {
  return { id, label: sources.find(({ sensitive }) => sensitive)?.show() ?? id };
}

function kubernetesGroupPermission(group: Value): Permission {
  if (group.text === "system:masters") return permission(ADMIN, group);
  if (group.text === "system:nodes") return permission(NODE, group);
  return permission(`Kubernetes group ${group.text}`, group);
}

export function isNodePermission({ id }: Permission): boolean {
  return id === NODE || NODE_RBAC_GROUPS.some((group) => id === `Kubernetes group ${group}`);
}

function policyPermissions(side: Value): Permission[] {
  const [arn, scope] = [side.get("policy_arn"), side.at("access_scope.0")];
  const policy = lastSegment(arn.text) ?? "an access policy";
  if (scope.get("type").text === "namespace") {
    return scope
      .get("namespaces")
      .texts.map((namespace) => permission(`${policy} in namespace ${namespace}`, arn, scope));
  }
  return [permission(policy === "AmazonEKSClusterAdminPolicy" ? ADMIN : policy, arn, scope)];
}

function entryPermissions(side: Value): Permission[] {
  const type = side.get("type");
  if ((type.text ?? "STANDARD") === "STANDARD")
    return side.get("kubernetes_groups").items.map(kubernetesGroupPermission);
  return [
    permission(NODE, type),
    ...NODE_RBAC_GROUPS.slice(1).map((group) => ({ id: `Kubernetes group ${group}`, label: NODE })),
  ];
}

/** The grants of an access entry, an access policy association or the aws-auth ConfigMap, before or after a change. */
export function grantsOf(change: Change, side: Value): Grant[] {
  const grant = (via: Grant["via"], principal: Value, permissions: Permission[]): Grant[] =>
    principal.raw == null ? [] : [{ change, via, principal, key: principalKey(principal), permissions }];
  const arn = side.get("principal_arn");
  if (change.type === "aws_eks_access_policy_association") return grant("policy", arn, policyPermissions(side));
  if (change.type === "aws_eks_access_entry")
    return grant("entry", arn, [permission(AUTHENTICATE), ...entryPermissions(side)]);
  return readAwsAuth(change.type, side).mappings.flatMap(({ principal, groups }) =>
    grant("aws-auth", principal, [permission(AUTHENTICATE), ...groups.map(kubernetesGroupPermission)]),
  );
}
