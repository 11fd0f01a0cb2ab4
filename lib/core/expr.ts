// Terraform expressions that TypeScript can check: a misspelt attribute or a list in place of a string does not compile.
import { Lazy, Token } from "cdktf";
import { Expression } from "./text";

/** A literal, a CDKTF token or an expression, or a list of those. */
export type Value<T> = Expr<T> | (T extends (infer Item)[] ? Value<Item>[] : T);

/** An object whose attributes are all expressions. */
type Attributes<T> = { readonly [Name in keyof T]: Expr<T[Name]> };

/** How many `for` expressions are being built around the current one. Each level gets variables of its own. */
let depth = 0;

function operation<T>(code: TemplateStringsArray, ...values: unknown[]): Expr<T> {
  return new Expr(code, values);
}

/** An expression that needs no parentheses inside another. */
function term<T>(code: readonly string[], ...values: unknown[]): Expr<T> {
  return new Expr(code, values, true);
}

/** An expression whose value Terraform computes, of the type `T`. In a template string it stands for that value. */
export class Expr<T> extends Expression {
  public static of<Item>(value: Expr<Item[]> | (Item | Expr<Item>)[]): Expr<Item[]>;
  public static of<T>(value: T | Expr<T>): Expr<T>;
  public static of(value: unknown): Expr<unknown> {
    return value instanceof Expr ? value : term`${value}`;
  }

  public static object<T extends object>(attributes: Attributes<T>): Expr<T> {
    return term`${attributes}`;
  }

  /** A string token that stands for a value of another type, such as a data source's `fqn`. */
  public static token<T>(token: string): Expr<T> {
    return term`${token}`;
  }

  /** A name that Terraform binds, such as `self`, or the address of a data source. */
  public static reference<T>(address: string): Expr<T> {
    return term([address]);
  }

  /** A value that is computed at synth, when every construct has been declared. */
  public static atSynth<T>(produce: () => Value<T>): Expr<T> {
    return term`${Lazy.anyValue({ produce })}`;
  }

  /** Never set. It makes expressions of different types incompatible. */
  declare protected readonly valueType?: T;

  public override toString(): string {
    return Token.asString(this);
  }

  public get<Name extends keyof T & string>(name: Name): Expr<T[Name]> {
    return term(["", `.${name}`], this);
  }

  public is(other: Value<T>): Expr<boolean> {
    return operation`${this} == ${other}`;
  }

  public isNot(other: Value<T>): Expr<boolean> {
    return operation`${this} != ${other}`;
  }

  public isLessThan(this: Expr<number>, other: Value<number>): Expr<boolean> {
    return operation`${this} < ${other}`;
  }

  public isGreaterThan(this: Expr<number>, other: Value<number>): Expr<boolean> {
    return operation`${this} > ${other}`;
  }

  public plus(this: Expr<number>, other: Value<number>): Expr<number> {
    return operation`${this} + ${other}`;
  }

  public minus(this: Expr<number>, other: Value<number>): Expr<number> {
    return operation`${this} - ${other}`;
  }

  public times(this: Expr<number>, other: Value<number>): Expr<number> {
    return operation`${this} * ${other}`;
  }

  /** Terraform evaluates both sides of `and` and `or`, so neither may fail. */
  public and(this: Expr<boolean>, other: Value<boolean>): Expr<boolean> {
    return other === true ? this : operation`${this} && ${other}`;
  }

  public or(this: Expr<boolean>, other: Value<boolean>): Expr<boolean> {
    return operation`${this} || ${other}`;
  }

  public not(this: Expr<boolean>): Expr<boolean> {
    return operation`!${this}`;
  }

  /** The branch that is not taken may fail, or be unknown. */
  public choose<Result>(
    this: Expr<boolean>,
    ifTrue: Result | Expr<Result>,
    ifFalse: Value<NoInfer<Result>>,
  ): Expr<Result> {
    return operation`${this} ? ${ifTrue} : ${ifFalse}`;
  }

  public at<Item>(this: Expr<Item[]>, index: Value<number>): Expr<Item> {
    return term`${this}[${index}]`;
  }

  public length(this: Expr<unknown[]>): Expr<number> {
    return term`length(${this})`;
  }

  public isEmpty(this: Expr<unknown[]>): Expr<boolean> {
    return this.length().is(0);
  }

  public contains<Item>(this: Expr<Item[]>, item: Value<NoInfer<Item>>): Expr<boolean> {
    return term`contains(${this}, ${item})`;
  }

  public map<Item, Result>(this: Expr<Item[]>, result: Visit<Item, Result>): Expr<Result[]> {
    return forEach(result, (variables, body) => term([`[for ${variables} in `, " : ", "]"], this, body));
  }

  public flatMap<Item, Result>(this: Expr<Item[]>, results: Visit<Item, Result[]>): Expr<Result[]> {
    return term`flatten(${this.map(results)})`;
  }

  public pluck<Item, Name extends keyof Item & string>(this: Expr<Item[]>, name: Name): Expr<Item[Name][]> {
    return term(["(", `[*].${name})`], this);
  }

  public where<Item>(this: Expr<Item[]>, test: Visit<Item, boolean>): Expr<Item[]> {
    return forEach(test, (variables, body, item) => term([`[for ${variables} in `, ` : ${item} if `, "]"], this, body));
  }

  public some<Item>(this: Expr<Item[]>, test: Visit<Item, boolean>): Expr<boolean> {
    return term`anytrue(${this.map(test)})`;
  }
}

type Visit<Item, Result> = (item: Expr<Item>, index: Expr<number>) => Expr<Result>;

function forEach<Item, Body, Result>(
  visit: Visit<Item, Body>,
  write: (variables: string, body: Expr<Body>, item: string) => Expr<Result>,
): Expr<Result> {
  const level = ++depth > 1 ? depth : "";
  const [item, index] = [`item${level}`, `index${level}`];
  try {
    const body = visit(Expr.reference(item), Expr.reference(index));
    return write(visit.length > 1 ? `${index}, ${item}` : item, body, item);
  } finally {
    depth--;
  }
}
