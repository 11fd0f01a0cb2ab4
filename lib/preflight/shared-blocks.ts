// The data sources and locals of a stack's plan checks. They are compared at synth, when lazy values have their results
// and references to other stacks their final form. Equal ones become one block, and those of no running check none.
import { IResolveContext, TerraformElement, TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { Expr } from "../core/expr";
import { remembered } from "../core/introspection";
import { childOf, hash, resolveNow } from "../core/names";
import { deferred } from "../core/text";

/**
 * The conditions, all known at plan, under which a check runs. Undefined if it is acknowledged or skipped.
 * @param preparing whether CDKTF is only looking for tokens from other stacks, and so must see every check
 */
export type Gate = (preparing: boolean) => Expr<boolean>[] | undefined;

export function allOf(conditions: Expr<boolean>[]): Expr<boolean> {
  return conditions.reduce((all, one) => all.and(one));
}

/** What one check asks for. */
interface Request {
  /** The start of the block's name, unless an equal request has named it already. */
  readonly name: string;
  readonly gate: Gate;
  /** A data source's arguments, or a local's value. */
  readonly body: unknown;
  readonly dataSource?: { readonly type: string; readonly size: Expr<number> };
}

export class SharedBlocks extends TerraformElement {
  public static of(scope: Construct): SharedBlocks {
    const stack = TerraformStack.of(scope);
    return childOf(stack, "cdktf-eks-data-sources", (id) => new SharedBlocks(stack, id));
  }

  private readonly requests: Request[] = [];

  /** Gives a reference to the block that will serve the request. */
  public add<T>(request: Request): Expr<T> {
    this.requests.push(request);
    const prefix = request.dataSource ? `data.${request.dataSource.type}` : "local";
    const address = deferred(
      ({ preparing }) => `\${${prefix}.${preparing ? request.name : this.blockFor(request).name}}`,
    );
    return new Expr(["", ""], [address], true);
  }

  public override toTerraform(): object {
    return deferred((context) => {
      if (context.preparing)
        return this.requests.map(({ body, gate, dataSource }) => [body, gate(true), dataSource?.size]);
      const users = new Map<Request, Expr<boolean>[][]>();
      for (const request of this.requests) {
        const conditions = request.gate(false);
        if (!conditions) continue;
        const block = this.blockFor(request);
        if (!users.has(block)) users.set(block, []);
        users.get(block)?.push(conditions);
      }
      const json: { locals?: Record<string, unknown>; data?: Record<string, Record<string, unknown>> } = {};
      for (const [{ name, body, dataSource }, conditions] of users) {
        if (!dataSource) (json.locals ??= {})[name] = body;
        else {
          const count = countOf(dataSource.size, conditions, context);
          ((json.data ??= {})[dataSource.type] ??= {})[name] = { ...(body as object), count };
        }
      }
      return json;
    });
  }

  private blockFor(request: Request): Request {
    return remembered(this, request, () => {
      const [body, dataSource] = resolveNow(this, [request.body, request.dataSource ?? {}]);
      const key = JSON.stringify([body, dataSource]);
      return remembered(this, key, () => ({ ...request, body, name: `${request.name}-${hash(key)}` }));
    });
  }
}

/** A data source is read if any check that uses it runs. */
function countOf(size: Expr<number>, users: Expr<boolean>[][], context: IResolveContext): Expr<number> {
  if (users.some((conditions) => conditions.length === 0)) return size;
  const distinct = new Set(users.map((conditions) => allOf(conditions).render(context)));
  return Expr.reference<boolean>(`anytrue([${[...distinct].sort().join(", ")}])`).choose(size, 0);
}
