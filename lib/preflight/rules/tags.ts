import { isKnown } from "../../core/text";
import { defineRules } from "../catalog";
import { repeats, show } from "../rule";

/** Maps of tags, by the option that holds each. */
export type TagMaps = Record<string, Record<string, string> | undefined>;

const MAX_TAGS = 50;
const MAX_KEY_LENGTH = 128;
const MAX_VALUE_LENGTH = 256;

function eachTag(maps: TagMaps): [option: string, key: string, value: string][] {
  return Object.entries(maps).flatMap(([option, tags = {}]) =>
    Object.entries(tags).map(([key, value]): [string, string, string] => [option, key, value]),
  );
}

export const TAG_RULES = defineRules<TagMaps>([
  {
    id: "invalid-tag",
    severity: "error",
    summary: `There are more than ${MAX_TAGS} tags, a tag key is empty, starts with \`aws:\` or has more than ${MAX_KEY_LENGTH} characters, or a tag value has more than ${MAX_VALUE_LENGTH}.`,
    awsError: "Tag keys starting with 'aws:' are reserved for internal use",
    *check(maps) {
      for (const [option, tags = {}] of Object.entries(maps)) {
        const count = Object.keys(tags).length;
        if (count > MAX_TAGS)
          yield {
            option,
            message: `${option} has ${count} tags, but AWS allows at most ${MAX_TAGS} on a resource.`,
            fix: `Use at most ${MAX_TAGS} tags, counting those that the library adds.`,
          };
      }
      for (const [option, key, value] of eachTag(maps)) {
        const [keyLength, valueLength] = [[...key].length, [...value].length];
        const message = (fault: string): string =>
          `${option} has the tag key ${show(key)}, ${fault}, so AWS would refuse the tag.`;
        if (/^aws:/i.test(key))
          yield {
            option,
            message: message("whose prefix is reserved for AWS"),
            fix: 'Use a key that does not start with "aws:".',
          };
        else if (isKnown(key) && (keyLength === 0 || keyLength > MAX_KEY_LENGTH))
          yield {
            option,
            message: message(`which has ${keyLength} characters`),
            fix: `Use a key of 1 to ${MAX_KEY_LENGTH} characters.`,
          };
        else if (isKnown(value) && valueLength > MAX_VALUE_LENGTH)
          yield {
            option,
            message: message(`whose value has ${valueLength} characters`),
            fix: `Use a value of at most ${MAX_VALUE_LENGTH} characters.`,
          };
      }
    },
  },
]);

/** For tags that reach IAM, EKS, KMS or CloudWatch Logs, which are stricter than EC2. */
export const STRICT_TAG_RULES = defineRules<TagMaps>([
  {
    id: "tag-keys-differ-by-case",
    severity: "error",
    summary: "Two tag keys differ only in case, and IAM treats them as duplicates.",
    awsError: "Duplicate tag keys found. Please note that Tag keys are case insensitive",
    *check(maps) {
      for (const [option, tags = {}] of Object.entries(maps))
        for (const [key, first] of repeats(Object.keys(tags), (one) => one.toLowerCase()))
          yield {
            option,
            message: `${option} has the keys ${show(first)} and ${show(key)}. Tag keys of IAM roles are not case-sensitive, so IAM would refuse them as duplicates.`,
            fix: "Use one spelling of the key, both here and in inherited tags.",
          };
    },
  },
  {
    id: "tag-characters",
    severity: "error",
    summary: "A tag has a character that IAM and EKS do not allow, such as a comma or an apostrophe.",
    awsError: "failed to satisfy constraint: Member must satisfy regular expression pattern",
    *check(maps) {
      for (const [option, key, value] of eachTag(maps)) {
        const character = /[^\p{L}\p{Z}\p{N}_.:/=+@-]/u.exec([key, value].filter(isKnown).join(""))?.[0];
        if (character === undefined) continue;
        yield {
          option,
          message: `${option} has the tag ${show(key)}: ${show(value)}, but IAM does not allow the character ${show(character)} in a tag.`,
          fix: "Use only letters, digits, spaces and these characters: _ . : / = + - @",
        };
      }
    },
  },
]);
