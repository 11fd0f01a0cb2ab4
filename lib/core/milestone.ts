import { ITerraformDependable, Lazy, TerraformResource, TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { idForConstruct } from "./names";
import { TerraformData } from "./terraform-data";
import { deferred, expr } from "./text";

interface Gate {
  readonly resource: TerraformData;
  readonly id: string;
  /** A token for each member's id, by the member's path. */
  readonly members: Map<string, string>;
}

/**
 * A stage of a deployment, such as "nodes may start". Add it to a resource's `dependsOn` to wait for that stage.
 *
 * Waiting for it from another stack makes that stack depend on the milestone's stack.
 */
export class Milestone extends Construct implements ITerraformDependable {
  /** The Terraform reference that `dependsOn` uses. */
  public readonly fqn: string;

  private readonly gates = new Map<TerraformStack, Gate>();

  /** @param previous an earlier milestone that must be reached before this one */
  public constructor(
    scope: Construct,
    id: string,
    private readonly previous?: Milestone,
  ) {
    super(scope, id);
    const ownStack = TerraformStack.of(this);
    this.open(ownStack, this, "Resource");
    this.fqn = reference(ownStack, (stack) => this.gateIn(stack)?.resource.fqn);
  }

  /**
   * A token for the ID of its `terraform_data` in its own stack, which is unknown until it is first reached.
   * @internal
   */
  public get _id(): string {
    return this.gateIn(TerraformStack.of(this))?.id ?? "";
  }

  /** Makes the milestone wait for a resource. This affects only the dependents that are in the resource's own stack. */
  public join(resource: TerraformResource): void {
    const stack = TerraformStack.of(resource);
    const gate = this.gates.get(stack) ?? this.open(stack, stack, idForConstruct(this));
    gate.members.set(resource.node.path, idOf(resource));
  }

  private gateIn(stack: TerraformStack): Gate | undefined {
    return this.gates.get(stack) ?? this.previous?.gateIn(stack);
  }

  // Unlike `depends_on`, IDs in `input` also make Terraform create a new member before it destroys an old one.
  private open(stack: TerraformStack, scope: Construct, id: string): Gate {
    const members = new Map<string, string>();
    const produce = (): string[] => {
      const earlier = this.previous?.gateIn(stack);
      const ids = [...members].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, memberId]) => memberId);
      return earlier ? [earlier.id, ...ids] : ids;
    };
    const resource = new TerraformData(scope, id, { input: Lazy.anyValue({ produce }) });
    const gate = { members, resource, id: idOf(resource) };
    this.gates.set(stack, gate);
    return gate;
  }
}

/** A `depends_on` item for something in `home`. Any other stack that uses it comes to depend on `home`. */
function reference(home: TerraformStack, fqnIn: (stack: TerraformStack) => string | undefined): string {
  return Token.asString(
    deferred(({ scope }) => {
      const stack = TerraformStack.of(scope);
      if (stack !== home) stack.addDependency(home);
      // An undefined item drops out of `depends_on`.
      return fqnIn(stack);
    }),
  );
}

/** The resource's `fqn`, but one that works in the `depends_on` of another stack too. */
export function dependencyOn(resource: TerraformResource): string {
  const home = TerraformStack.of(resource);
  return reference(home, (stack) => (stack === home ? resource.fqn : undefined));
}

function idOf(resource: TerraformResource): string {
  const many = resource.forEach !== undefined || resource.count !== undefined;
  return many ? expr`[for one in ${resource.fqn} : one.id]` : resource.getStringAttribute("id");
}
