import { knownItems } from "../../core/text";
import { ACCESS_POLICIES, SERVICE_ACCESS_POLICIES } from "../../facts/access";
import { defineRules } from "../../preflight/catalog";
import { repeats, show } from "../../preflight/rule";
import { nearest } from "../../preflight/suggest";
import { AccessEntryProps } from "../options";
import { accessPolicyName } from "../principals";

/** Any ARN that is not an access policy's, and the AWS managed IAM policies that are mistaken for access policies. */
const IAM_POLICY = /^(arn:|(AmazonEKS(Cluster|Service|WorkerNode|_CNI_)Policy|AdministratorAccess|ReadOnlyAccess)$)/;

const NAMESPACE_PATTERN = /^[a-z0-9*-]{1,63}$/;

export const ACCESS_POLICY_RULES = defineRules<AccessEntryProps>([
  {
    id: "not-an-access-policy",
    severity: "error",
    summary: "An access entry's `policies` has an IAM policy in place of an EKS access policy.",
    awsError: "The policyArn parameter format is not valid",
    *check({ policies = [] }) {
      for (const policy of policies) {
        const name = accessPolicyName(policy.name);
        if (!IAM_POLICY.test(name) && /^\w+$/.test(name)) continue;
        yield {
          option: "policies",
          message: `policies has ${show(policy.name)}, which is not an EKS access policy, so EKS would refuse it. Access policies grant Kubernetes permissions, and are separate from IAM policies.`,
          fix: `Use an access policy such as ${ACCESS_POLICIES.slice(0, 5).join(", ")}.`,
        };
      }
    },
  },
  {
    id: "unknown-access-policy",
    severity: "warning",
    summary: "An access entry has an access policy that the library does not know.",
    awsError: "The specified policyArn could not be found",
    *check({ policies = [] }) {
      for (const name of policies.map((policy) => accessPolicyName(policy.name))) {
        if (ACCESS_POLICIES.includes(name) || SERVICE_ACCESS_POLICIES.includes(name) || IAM_POLICY.test(name)) continue;
        const suggestion = nearest(name, ACCESS_POLICIES);
        yield {
          option: "policies",
          message: `policies has ${show(name)}, which is not an access policy that the library knows. Unless the policy is new, EKS would refuse it.`,
          fix: `${suggestion ? `Did you mean ${suggestion}? ` : ""}To list the access policies, run: aws eks list-access-policies`,
        };
      }
    },
  },
  {
    id: "access-policy-scope",
    severity: "error",
    summary: "An access entry has the same access policy twice, or one with an empty or invalid list of namespaces.",
    *check({ policies = [] }) {
      for (const [{ name }] of repeats(policies, (policy) => accessPolicyName(policy.name))) {
        yield {
          option: "policies",
          message: `policies has ${show(name)} twice, but EKS keeps only one access scope for each access policy of an entry.`,
          fix: "List the access policy once, with all its namespaces.",
        };
      }
      for (const { name, namespaces } of policies) {
        if (namespaces?.length !== 0 && knownItems(namespaces).every((one) => NAMESPACE_PATTERN.test(one))) continue;
        const fault = namespaces?.length === 0 ? "matches no namespace" : "has a name that no namespace can have";
        yield {
          option: "policies",
          message: `The access policy ${name} has the namespaces ${show(namespaces)}, a list that ${fault}.`,
          fix: "List namespace names made of lower-case letters, digits, hyphens and *, or remove namespaces for cluster-wide access.",
        };
      }
    },
  },
]);
