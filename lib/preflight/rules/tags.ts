import { isKnown } from "../../core/text";
import { defineRules } from "../catalog";
import { repeats, show } from "../rule";

/** Maps of tags, by the option that holds each. */
export type TagMaps = Record<string, Record<string, string> | undefined>;

function eachTag(maps: TagMaps): [option: string, key: string, value: string][] {
  return Object.entries(maps).flatMap(([option, tags = {}]) =>
    Object.entries(tags).map(([key, value]): [string, string, string] => [option, key, value]),
  );
}

export const TAG_RULES = defineRules<TagMaps>([
  {
    id: "invalid-tag",
    severity: "error",
    summary: "More than 50 tags, a key outside 1 to 128 characters or under `aws:`, or a value over 256.",
    awsError: "Tag keys starting with 'aws:' are reserved for internal use",
    *check(maps) {
      for (const [option, tags = {}] of Object.entries(maps)) {
        const count = Object.keys(tags).length;
        if (count > 50)
          yield {
            option,
            message: `${option} has ${count} tags; AWS would refuse them.`,
            fix: "Use at most 50, those that the library adds included.",
          };
      }
      for (const [option, key, value] of eachTag(maps)) {
        const refused = (what: string): string => `${option} has the key ${show(key)}${what}; AWS would refuse it.`;
        if (/^aws:/i.test(key))
          yield {
            option,
            message: refused(", under AWS's own prefix"),
            fix: 'Use a key that does not start with "aws:".',
          };
        else if (isKnown(key) && (key === "" || [...key].length > 128))
          yield { option, message: refused(` of ${key.length} characters`), fix: "Use 1 to 128." };
        else if (isKnown(value) && [...value].length > 256)
          yield { option, message: refused(` with a value of ${value.length} characters`), fix: "Use at most 256." };
      }
    },
  },
]);

/** EC2 takes any character, but IAM, EKS, KMS and CloudWatch do not. */
export const STRICT_TAG_RULES = defineRules<TagMaps>([
  {
    id: "tag-keys-differ-by-case",
    severity: "error",
    summary: "Two tags whose keys differ only in case, which IAM takes for one.",
    awsError: "Duplicate tag keys found. Please note that Tag keys are case insensitive",
    *check(maps) {
      for (const [option, tags = {}] of Object.entries(maps))
        for (const [key, first] of repeats(Object.keys(tags), (one) => one.toLowerCase()))
          yield {
            option,
            message: `${option} has both ${show(first)} and ${show(key)}; IAM would refuse the roles.`,
            fix: "Keep one spelling, here and in the tags that are inherited.",
          };
    },
  },
  {
    id: "tag-characters",
    severity: "error",
    summary: "A tag with a character that IAM and EKS refuse, such as a comma or an apostrophe.",
    awsError: "failed to satisfy constraint: Member must satisfy regular expression pattern",
    *check(maps) {
      for (const [option, key, value] of eachTag(maps)) {
        const odd = /[^\p{L}\p{Z}\p{N}_.:/=+@-]/u.exec([key, value].filter(isKnown).join(""))?.[0];
        if (odd === undefined) continue;
        yield {
          option,
          message: `${option} has ${show(key)}: ${show(value)}, and IAM refuses ${show(odd)} in a tag.`,
          fix: "Use only letters, digits, spaces and _.:/=+-@.",
        };
      }
    },
  },
]);
