import { IamRole } from "@cdktf/provider-aws/lib/iam-role";
import { IamRolePolicy } from "@cdktf/provider-aws/lib/iam-role-policy";
import { IamRolePolicyAttachment } from "@cdktf/provider-aws/lib/iam-role-policy-attachment";
import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { childOf, idFor, namePrefix } from "../core/names";
import { expr, isKnown, textMap } from "../core/text";
import { Environment } from "./environment";
import { IamOptions, PolicyStatement, RoleRightsOptions } from "./options";
import { policyDocument } from "./policy";

const ROLE_PREFIX_LIMIT = 38;

/** Whom roles are made for. `iam.namePrefix` has its default filled in. */
export interface RoleOwner {
  readonly env: Environment;
  readonly iam: IamOptions & { readonly namePrefix: string };
}

interface RoleConfig extends RoleRightsOptions {
  readonly owner: RoleOwner;
  /** Ends the role's name. */
  readonly purpose: string;
  readonly trustPolicy: string;
  /** AWS managed policies, by name. */
  readonly managedPolicies?: string[];
  readonly tags?: Record<string, string>;
}

/** An IAM role that the library makes, with its policies. */
export class Role extends Construct {
  public readonly resource: IamRole;
  public readonly arn: string;

  /** What must exist before the role is of use. */
  public readonly grants: TerraformResource[] = [];

  private readonly env: Environment;

  public constructor(scope: Construct, id: string, config: RoleConfig) {
    super(scope, id);
    const { iam, env } = config.owner;
    this.env = Environment.of(this, env.provider);
    this.resource = new IamRole(this, "Resource", {
      provider: env.provider,
      namePrefix: rolePrefix(config.owner, config.purpose),
      path: iam.path,
      permissionsBoundary: iam.permissionsBoundaryArn,
      assumeRolePolicy: config.trustPolicy,
      tags: textMap(config.tags),
    });
    this.arn = this.resource.arn;
    for (const name of config.managedPolicies ?? []) this.attachManaged(name);
    for (const arn of config.policyArns ?? []) this.attach(arn);
    if (config.statements?.length) this.addPolicy("extra", config.statements);
  }

  public attachManaged(nameWithPath: string): TerraformResource {
    return this.attach(this.env.managedPolicy(nameWithPath));
  }

  public addPolicy(name: string, statements: PolicyStatement[]): TerraformResource {
    const policy = policyDocument(statements);
    return this.grant(
      name,
      () => new IamRolePolicy(this, name, { provider: this.env.provider, role: this.resource.name, name, policy }),
    );
  }

  // Keyed by the policy without its partition: an attachment that moved to another address would end up detached.
  private attach(policyArn: string): TerraformResource {
    const id = idFor(this, policyArn.replace(/^arn:.*?:iam::/, ""));
    return this.grant(
      id,
      () => new IamRolePolicyAttachment(this, id, { provider: this.env.provider, role: this.resource.name, policyArn }),
    );
  }

  private grant(id: string, make: () => TerraformResource): TerraformResource {
    const grant = childOf(this, id, make);
    if (!this.grants.includes(grant)) this.grants.push(grant);
    return grant;
  }
}

export function rolePrefix(owner: RoleOwner, purpose: string): string {
  return namePrefix([owner.iam.namePrefix, purpose], ROLE_PREFIX_LIMIT);
}

export function roleNameOf(arn: string): string {
  return isKnown(arn) ? arn.slice(arn.lastIndexOf("/") + 1) : expr`regex("[^/]*$", ${arn})`;
}

/** A role that is either the user's, which the library never changes, or made by the library. */
export interface RoleRef {
  readonly arn: string;
  readonly name: string;
  readonly made?: Role;
}

export function givenOrMade(arn: string | undefined, make: () => Role): RoleRef {
  return arn === undefined ? madeRole(make()) : { arn, name: roleNameOf(arn) };
}

export function madeRole(made: Role): RoleRef {
  return { arn: made.arn, name: made.resource.name, made };
}
