import { withoutTokens } from "../../core/text";
import { defineRules } from "../../preflight/catalog";
import { RuleInfo } from "../../preflight/rule";
import { NodeGroupSpec } from "../spec";
import { userDataOf } from "../user-data";
import { NodeGroupSubject } from "./subject";

const MAX_BYTES = 16384;
/** What is added after synth: about 1,500 bytes for the cluster's certificate, and the rest for the bootstrap. */
const ADDED_BYTES = 2500;
const awsError = "User data is limited to 16384 bytes";

const USER_DATA_NEAR_LIMIT: RuleInfo = {
  id: "user-data-near-limit",
  severity: "warning",
  summary: "User data that may exceed EC2's 16 KB limit once the cluster's certificate and EKS's bootstrap are added.",
  awsError,
};

/** The option that contributes the most to the user data. */
function largestOption({ props }: NodeGroupSpec): string {
  const { os, userDataTemplate, labels, taints } = props;
  const sources: [string, unknown][] = [
    ...Object.entries({ userDataTemplate, labels, taints }),
    ...Object.entries(props[os] ?? {}).map(([name, value]): [string, unknown] => [`${os}.${name}`, value]),
  ];
  const sizes = sources.map(([option, value]) => ({ option, size: JSON.stringify(value ?? "").length }));
  return sizes.reduce((largest, next) => (next.size > largest.size ? next : largest)).option;
}

export const USER_DATA_RULES = defineRules<NodeGroupSubject>([
  {
    id: "user-data-too-large",
    severity: "error",
    summary: "User data that exceeds EC2's 16 KB limit.",
    awsError,
    related: [USER_DATA_NEAR_LIMIT],
    *check(spec) {
      const bytes = Buffer.byteLength(withoutTokens(userDataOf(spec)));
      if (bytes <= MAX_BYTES - ADDED_BYTES) return;
      const option = largestOption(spec);
      const limit = `EC2's limit of 16 KB (${MAX_BYTES} bytes)`;
      const isCertain = bytes > MAX_BYTES;
      const consequence = isCertain
        ? `That exceeds ${limit}, so EC2 would reject the launch template.`
        : `It may exceed ${limit} once the cluster's certificate and EKS's bootstrap are added.`;
      yield {
        rule: isCertain ? undefined : USER_DATA_NEAR_LIMIT,
        option,
        message: `The user data is at least ${bytes} bytes, and ${option} is its largest part. ${consequence}`,
        fix: "Store large files in Amazon S3 and download them with a short script, or build them into a custom AMI.",
      };
    },
  },
]);
