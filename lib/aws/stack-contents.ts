// Reasons to skip a plan check. What a data source reads at plan time proves nothing about a resource that the same
// apply may create or change. Each function returns the reason as a sentence, or undefined. Call them at synth.
import { TerraformResource } from "cdktf";
import { IConstruct } from "constructs";
import {
  argumentOf,
  declaredResource,
  isImported,
  isLiteral,
  modulesOf,
  remembered,
  resourcesOf,
} from "../core/introspection";
import { isKnown } from "../core/text";
import { Role } from "./role";
import { SecurityGroupWithRules } from "./security-group";

/** Stands for a name that is unknown, and so may match any name. */
export const ANY_NAME = "*";

/** The library's policies and security group rules are only ever on the roles and security groups that it creates. */
function isCreatedByLibrary({ node }: IConstruct): boolean {
  return node.scope instanceof Role || node.scope instanceof SecurityGroupWithRules;
}

function usersResources(scope: IConstruct, types: RegExp): TerraformResource[] {
  return remembered(scope, `user's ${types}`, () =>
    resourcesOf(scope, types).filter((one) => !isCreatedByLibrary(one)),
  );
}

/** @param resource the resource in the stack that could make the change, if any. Any module could make it too. */
export function mayBeChangedBy(scope: IConstruct, resource: TerraformResource | undefined): string | undefined {
  const [module] = modulesOf(scope);
  const culprit = resource
    ? `${resource.terraformResourceType} ${resource.node.path}`
    : module && `module ${module.node.path}`;
  return culprit && `The stack has the ${culprit}, which may create or change what the check would read.`;
}

/** The reason to skip a check if the stack has any resource of these types. */
export function stackMayChange(scope: IConstruct, types: RegExp): string | undefined {
  return mayBeChangedBy(scope, usersResources(scope, types)[0]);
}

/** The reason to skip a check if a resource of these types may have this name in `argument`. IAM names ignore case. */
export function stackMayChangeNamed(
  scope: IConstruct,
  types: RegExp,
  argument: string,
  name: string,
): string | undefined {
  const byName = remembered(scope, `names ${types} ${argument}`, () => {
    const resources = usersResources(scope, types);
    return new Map(resources.flatMap((one) => nameOf(one, argument).map((known) => [known, one] as const)));
  });
  const [first] = byName.values();
  return mayBeChangedBy(
    scope,
    isKnown(name) && name !== ANY_NAME ? (byName.get(name.toLowerCase()) ?? byName.get(ANY_NAME)) : first,
  );
}

/** Empty if AWS or the provider generates the name, because no option that is known at plan time can refer to it. */
function nameOf(resource: TerraformResource, argument: string): string[] {
  const name = argumentOf(resource, argument);
  if (isLiteral(name)) return [name.toLowerCase()];
  if (name === undefined) return isImported(resource) ? [ANY_NAME] : [];
  // A policy or an attachment takes the name of the role that it is on.
  const role = declaredResource(resource, String(name), "aws_iam_role", "name", "id");
  return role && role !== resource ? nameOf(role, "name") : [ANY_NAME];
}
