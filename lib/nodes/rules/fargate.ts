import { sortKeys } from "../../core/merge";
import { isKnown } from "../../core/text";
import { isLabelKey, isLabelValue } from "../../facts/labels";
import { defineRules } from "../../preflight/catalog";
import { FORMATS } from "../../preflight/formats";
import { repeats, show } from "../../preflight/rule";
import { FargateProfileProps } from "../fargate-options";
import { Compute, COMPUTE_RULES } from "./compute";

const QUOTA = 5;

const withoutWildcards = (pattern: string): string => pattern.replace(/[*?]/g, "a");

export const FARGATE_RULES = defineRules<Compute & { readonly props: FargateProfileProps }>([
  ...COMPUTE_RULES,
  {
    id: "fargate-no-selector",
    severity: "error",
    summary: "A Fargate profile with no selector.",
    *check({ props }) {
      if (props.selectors.length === 0)
        yield {
          option: "selectors",
          message: "selectors is empty; the plan would fail.",
          fix: 'Add one, such as { namespace: "jobs" }.',
        };
    },
  },
  {
    id: "fargate-public-subnet",
    severity: "error",
    summary: "A Fargate profile in public subnets.",
    awsError: "provided in Fargate Profile is not a private subnet",
    *check({ placement }) {
      if (placement.tier !== "public") return;
      yield {
        option: "subnetIds",
        message: "subnetIds are the network's public subnets, and Fargate takes private ones only.",
        fix: "Leave subnetIds out.",
      };
    },
  },
  {
    id: "fargate-selector-quota",
    severity: "warning",
    summary: `More than ${QUOTA} selectors in a profile, or labels in a selector: EKS's default quotas.`,
    awsError: "Request contains more than 5 Selectors",
    *check({ props: { selectors } }) {
      const counts = {
        selectors: selectors.length,
        "labels in one selector": Math.max(0, ...selectors.map(({ labels = {} }) => Object.keys(labels).length)),
      };
      for (const [what, count] of Object.entries(counts).filter(([, count]) => count > QUOTA)) {
        yield {
          option: "selectors",
          message: `There are ${count} ${what}, and EKS's default quota is ${QUOTA}.`,
          fix: "Use wildcards or a second profile, or have AWS raise the quota.",
        };
      }
    },
  },
  {
    id: "fargate-reserved-name",
    severity: "error",
    summary: "A Fargate profile whose name starts with `eks-`, which EKS keeps for itself.",
    awsError: "The fargate profile name starts with the reserved prefix",
    *check({ name }) {
      // A hyphen and a suffix follow the name.
      if (!`${name}-`.startsWith("eks-")) return;
      yield {
        option: "name",
        message: `The name ${show(name)} gives a profile that starts with "eks-"; EKS would refuse it.`,
        fix: "Start the name with something else.",
      };
    },
  },
  {
    id: "fargate-selector-syntax",
    severity: "error",
    summary: "A selector with a namespace or label that no pod can have.",
    *check({ props }) {
      for (const [index, { namespace, labels = {} }] of props.selectors.entries()) {
        const option = `selectors[${index}]`;
        if (isKnown(namespace) && !FORMATS.namespace?.test(withoutWildcards(namespace)))
          yield {
            option: `${option}.namespace`,
            message: `${option}.namespace ${show(namespace)} is not the name of a namespace; it would match no pod.`,
            fix: "Use at most 63 lower-case letters, digits, hyphens, * and ?, and one selector for each namespace.",
          };
        for (const [key, value] of Object.entries(labels)) {
          const keyFits = !isKnown(key) || isLabelKey(withoutWildcards(key));
          if (keyFits && (!isKnown(value) || isLabelValue(withoutWildcards(value)))) continue;
          yield {
            option: `${option}.labels`,
            message: `${option}.labels has ${show(key)}: ${show(value)}, which is not a Kubernetes label; it would match no pod.`,
            fix: "Use at most 63 letters, digits and any of -_.*? in each. A key may start with a domain and a slash.",
          };
        }
      }
    },
  },
  {
    id: "fargate-selector-twice",
    severity: "warning",
    summary: "The same selector twice in a profile.",
    *check({ props }) {
      const repeated = repeats(props.selectors, ({ namespace, labels = {} }) =>
        JSON.stringify([namespace, sortKeys(labels)]),
      );
      for (const [{ namespace }] of repeated)
        yield {
          option: "selectors",
          message: `selectors has the same selector for ${show(namespace)} twice; the second adds nothing.`,
          fix: "Remove one, or correct it.",
        };
    },
  },
  {
    id: "fargate-in-govcloud",
    severity: "warning",
    summary: "A Fargate profile in GovCloud, where AWS does not list Fargate for EKS.",
    *check({ props }) {
      const { partition, region } = props.cluster._settings.env;
      if (partition !== "aws-us-gov") return;
      yield {
        option: "region",
        message: `The region is ${show(region)}, and AWS does not list Fargate for EKS in GovCloud; the profile may be refused.`,
        fix: "Use a node group.",
      };
    },
  },
]);
