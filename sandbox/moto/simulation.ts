import { AwsError, type Call, escapeXml } from "../aws/calls";
import { matchesGlob, type Scope } from "../aws/scope";
import { type Reply, xmlReply } from "../host/http";
import { Iam, many, namesAction, type Statement, statementsOf } from "./iam";
import type { Moto } from "./moto";
import { element } from "./xml";

/** Implements IAM's SimulatePrincipalPolicy for a role. The request has no context keys, so no condition matches. */
export async function simulate(moto: Moto, scope: Scope, { params }: Call): Promise<Reply> {
  const given = (name: string): string[] =>
    Object.keys(params).flatMap((key) => (key.startsWith(`${name}.member.`) ? [String(params[key])] : []));
  const role = await new Iam(moto, scope).policiesOf(params.PolicySourceArn);
  if (!role) throw new AwsError(404, "NoSuchEntity", `The role ${params.PolicySourceArn} cannot be found.`);
  const identity = [...role.identity, ...given("PolicyInputList").flatMap(statementsOf)];
  const boundary = given("PermissionsBoundaryPolicyInputList").map(statementsOf)[0] ?? role.boundary;
  const layers = boundary ? [identity, boundary] : [identity];
  const [resource = "*"] = given("ResourceArns");

  const results = given("ActionNames").map((action) => {
    const matches = (statement: Statement): boolean =>
      !statement.Condition &&
      namesAction(statement, action) &&
      many(statement.Resource).some((pattern) => matchesGlob(pattern, resource));
    const says = (effect: string) => (layer: Statement[]) => layer.some((one) => one.Effect === effect && matches(one));
    const decision = layers.some(says("Deny"))
      ? "explicitDeny"
      : layers.every(says("Allow"))
        ? "allowed"
        : "implicitDeny";
    const keys = layers.flat().flatMap(({ Condition = {} }) => Object.values(Condition).flatMap(Object.keys));
    const missing = [...new Set(keys)].map((key) => element("member", escapeXml(key))).join("");
    return element(
      "member",
      element("EvalActionName", action) + element("EvalDecision", decision) + element("MissingContextValues", missing),
    );
  });
  const result = element("IsTruncated", "false") + element("EvaluationResults", results.join(""));
  return xmlReply(element("SimulatePrincipalPolicyResponse", element("SimulatePrincipalPolicyResult", result)));
}
