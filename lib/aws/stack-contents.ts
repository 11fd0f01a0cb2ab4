import { TerraformElement, TerraformResource, TerraformStack } from "cdktf";
import { IConstruct } from "constructs";
import { Role } from "./role";
import { SecurityGroupWithRules } from "./security-group";

const isModule = (node: IConstruct): boolean =>
  TerraformElement.isTerraformElement(node) && "source" in node && !("terraformResourceType" in node);

/** What AWS names at apply cannot be meant by an option that is known at plan. All of the library's roles and key pairs are such. */
const hasGeneratedName = (node: TerraformResource): boolean =>
  node.terraformResourceType !== "aws_iam_role_policy" &&
  ["namePrefixInput", "keyNamePrefixInput"].some((input) => Reflect.get(node, input) !== undefined);

/** The library's policies and rules are only ever on roles and groups that it makes. */
const isLibrarys = ({ node }: IConstruct): boolean =>
  node.scope instanceof Role || node.scope instanceof SecurityGroupWithRules;

/**
 * Whether the scope's stack may itself make or change something of these resource types, as any module may. What AWS
 * has of it at plan then proves nothing. Ask at synth, when all is declared.
 */
export function stackMayMake(scope: IConstruct, types?: RegExp): boolean {
  return TerraformStack.of(scope)
    .node.findAll()
    .some((node) =>
      TerraformResource.isTerraformResource(node)
        ? types?.test(node.terraformResourceType) && !hasGeneratedName(node) && !isLibrarys(node)
        : isModule(node),
    );
}
