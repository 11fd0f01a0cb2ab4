import { ReleaseRecord } from "../../cluster-base/inventory";
import { isObjectName } from "../../facts/kubernetes";
import { defineRules } from "../../preflight/catalog";
import { show } from "../../preflight/rule";

const LONGEST_NAME = 53;

export const RELEASE_RULES = defineRules<ReleaseRecord & { readonly wait?: boolean }>([
  {
    id: "release-name",
    severity: "error",
    summary: "The name of a Helm release is not a lowercase DNS name of at most 53 characters.",
    awsError: "invalid release name",
    *check({ name }) {
      if (name.length <= LONGEST_NAME && isObjectName(name)) return;
      yield {
        option: "releaseName",
        message: `The release is named ${show(name)}, which Helm would refuse.`,
        fix: `Set releaseName to at most ${LONGEST_NAME} lowercase letters, digits, hyphens and dots, starting and ending with a letter or digit.`,
      };
    },
  },
  {
    id: "release-waits-before-nodes",
    severity: "warning",
    summary: 'A release in the stage "before-nodes" that waits for its pods.',
    awsError: "context deadline exceeded",
    *check({ stage, wait }) {
      if (stage !== "before-nodes" || !wait) return;
      yield {
        option: "wait",
        message:
          'wait is true and stage is "before-nodes". If the release has a Deployment, it waits for a node while the nodes wait for it.',
        fix: "Remove wait.",
      };
    },
  },
]);
