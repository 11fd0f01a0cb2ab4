// How a plan check reads AWS.
import { IResolvable, TerraformMetaArguments, TerraformProvider } from "cdktf";
import { Construct } from "constructs";
import { withTerraformNames } from "../core/data-source";
import { Expr, Value } from "../core/expr";
import { isSettings } from "../core/merge";
import { isKnown, text } from "../core/text";
import { Gate, SharedBlocks } from "./shared-blocks";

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

/** Reads AWS for one check. Each result is a list, which is empty in a plan where no check that shares it runs. */
export class DataSources {
  /** @param gate left out for a check that can never run, so that nothing is declared for it */
  public constructor(
    private readonly scope: Construct,
    private readonly ruleId: string,
    private readonly provider: TerraformProvider | undefined,
    private readonly gate: Gate | undefined,
  ) {}

  /** False if the check is only being asked whether it has something to check. It should then declare nothing. */
  public get canRun(): boolean {
    return this.gate !== undefined;
  }

  /** The same reader, for what should be read only under a further condition, which must be known at plan. */
  public onlyIf(condition: Expr<boolean>): DataSources {
    const { scope, ruleId, provider, gate } = this;
    return new DataSources(scope, ruleId, provider, gate && ((preparing) => gate(preparing)?.concat(condition)));
  }

  public read<Config, Attributes>(
    source: DataSourceType<Config, Attributes>,
    args: Arguments<NoInfer<Config>>,
  ): Expr<Attributes[]> {
    return this.declare(source.type, args, Expr.of(1));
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
    return this.gate ? SharedBlocks.of(this.scope).add({ name, gate: this.gate, body: value }) : value;
  }

  private declare<Attributes>(type: string, args: unknown, size: Expr<number>): Expr<Attributes[]> {
    const { ruleId: name, gate, provider } = this;
    if (!gate) return Expr.of<Attributes>([]);
    const body = { ...withTerraformNames(asArguments(args) as object), provider: provider?.fqn };
    // When something does not exist, the provider's error shows the address, and so the rule's id.
    return SharedBlocks.of(this.scope).add({ name, gate, body, dataSource: { type, size } });
  }
}

function asArguments(value: unknown): unknown {
  if (typeof value === "string") return text(value);
  if (Array.isArray(value)) return isKnown(value) ? value.map(asArguments) : value;
  if (!isSettings(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, asArguments(inner)]));
}
