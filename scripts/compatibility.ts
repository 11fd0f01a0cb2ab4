// The records in compat/. Each line is one promise, so a compatible change only ever adds lines.
import { ApiType, Member } from "./api-model";

export interface Compatibility {
  readonly lines: string[];
  /** What the new lines break of the recorded ones. */
  readonly breaks: string[];
}

function promisesOf(owner: ApiType, { name, type, callable, optional, defaultValue }: Member): string[] {
  const id = `${owner.name}.${name}`;
  if (owner.kind === "class") return [`${id}: ${type}`, ...(optional || callable ? [] : [`${id} is always there`])];
  // One line for each choice, so that a list of choices can grow.
  const choices = type.match(/"[^"]*"/g)?.map((choice) => `${id} takes ${choice}`) ?? [];
  const fixedDefault = defaultValue && !defaultValue.startsWith("- ") ? [`${id} defaults to ${defaultValue}`] : [];
  return [
    `${id}: ${type.replace(/"[^"]*"( \| "[^"]*")*/, "choice")}`,
    ...choices,
    ...(optional ? [`${id} is optional`] : []),
    ...fixedDefault,
  ];
}

export function apiCompatibility(api: ApiType[], recorded: string[]): Compatibility {
  const lines = api.flatMap((type) => [
    `${type.kind} ${type.name}`,
    ...type.bases.map((base) => `${type.name} extends ${base}`),
    ...type.members.flatMap((member) => promisesOf(type, member)),
  ]);
  const newlyRequired = api
    .filter(({ name }) => recorded.includes(`interface ${name}`))
    .flatMap(({ name, members }) =>
      members.filter(({ optional }) => !optional).map((member) => `${name}.${member.name}`),
    )
    .filter((id) => !recorded.some((line) => line.startsWith(`${id}: `)))
    .map((id) => `${id} is new and required`);
  // A class that stops overriding a member of CDKTF's still has it, so the promise stays on record.
  const inherited = new Set(api.flatMap(({ name, inherited }) => inherited.map((member) => `${name}.${member}`)));
  const kept = recorded.filter((line) => inherited.has(line.split(/[: ]/)[0] ?? "") && !lines.includes(line));
  return { lines: [...lines, ...kept], breaks: [...missing(recorded, [...lines, ...kept]), ...newlyRequired] };
}

/** The review's types are its results, which may gain members. */
export function resultCompatibility(api: ApiType[], recorded: string[]): Compatibility {
  const { lines } = apiCompatibility(api, []);
  return { lines, breaks: missing(recorded, lines) };
}

/** The parts of a stack's Terraform JSON that say where its resources are in state. */
export interface Addresses {
  readonly resource?: Record<string, object>;
  readonly moved?: { readonly from: string; readonly to: string }[];
}

/** A moved address stays on record, so its `moved` block cannot be dropped later either. */
export function addressCompatibility(stacks: Record<string, Addresses>, recorded: string[]): Compatibility {
  const lines = Object.entries(stacks).flatMap(([stack, { resource = {}, moved = [] }]) => {
    const present = Object.entries(resource).flatMap(([type, blocks]) =>
      Object.keys(blocks).map((id) => `${type}.${id}`),
    );
    const leadsSomewhere = moved.filter(({ to }) => present.includes(to) || moved.some(({ from }) => from === to));
    return [...present, ...leadsSomewhere.map(({ from }) => from)].sort().map((address) => `${stack} ${address}`);
  });
  return { lines, breaks: missing(recorded, lines) };
}

export function missing(recorded: string[], lines: string[]): string[] {
  const present = new Set(lines);
  return recorded.filter((line) => !present.has(line)).map((line) => `gone: ${line}`);
}
