// The one way in which text, with or without tokens, becomes a Terraform value. CDKTF's own routes either let
// Terraform evaluate `${` and `%{` in it, or damage its quotes, backslashes and tokens.
import { IResolvable, IResolveContext, Token, Tokenization } from "cdktf";

const STRING_TOKEN = /(\$\{TfToken\[[\w:.-]+\]\})/;

/** Replaces each run of `$` and `%` that Terraform would read as the start of a template sequence. */
function escapeSigils(literal: string, beforeToken: boolean, replace: (run: string) => string): string {
  return literal.replace(beforeToken ? /(?<![$%])[$%]+(?=\{|$)/g : /(?<![$%])[$%]+(?=\{)/g, replace);
}

/** Whether the value is given, and known at synth. */
export function isKnown<T>(value: T | undefined): value is T {
  return value !== undefined && !Token.isUnresolved(value);
}

/** The items that are known at synth. A list token has none. */
export function knownItems<T>(list: T[] | undefined): T[] {
  return isKnown(list) ? list.filter(isKnown) : [];
}

export function withoutTokens(value: string): string {
  return mapPieces(
    value,
    (piece) => piece,
    () => "",
  );
}

export function mapPieces(
  value: string,
  literal: (piece: string, beforeToken: boolean) => string,
  token: (piece: string) => string,
): string {
  return value
    .split(STRING_TOKEN)
    .map((piece, index, all) => (index % 2 ? token(piece) : literal(piece, index < all.length - 1)))
    .join("");
}

/**
 * An attribute value that Terraform evaluates to exactly this text, tokens filled in. Apply it once.
 * The shorter escape `$${` won't do: CDKTF reads it as an open expression and strips the braces off later tokens.
 */
export function text(value: string): string {
  return mapPieces(value, escapeTemplate, (token) => token);
}

// After a bare carriage return, Terraform takes the whole rest of a template for plain text.
function escapeTemplate(literal: string, beforeToken: boolean): string {
  return literal
    .split("\r")
    .map((line, index, all) => escapeSigils(line, beforeToken || index < all.length - 1, (run) => `\${"${run}"}`))
    .join('${"\\r"}');
}

/** Applies `text` to the keys and values of a map. Returns undefined for an empty map. */
export function textMap(map: Record<string, string> | undefined): Record<string, string> | undefined {
  const entries = Object.entries(map ?? {}).map(([key, value]) => [text(key), text(value)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A token for a Terraform expression. The template is code; each `${value}` in it is data, of any JSON type. */
export function expr(code: TemplateStringsArray, ...values: unknown[]): string {
  return Token.asString(new Expression(code, values));
}

/** The value as JSON text. Terraform does the encoding where a token could hold a quote, a list or a number. */
export function json(value: unknown): string {
  return holds(value, Token.isUnresolved) ? expr`jsonencode(${value})` : text(JSON.stringify(value));
}

/** Whether the value, or any value or key inside it, passes the test. */
export function holds(value: unknown, test: (inner: unknown) => boolean): boolean {
  if (test(value)) return true;
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, inner]) => test(key) || holds(inner, test));
}

/** Joins lists, any of which may be a list token. */
export function concat(...lists: string[][]): string[] {
  return lists.every(isKnown) ? [...new Set(lists.flat())] : Token.asList(expr`distinct(flatten(${lists}))`);
}

/** A value that is computed when the stack is rendered. Unlike CDKTF's `Lazy`, it records no stack trace. */
export function deferred(resolve: (context: IResolveContext) => unknown): IResolvable {
  return { creationStack: [], resolve };
}

/** Terraform code with data between its parts. */
export class Expression implements IResolvable {
  public readonly creationStack: string[] = [];

  public constructor(
    private readonly code: readonly string[],
    private readonly values: unknown[],
    /** Whether it needs no parentheses inside another expression. */
    public readonly isTerm = false,
  ) {}

  public resolve(context: IResolveContext): string {
    const nested = context.suppressBraces;
    return nested ? `(${this.render(context)})` : `\${${this.render(context)}}`;
  }

  public render(context: IResolveContext): string {
    return this.code.map((code, index) => (index > 0 ? render(this.values[index - 1], context) : "") + code).join("");
  }
}

function render(value: unknown, context: IResolveContext): string {
  if (value instanceof Expression) return value.isTerm ? value.render(context) : `(${value.render(context)})`;
  if (typeof value === "string") {
    if (value !== "" && STRING_TOKEN.exec(value)?.[0] === value) return renderToken(value, context);
    return `"${mapPieces(value, escape, (token) => `\${${renderToken(token, context)}}`)}"`;
  }
  if (Token.isUnresolved(value)) return renderToken(value, context);
  return renderData(value, (inner) => render(inner, context));
}

function renderData(value: unknown, renderInner: (inner: unknown) => string): string {
  if (Array.isArray(value)) return `[${value.map(renderInner).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value ?? null);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  const key = (name: string): string => (isKnown(name) ? renderInner(name) : `(${renderInner(name)})`);
  return `{${entries.map(([name, inner]) => `${key(name)} = ${renderInner(inner)}`).join(", ")}}`;
}

function renderToken(token: unknown, context: IResolveContext): string {
  const [target] = Tokenization.reverse(token);
  if (target instanceof Expression) return render(target, context);
  // Keeping the braces distinguishes a reference from the plain text that a lazy value may return.
  context.suppressBraces = false;
  return renderResolved(context.resolve(token));
}

function renderResolved(value: unknown): string {
  if (typeof value !== "string") return renderData(value, renderResolved);
  if (!value.includes("${")) return `"${escape(value)}"`;
  const code = /^\$\{([^{}]*)\}$/.exec(value)?.[1];
  if (code === undefined) return `"${value}"`;
  // Without parentheses, a splat or an operator would also apply to the code that follows.
  return /^[\w.[\]()-]+$/.test(code) ? code : `(${code})`;
}

/** Escapes literal text for use inside a quoted HCL string. */
function escape(literal: string, beforeToken = false): string {
  const unicode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = literal
    .replace(/["\\]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replace(/\p{Cc}/gu, unicode);
  return escapeSigils(quoted, beforeToken, (run) => run.replace(/./g, unicode));
}
