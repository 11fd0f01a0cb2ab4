import { AwsError, type Call } from "../aws/calls";
import type { Scope } from "../aws/scope";
import { Iam } from "./iam";
import type { Moto } from "./moto";

const MANAGED_LIMIT = 6_144;
const INLINE_LIMIT = 10_240;

/** IAM does not count white space. */
const sizeOf = (document = ""): number => document.replace(/\s/g, "").length;

/** Rejects a policy that is larger than IAM allows. moto would accept it. */
export async function checkPolicySize(moto: Moto, scope: Scope, { action, params }: Call): Promise<void> {
  if (["CreatePolicy", "CreatePolicyVersion"].includes(action) && sizeOf(params.PolicyDocument) > MANAGED_LIMIT) {
    throw new AwsError(409, "LimitExceeded", `Cannot exceed quota for PolicySize: ${MANAGED_LIMIT}`);
  }
  if (action !== "PutRolePolicy") return;
  const documents = await new Iam(moto, scope).inlinePolicies(params.RoleName);
  documents.set(params.PolicyName, params.PolicyDocument);
  if (sizeOf([...documents.values()].join("")) > INLINE_LIMIT) {
    const message = `Maximum policy size of ${INLINE_LIMIT} bytes exceeded for role ${params.RoleName}`;
    throw new AwsError(409, "LimitExceeded", message);
  }
}
