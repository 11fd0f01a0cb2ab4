import { Token } from "cdktf";

export type Settings = Record<string, unknown>;

export function isSettings(value: unknown): value is Settings {
  return Object.prototype.toString.call(value) === "[object Object]" && !Token.isUnresolved(value);
}

/** Objects merge at every depth; for anything else the later value wins. Undefined and empty parts add nothing. */
export function merge(...layers: (Settings | undefined)[]): Settings {
  const result = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    const earlier = result.get(key);
    if (isSettings(value)) result.set(key, merge(isSettings(earlier) ? earlier : undefined, value));
    else if (value !== undefined) result.set(key, value);
  }
  return Object.fromEntries(result);
}

/** The value at a path of keys, if there is one. */
export function valueAt(settings: unknown, ...path: string[]): unknown {
  return path.reduce(
    (value, key) => (isSettings(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    settings,
  );
}

/** Settings that hold one value at a path of keys, or nothing where the value is undefined. */
export function settingAt(path: string[], value: unknown): Settings | undefined {
  return value === undefined ? undefined : (path.reduceRight((inner, key) => ({ [key]: inner }), value) as Settings);
}

/** Sorts the keys at every depth, so that reordering a map does not change the text that is generated from it. */
export function sortKeys<T>(value: T): T {
  if (Array.isArray(value)) return value.map(sortKeys) as T;
  if (!isSettings(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  ) as T;
}
