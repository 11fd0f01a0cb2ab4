import { Settings, valueAt } from "../core/merge";

export interface ObjectIdentity {
  /** Empty for the core API group. */
  readonly group: string;
  readonly kind: string;
  readonly name: string;
}

/** A part that is missing is empty. */
export function identityOfObject(object: Settings): ObjectIdentity {
  const at = (...path: string[]): string => {
    const value = valueAt(object, ...path);
    return typeof value === "string" ? value : "";
  };
  return { group: at("apiVersion").split("/").slice(0, -1).join("/"), kind: at("kind"), name: at("metadata", "name") };
}
