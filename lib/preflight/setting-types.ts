import { isSettings, valueAt } from "../core/merge";
import { isKnown } from "../core/text";
import { SettingType, SettingTypes } from "../facts/settings";
import { show } from "./rule";
import { squash } from "./suggest";

type Test = (value: unknown) => boolean;

const isString: Test = (value) => typeof value === "string";
const isBoolean: Test = (value) => typeof value === "boolean";
const passes = (test: Test, value: unknown): boolean => value === null || !isKnown(value) || test(value);

const TYPES: Record<SettingType, [expected: string, test: Test, item?: SettingType]> = {
  integer: ["a whole number, without quotes", (value) => Number.isInteger(value) || typeof value === "bigint"],
  boolean: ["true or false, without quotes", isBoolean],
  string: ["a string, in quotes", isString],
  duration: [
    'a duration whose largest unit is hours, such as "30s" or "168h"',
    (value) => typeof value === "string" && /^[-+]?(0|([\d.]+([nu\u00b5\u03bcm]?s|m|h))+)$/.test(value),
  ],
  list: ["a list", Array.isArray],
  strings: ["a list of strings", Array.isArray, "string"],
  object: ["an object", isSettings],
  stringMap: ["an object whose values are strings", isSettings, "string"],
  booleanMap: ["an object whose values are true or false", isSettings, "boolean"],
};

/** The values in free-form settings whose type differs from the one in the table. `found` follows the setting's name. */
export function* mistyped(
  settings: unknown,
  types: SettingTypes,
): Iterable<{ path: string; found: string; fix: string }> {
  for (const [type, paths] of Object.entries(types)) {
    const [expected, test, item] = TYPES[type as SettingType];
    for (const path of paths) {
      const value = valueAt(settings, ...path.split("."));
      if (!passes(test, value)) yield { path, found: `is ${show(value)}`, fix: `The value must be ${expected}.` };
      else if (item && value !== null && isKnown(value)) {
        const [itemExpected, itemTest] = TYPES[item];
        const invalid = Object.entries(value as object).find(([, inner]) => !passes(itemTest, inner));
        if (!invalid) continue;
        const under = Array.isArray(value) ? "" : ` under ${show(invalid[0])}`;
        const hint = under && isSettings(invalid[1]) ? " A key that contains dots must be in quotes." : "";
        yield { path, found: `has ${show(invalid[1])}${under}`, fix: `Each value must be ${itemExpected}.${hint}` };
      }
    }
  }
}

/** The keys that differ from a key in the table only in case or separators, as `max_pods` does from `maxPods`. */
export function* respelt(settings: unknown, types: SettingTypes): Iterable<{ path: string; meant: string }> {
  for (const path of Object.values(types).flat()) {
    const parents = path.split(".");
    const meant = parents.pop() ?? "";
    const parent = valueAt(settings, ...parents);
    for (const key of isSettings(parent) ? Object.keys(parent) : [])
      if (key !== meant && squash(key) === squash(meant)) yield { path: [...parents, key].join("."), meant };
  }
}
