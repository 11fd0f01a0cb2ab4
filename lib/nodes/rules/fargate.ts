import { isKnown } from "../../core/text";
import { isLabelKey, isLabelValue } from "../../facts/labels";
import { defineRules } from "../../preflight/catalog";
import { FORMATS } from "../../preflight/formats";
import { quotaRule } from "../../preflight/quota-rule";
import { show } from "../../preflight/rule";
import { FargateProfileProps } from "../fargate-options";
import { Compute, COMPUTE_RULES } from "./compute";

const withoutWildcards = (pattern: string): string => pattern.replace(/[*?]/g, "a");

export const FARGATE_RULES = defineRules<Compute & { readonly props: FargateProfileProps }>([
  ...COMPUTE_RULES,
  {
    id: "fargate-no-selector",
    severity: "error",
    summary: "A Fargate profile has no selector.",
    *check({ props }) {
      if (props.selectors.length > 0) return;
      yield {
        option: "selectors",
        message: "selectors is empty, but a Fargate profile requires at least one, so terraform plan would fail.",
        fix: 'Add a selector, such as { namespace: "jobs" }.',
      };
    },
  },
  {
    id: "fargate-public-subnet",
    severity: "error",
    summary: "A Fargate profile uses public subnets.",
    awsError: "provided in Fargate Profile is not a private subnet",
    *check({ placement }) {
      if (placement.tier !== "public") return;
      yield {
        option: "subnetIds",
        message: "subnetIds lists the VPC's public subnets, but Fargate supports only private subnets.",
        fix: "Remove subnetIds to use the private subnets.",
      };
    },
  },
  quotaRule(
    {
      id: "fargate-selector-quota",
      summary: "A Fargate profile has more selectors, or a selector has more labels, than the default quota of 5.",
      awsError: "Request contains more than 5 Selectors",
    },
    [
      {
        service: "Amazon EKS",
        name: "Selectors per Fargate profile",
        defaultValue: 5,
        option: "selectors",
        count: ({ props }) => props.selectors.length,
        describe: (count) => `The Fargate profile has ${count} selectors`,
        fix: "Combine selectors with wildcards, add a second profile",
      },
      {
        service: "Amazon EKS",
        name: "Label pairs per Fargate profile selector",
        defaultValue: 5,
        option: "selectors",
        count: ({ props }) => Math.max(0, ...props.selectors.map(({ labels = {} }) => Object.keys(labels).length)),
        describe: (count) => `An entry of selectors has ${count} labels`,
        fix: "Select the pods with fewer labels",
      },
    ],
  ),
  {
    id: "fargate-reserved-name",
    severity: "error",
    summary: "The name of a Fargate profile starts with `eks-`, a prefix that EKS reserves.",
    awsError: "The fargate profile name starts with the reserved prefix",
    *check({ name }) {
      // The library appends a hyphen and a suffix, so the name "eks" is refused too.
      if (!`${name}-`.startsWith("eks-")) return;
      yield {
        option: "name",
        message: `With the name ${show(name)}, the Fargate profile's name would start with "eks-", a prefix that EKS reserves.`,
        fix: "Use a name that starts differently.",
      };
    },
  },
  {
    id: "fargate-selector-syntax",
    severity: "error",
    summary: "A Fargate profile's selector has a namespace or label that is not valid in Kubernetes.",
    *check({ props }) {
      for (const [index, { namespace, labels = {} }] of props.selectors.entries()) {
        const option = `selectors[${index}]`;
        if (isKnown(namespace) && !FORMATS.namespace?.test(withoutWildcards(namespace)))
          yield {
            option: `${option}.namespace`,
            message: `${option}.namespace is ${show(namespace)}, which is not a valid namespace name, so the selector would match no pod.`,
            fix: "Use at most 63 lower-case letters, digits, hyphens and the wildcards * and ?. For several namespaces, add a selector for each.",
          };
        for (const [key, value] of Object.entries(labels)) {
          const isKeyValid = !isKnown(key) || isLabelKey(withoutWildcards(key));
          if (isKeyValid && (!isKnown(value) || isLabelValue(withoutWildcards(value)))) continue;
          yield {
            option: `${option}.labels`,
            message: `${option}.labels has ${show(key)}: ${show(value)}, which is not a valid Kubernetes label, so the selector would match no pod.`,
            fix: "In the key and in the value, use at most 63 letters, digits, hyphens, underscores, dots and the wildcards * and ?. A key may start with a DNS name and a slash.",
          };
        }
      }
    },
  },
  {
    id: "fargate-in-govcloud",
    severity: "warning",
    summary: "A Fargate profile is in AWS GovCloud (US), where AWS does not list Fargate as available for EKS.",
    *check({ props }) {
      const { partition, region } = props.cluster._settings.env;
      if (partition !== "aws-us-gov") return;
      yield {
        option: "region",
        message: `region is ${show(region)}, and AWS does not list Fargate as available for EKS in GovCloud, so EKS may refuse the Fargate profile.`,
        fix: "Use a node group instead.",
      };
    },
  },
]);
