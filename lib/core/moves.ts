// Where constructs used to be, and the `moved` blocks that follow from that.
import { TerraformElement, TerraformResource, TerraformStack } from "cdktf";
import { Construct, IConstruct } from "constructs";
import { Fragment } from "./fragment";
import { addressOf, elementAt, modulesOf, remembered, resourcesOf } from "./introspection";
import { childOf, folder, idOfIdentity, idOfPath, originOfId } from "./names";

/** For each moved construct, the ids of each path that it has had, relative to its stack. */
const formerPaths = new WeakMap<IConstruct, string[][]>();

/** For each app, the most former paths that one of its constructs has. */
const depths = new WeakMap<IConstruct, number>();

export function recordMove(construct: IConstruct, formerIds: string[]): void {
  const paths = [...(formerPaths.get(construct) ?? []), formerIds];
  formerPaths.set(construct, paths);
  depths.set(construct.node.root, Math.max(paths.length, depths.get(construct.node.root) ?? 0));
}

export function formerPathsOf(construct: IConstruct): string[][] {
  return formerPaths.get(construct) ?? [];
}

/** One object that a resource takes over, if the state has it under another address. */
interface Takeover {
  /** The construct below which the other resource would be, and its IDs from there. It need not exist. */
  readonly scope: IConstruct;
  readonly ids: string[];
  /** The `for_each` key of the object at the other address, and at this one. */
  readonly fromKey?: string;
  readonly toKey?: string;
}

/** For each stack, what its resources take over. */
const takeovers = new WeakMap<TerraformStack, [TerraformResource, Takeover][]>();

/** Declares that an object may have been declared by another option, as another resource of the same type. */
export function takeOver(resource: TerraformResource, takeover: Takeover): void {
  const stack = TerraformStack.of(resource);
  if (!takeovers.has(stack)) takeovers.set(stack, []);
  takeovers.get(stack)?.push([resource, takeover]);
  emitMoves(stack);
}

/** Makes the stack write the `moved` blocks of its own resources. A move in another stack can rename those too. */
export function emitMoves(stack: TerraformStack): void {
  childOf(stack, "cdktf-eks-moves", (id) => new Fragment(stack, id, () => ({ moved: movedBlocks(stack) })));
}

interface MovedBlock {
  readonly from: string;
  readonly to: string;
}

function movedBlocks(stack: TerraformStack): MovedBlock[] | undefined {
  const blocks = [...movesOfConstructs(stack), ...movesBetweenOptions(stack)];
  return blocks.length > 0 ? blocks : undefined;
}

function movesOfConstructs(stack: TerraformStack): MovedBlock[] {
  if (!depths.has(stack.node.root)) return [];
  return [...resourcesOf(stack, /./), ...modulesOf(stack)].flatMap((element) => {
    // Terraform refuses two moves to one address, so the former addresses form a chain.
    const addresses = [element.friendlyUniqueId, ...formerLogicalIds(element)].map((id) => addressOf(element, id));
    return addresses.slice(1).map((from = "", index) => ({ from, to: addresses[index] ?? "" }));
  });
}

function movesBetweenOptions(stack: TerraformStack): MovedBlock[] {
  const index = (key?: string): string => (key === undefined ? "" : `[${JSON.stringify(key)}]`);
  const blocks = (takeovers.get(stack) ?? []).map(([resource, { scope, ids, fromKey, toKey }]) => {
    const from = addressOf(resource, logicalIdAt(scope, [...idsInStack(scope), ...ids]));
    // Without a key it is a move of the whole resource, which must join the chain of its construct's moves at the start.
    const isWhole = fromKey === undefined && toKey === undefined;
    const to = addressOf(resource, isWhole ? formerLogicalIds(resource).at(-1) : undefined);
    return { from: from + index(fromKey), to: to + index(toKey) };
  });
  return blocks.sort((a, b) => (a.from < b.from ? -1 : 1));
}

/** The logical ids that the construct had before the declared moves, other than its present one. Ask at synth. */
export function formerLogicalIds(construct: IConstruct): string[] {
  const steps = Array.from({ length: depths.get(construct.node.root) ?? 0 }, (_, step) => step);
  if (steps.length === 0) return [];
  const present = logicalIdAt(construct, idsInStack(construct));
  // An overridden logical id does not follow the path.
  if (TerraformElement.isTerraformElement(construct) && construct.friendlyUniqueId !== present) return [];
  const former = new Set(steps.map((step) => logicalIdAt(construct, formerIds(construct, step))));
  return [...former].filter((id) => id !== present);
}

function idsInStack(construct: IConstruct): string[] {
  const { scopes } = construct.node;
  return scopes.slice(scopes.indexOf(TerraformStack.of(construct)) + 1).map(({ node }) => node.id);
}

/** CDKTF computes a logical id only for a construct that exists, so the path is built in a stack of its own. */
function logicalIdAt(scope: IConstruct, ids: string[]): string {
  const stack = remembered(
    scope,
    logicalIdAt,
    () => new TerraformStack(new Construct(undefined as never, ""), "former"),
  );
  return stack.getLogicalId(ids.reduce<Construct>(folder, stack).node);
}

function formerIds(construct: IConstruct, step: number): string[] {
  const { scope } = construct.node;
  if (!scope || TerraformStack.isStack(construct)) return [];
  const paths = formerPathsOf(construct);
  return paths[Math.min(step, paths.length - 1)] ?? [...formerIds(scope, step), formerId(construct, step)];
}

/** An id that was derived from another construct's path or address changes when that construct moves. */
function formerId(construct: IConstruct, step: number): string {
  const origin = originOfId(construct);
  if (origin === undefined) return construct.node.id;
  if (typeof origin !== "string")
    return idOfPath([TerraformStack.of(origin).node.path, ...formerIds(origin, step)].join("/"));
  return idOfIdentity(origin.replace(/(data\.)?[\w-]+\.[\w-]+/g, (address) => formerAddress(construct, address, step)));
}

function formerAddress(scope: IConstruct, address: string, step: number): string {
  const stacks = remembered(scope, formerAddress, (own) => [
    own,
    ...own.node.root.node.findAll().filter(TerraformStack.isStack),
  ]);
  const element = stacks.map((stack) => elementAt(stack, address)).find(Boolean);
  if (!element || formerLogicalIds(element).length === 0) return address;
  return addressOf(element, logicalIdAt(element, formerIds(element, step))) ?? address;
}
