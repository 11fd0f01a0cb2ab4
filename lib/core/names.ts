import { createHash } from "node:crypto";
import { DefaultTokenResolver, StringConcat, Tokenization } from "cdktf";
import { Construct, IConstruct } from "constructs";
import { isKnown } from "./text";

export function hash(value: string): string {
  return createHash("sha256").update(value).digest("hex").slice(0, 8);
}

/** Truncates a name to a length limit. A hash of the full name keeps two long names with the same prefix distinct. */
export function shorten(name: string, limit: number): string {
  return name.length <= limit ? name : `${name.slice(0, limit - 9)}-${hash(name)}`;
}

/** A `name_prefix` of at most `limit` characters, its closing hyphen included. */
export function namePrefix(parts: string[], limit: number): string {
  return `${shorten(parts.join("-").replace(/[^\w-]/g, "-"), limit - 1)}-`;
}

/** Resolves the tokens in a value to Terraform expressions. */
export function resolveNow<T>(scope: IConstruct, value: T): T {
  return Tokenization.resolve(value, { scope, resolver: new DefaultTokenResolver(new StringConcat()) });
}

/** The literal value, or the Terraform expression behind a token. Two tokens for one attribute give the same result. */
export function identityOf(scope: IConstruct, value: string): string {
  return isKnown(value) ? value : String(resolveNow(scope, value));
}

/** For each app, the Terraform expression or the construct that each derived ID came from. A move changes those IDs. */
const origins = new WeakMap<IConstruct, Map<string, string | IConstruct>>();

function derived(scope: IConstruct, id: string, origin: string | IConstruct): string {
  origins.set(scope.node.root, (origins.get(scope.node.root) ?? new Map()).set(id, origin));
  return id;
}

export function originOfId({ node }: IConstruct): string | IConstruct | undefined {
  return origins.get(node.root)?.get(node.id);
}

/** A construct ID that is derived from a value alone, so that a Terraform address never depends on a list position. */
export function idFor(scope: Construct, value: string): string {
  const identity = identityOf(scope, value);
  return identity.includes("${") ? derived(scope, idOfIdentity(identity), identity) : idOfIdentity(identity);
}

export function idOfIdentity(identity: string): string {
  const lastName = /[a-z][\w-]*$/i.exec(identity.slice(-64))?.[0];
  return lastName ? `${lastName}-${hash(identity)}` : hash(identity);
}

/** The ID under which another stack keeps what it declares for this construct. */
export function idForConstruct(construct: IConstruct): string {
  return derived(construct, idOfPath(construct.node.path), construct);
}

export function idOfPath(path: string): string {
  return path.replaceAll("/", "_");
}

/** Returns the child with this ID, and creates it on first use. */
export function childOf<T extends Construct>(scope: Construct, id: string, create: (id: string) => T): T {
  return (scope.node.tryFindChild(id) as T | undefined) ?? create(id);
}

/** A plain construct that groups children under an id. */
export function folder(scope: Construct, id: string): Construct {
  return childOf(scope, id, () => new Construct(scope, id));
}
