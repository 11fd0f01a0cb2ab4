// The data sources and locals of plan checks. A stack has one of each for the same type and arguments.
import {
  DefaultTokenResolver,
  IPostProcessor,
  IResolvable,
  IResolveContext,
  StringConcat,
  TerraformLocal,
  TerraformMetaArguments,
  TerraformProvider,
  TerraformStack,
  Token,
  Tokenization,
} from "cdktf";
import { Construct } from "constructs";
import { DataSource } from "../core/data-source";
import { Expr, Value } from "../core/expr";
import { isSettings } from "../core/merge";
import { childOf, hash } from "../core/names";
import { deferred, Expression, isKnown, text } from "../core/text";

/** A data source's Terraform type, with the types of its arguments and of the attributes that checks read. */
export interface DataSourceType<Config, Attributes> {
  readonly type: string;
  /** Never set. It only carries the types. */
  readonly types?: [Config, Attributes];
}

type Argument<T> = T extends IResolvable
  ? never
  : T extends string | number | boolean | string[]
    ? Value<T>
    : { readonly [Name in keyof T]: Argument<T[Name]> };

type Arguments<Config> = Argument<Omit<Config, keyof TerraformMetaArguments>>;

/** The conditions, all known at plan, under which a check runs. Undefined if it is acknowledged or skipped. */
export type Gate = (context: IResolveContext) => Expr<boolean>[] | undefined;

export function allOf(conditions: Expr<boolean>[]): Expr<boolean> {
  return conditions.length > 0 ? conditions.reduce((all, one) => all.and(one)) : Expr.of(true);
}

/** Reads AWS for one check. Each result is a list, which is empty in a plan where no check that shares it runs. */
export class DataSources {
  /** @param gate left out for a check that can never run, so that nothing is declared for it */
  public constructor(
    private readonly scope: Construct,
    private readonly ruleId: string,
    private readonly provider: TerraformProvider | undefined,
    private readonly gate: Gate | undefined,
  ) {}

  /** The same reader, for what should be read only under a further condition, which must be known at plan. */
  public onlyIf(condition: Expr<boolean>): DataSources {
    const { scope, ruleId, provider, gate } = this;
    return new DataSources(scope, ruleId, provider, gate && ((context) => gate(context)?.concat(condition)));
  }

  public read<Config, Attributes>(
    source: DataSourceType<Config, Attributes>,
    args: Arguments<NoInfer<Config>>,
  ): Expr<Attributes[]> {
    return this.declare(source.type, args, 1);
  }

  /**
   * Reads once for each item. The number of items must be known at plan. Use it for a single ARN too: the provider
   * validates a literal argument even where the count is 0, and a failure there would block a destroy.
   */
  public readEach<Item, Config, Attributes>(
    source: DataSourceType<Config, Attributes>,
    items: Expr<Item[]>,
    args: (item: Expr<Item>, index: Expr<number>) => Arguments<NoInfer<Config>>,
  ): Expr<Attributes[]> {
    const index = Expr.reference<number>("count.index");
    return this.declare(source.type, args(items.at(index), index), items.length());
  }

  /** Puts a value in a local. Terraform prints a failed condition in full, so a long one would bury its message. */
  public local<T>(name: string, value: Expr<T>): Expr<T> {
    if (!this.gate) return value;
    const shared = SharedBlocks.of(this.scope);
    return shared.once(name, value, (id) => `local.${new TerraformLocal(shared, id, String(value)).friendlyUniqueId}`)
      .reference as Expr<T>;
  }

  private declare<Attributes>(type: string, args: unknown, size: Value<number>): Expr<Attributes[]> {
    if (!this.gate) return Expr.of<Attributes>([]);
    const { provider } = this;
    const shared = SharedBlocks.of(this.scope);
    const values = asArguments(args) as object;
    // When something does not exist, the provider's error shows this address, and so the rule's id.
    const block = shared.once(this.ruleId, [type, provider?.alias, values, size], (id, gates) => {
      const count = Token.asNumber(deferred((context) => countOf(size, gates, context)));
      return `data.${type}.${new DataSource(shared, id, type, { ...values, provider, count }).friendlyUniqueId}`;
    });
    block.gates.add(this.gate);
    return block.reference as Expr<Attributes[]>;
  }
}

function asArguments(value: unknown): unknown {
  if (typeof value === "string") return text(value);
  if (value instanceof Expr) return String(value);
  if (Array.isArray(value)) return isKnown(value) ? value.map(asArguments) : value;
  if (!isSettings(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, asArguments(inner)]));
}

/** A data source is read if any check that uses it runs. */
function countOf(size: Value<number>, gates: Set<Gate>, context: IResolveContext): Value<number> {
  const open = [...gates].map((gate) => gate(context)).filter((conditions) => conditions !== undefined);
  if (open.length === 0) return 0;
  if (open.some((conditions) => conditions.length === 0)) return size;
  const distinct = new Set(open.map((conditions) => allOf(conditions).render(context)));
  const anyIsOpen = new Expression([`anytrue([${[...distinct].sort().join(", ")}])`], [], true);
  return new Expr(["", " ? ", " : 0"], [anyIsOpen, size]);
}

interface SharedBlock {
  readonly reference: Expr<unknown>;
  readonly gates: Set<Gate>;
}

class SharedBlocks extends Construct {
  public static of(scope: Construct): SharedBlocks {
    const stack = TerraformStack.of(scope);
    return childOf(stack, "eks-checks", (id) => new SharedBlocks(stack, id));
  }

  private readonly blocks = new Map<string, SharedBlock>();
  private readonly resolver = new ResolverWithoutLazies();

  /** @param declare declares the block, and gives its address */
  public once(name: string, content: unknown, declare: (id: string, gates: Set<Gate>) => string): SharedBlock {
    const key = JSON.stringify(Tokenization.resolve(content, { scope: this, resolver: this.resolver }));
    const gates = new Set<Gate>();
    const block = this.blocks.get(key) ?? { gates, reference: Expr.reference(declare(`${name}-${hash(key)}`, gates)) };
    this.blocks.set(key, block);
    return block;
  }
}

/** Gives each lazy value a number in place of its result, which it may not have until synth. */
class ResolverWithoutLazies extends DefaultTokenResolver {
  private readonly numbers = new Map<IResolvable, number>();

  public constructor() {
    super(new StringConcat());
  }

  public override resolveToken(token: IResolvable, context: IResolveContext, postProcessor: IPostProcessor): unknown {
    if (!("addPostProcessor" in token)) return super.resolveToken(token, context, postProcessor);
    if (!this.numbers.has(token)) this.numbers.set(token, this.numbers.size);
    return `\${lazy_${this.numbers.get(token)}}`;
  }
}
