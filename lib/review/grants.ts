import { readAwsAuth } from "./aws-auth";
import { Change } from "./change";
import { lastSegment } from "./eks-resources";
import { Value } from "./value";

export const ADMIN = "cluster admin";
export const NODE = "joining as a node";
export const SIGN_IN = "signing in";

const NODE_GROUPS = ["system:nodes", "system:bootstrappers", "system:node-proxier", "eks:kube-proxy-windows"];

export interface Permission {
  readonly id: string;
  readonly label: string;
}

/** What one aws-auth row, access entry or policy association gives to one principal. */
export interface Grant {
  readonly change: Change;
  readonly via: "row" | "entry" | "policy";
  readonly principal: Value;
  /** The principal without its path, which entries have and aws-auth leaves out. */
  readonly key: string;
  readonly rights: Permission[];
}

export function principalKey({ raw }: Value): string {
  const arn = String(raw);
  return arn.includes("/") ? `${arn.slice(0, arn.indexOf("/"))}/${lastSegment(arn)}` : arn;
}

function right(id: string, ...sources: Value[]): Permission {
  return { id, label: sources.find(({ sensitive }) => sensitive)?.show() ?? id };
}

function groupRight(group: Value): Permission {
  if (group.text === "system:masters") return right(ADMIN, group);
  if (group.text === "system:nodes") return right(NODE, group);
  return right(`group ${group.text}`, group);
}

export function isNodeRight({ id }: Permission): boolean {
  return id === NODE || NODE_GROUPS.some((group) => id === `group ${group}`);
}

function policyRights(side: Value): Permission[] {
  const [arn, scope] = [side.get("policy_arn"), side.at("access_scope.0")];
  const policy = lastSegment(arn.text) ?? "a policy";
  if (scope.get("type").text === "namespace") {
    return scope.get("namespaces").texts.map((namespace) => right(`${policy} in ${namespace}`, arn, scope));
  }
  return [right(policy === "AmazonEKSClusterAdminPolicy" ? ADMIN : policy, arn, scope)];
}

function entryRights(side: Value): Permission[] {
  const type = side.get("type");
  if ((type.text ?? "STANDARD") === "STANDARD") return side.get("kubernetes_groups").items.map(groupRight);
  return [right(NODE, type), ...NODE_GROUPS.slice(1).map((group) => ({ id: `group ${group}`, label: NODE }))];
}

/** The grants on one side of a change to an entry, an association or aws-auth. */
export function grantsOf(change: Change, side: Value): Grant[] {
  const grant = (via: Grant["via"], principal: Value, rights: Permission[]): Grant[] =>
    principal.raw == null ? [] : [{ change, via, principal, key: principalKey(principal), rights }];
  const arn = side.get("principal_arn");
  if (change.type === "aws_eks_access_policy_association") return grant("policy", arn, policyRights(side));
  if (change.type === "aws_eks_access_entry") return grant("entry", arn, [right(SIGN_IN), ...entryRights(side)]);
  return readAwsAuth(change.type, side).rows.flatMap(({ principal, groups }) =>
    grant("row", principal, [right(SIGN_IN), ...groups.map(groupRight)]),
  );
}
